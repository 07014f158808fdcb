import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { LANGUAGES } from "../../src/text/languages.ts";
import type { PageText } from "../../src/text/say.ts";
import { SETS_FOLDER } from "../../src/web/data/puzzles.ts";
import { emit } from "./output.ts";
import { digestOf, htmlPathOf, integrityOf, PAGES, type Page, type PageFiles, shell, versioned } from "./shell.ts";
import { stylesOf } from "./styles.ts";
import { keysIn, textFor } from "./text.ts";

const cssAsText: Plugin = {
  name: "css-as-text",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    }),
};

/**
 * esbuild makes a chunk for each set of parts that share some code, and small chunks compress badly. This has every
 * part that is fetched later import the page, so that all of the page's own code stays in one file.
 */
const keepWhole = (page: string): Plugin => ({
  name: "keep-whole",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: relative(".", resolve(resolveDir, path)), namespace: "later" } : undefined,
    );
    onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import ${JSON.stringify(`./${page}`)}; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
});

const BROWSER = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  plugins: [cssAsText],
  write: false,
  metafile: true,
} satisfies BuildOptions;

const source = (page: Page): string => `src/web/pages/${page}.tsx`;

/** A script and all that it imports at once, so that the browser can fetch them side by side. */
function scriptsOf(metafile: Metafile, output: string, found = new Set<string>()): Set<string> {
  found.add(output);
  for (const { path, kind } of metafile.outputs[output]!.imports) {
    if (kind === "import-statement") scriptsOf(metafile, path, found);
  }
  return found;
}

/** Writes a file under a name that follows from its content, and gives its address. */
function emitHashed(name: string, extension: string, content: string): string {
  const address = `/js/${name}-${digestOf(content)}.${extension}`;
  emit(`public${address}`, content);
  return address;
}

/** What a page is sure to ask for as soon as it runs is named in its HTML, so that all of it comes at once. */
const fetchedAhead = (page: Page): Pick<PageFiles, "scripts" | "data"> =>
  page === "puzzle"
    ? { scripts: [versioned("/widget.js")], data: [`${SETS_FOLDER}/index.json`] }
    : { scripts: [], data: [] };

/** Pages share no script: it is round trips that cost, and sharing cut the home page into 27 files. */
async function buildPage(page: Page, inlineScript: string): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    ...BROWSER,
    plugins: [keepWhole(source(page))],
    entryPoints: [source(page)],
    outdir: "public/js",
    entryNames: "[name]-[hash]",
    chunkNames: `${page}-[hash]`,
    splitting: true,
    external: ["/widget.js"],
    define: {
      WIDGET_SCRIPT: JSON.stringify(versioned("/widget.js")),
      DECODER_SCRIPT: JSON.stringify(versioned("/widget-decoder.js")),
      COMPUTER_SCRIPT: JSON.stringify(versioned("/widget-computer.js")),
    },
  });
  for (const { path, text } of outputFiles) emit(path, text);
  const [entry] = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === source(page))!;
  const own = [...scriptsOf(metafile, entry)];
  const keys = keysIn(own.map((path) => readFileSync(path, "utf8")).join());
  const laterKeys = keysIn(outputFiles.map(({ text }) => text).join()).difference(keys);
  const texts = (keys.size > 0 ? LANGUAGES : []).map((lang) => {
    const emitText = (name: string, text: PageText): string =>
      emitHashed(`${name}.${lang}`, "json", JSON.stringify(text));
    const later = laterKeys.size > 0 ? emitText(`${page}-later`, { catalogs: textFor(laterKeys, lang) }) : undefined;
    return { lang, later, first: emitText(page, { catalogs: textFor(keys, lang), later }) };
  });
  const stylesheet = emitHashed(page, "css", await stylesOf(page));
  const ahead = fetchedAhead(page);
  const files = {
    stylesheet,
    scripts: [...own.map((path) => path.replace("public", "")), ...ahead.scripts],
    data: ahead.data,
    texts: Object.fromEntries(texts.map(({ lang, first }) => [lang, first])),
  };
  emit(htmlPathOf(page), shell(page, files, inlineScript));
  const textPaths = texts.flatMap(({ first, later }) => [first, later ?? []].flat());
  return [...outputFiles.map(({ path }) => path), stylesheet, ...textPaths].map((path) => basename(path));
}

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({ ...BROWSER, entryPoints: [`src/web/${entry}`], ...options, write: false });
  return outputFiles[0]!.text;
}

const defineAll = (values: Record<string, unknown>): BuildOptions => ({
  define: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)])),
});

/** The widget as one module, with its connected modes, the computer and every language inside. */
export async function packagedWidget(): Promise<string> {
  const whole = {
    CONNECTED_VERSION: "",
    CONNECTED_TEXTS: {},
    DECODER_SCRIPT: "",
    COMPUTER_SCRIPT: "",
    COMPUTER_SOURCE: await bundle("computer/worker.ts"),
  };
  const keys = keysIn(await bundle("widget/index.ts", defineAll(whole)));
  const texts = Object.fromEntries(LANGUAGES.map((lang) => [lang, textFor(keys, lang)]));
  return bundle("widget/index.ts", defineAll({ ...whole, WIDGET_TEXTS: texts }));
}

/** Builds the scripts whose addresses never change, and gives the names of their files of sentences. */
async function buildWidget(): Promise<string[]> {
  const inside: string[] = JSON.parse(readFileSync("package.json", "utf8")).config.widgetLanguages;
  emit("public/widget-decoder.js", await bundle("../engine/record/decode.ts"));
  const DECODER_SCRIPT = `.${versioned("/widget-decoder.js")}`;
  emit("public/widget-computer.js", await bundle("computer/worker.ts"));
  const COMPUTER_SCRIPT = `.${versioned("/widget-computer.js")}`;
  const bundleConnected = (texts: object): Promise<string> =>
    bundle(
      "widget/connected.ts",
      defineAll({ CONNECTED_TEXTS: texts, COMPUTER_SOURCE: "", COMPUTER_SCRIPT, DECODER_SCRIPT }),
    );
  const bundleWidget = (texts: object, version: string): Promise<string> =>
    bundle("widget/index.ts", defineAll({ WIDGET_TEXTS: texts, CONNECTED_VERSION: version }));
  const ownKeys = keysIn(await bundleWidget({}, "any"));
  const keys = ownKeys.union(keysIn(await bundleConnected({})));
  const laterKeys = keys.difference(ownKeys);
  const connected = await bundleConnected(Object.fromEntries(inside.map((lang) => [lang, textFor(laterKeys, lang)])));
  const texts = LANGUAGES.map((lang) => [lang, inside.includes(lang) ? textFor(ownKeys, lang) : null]);
  emit("public/widget.js", await bundleWidget(Object.fromEntries(texts), digestOf(connected)));
  emit("public/widget-connected.js", connected);
  return LANGUAGES.filter((lang) => !inside.includes(lang)).map((lang) => {
    emit(`public/widget-${lang}.json`, JSON.stringify(textFor(keys, lang)));
    return `widget-${lang}.json`;
  });
}

function removeOthers(folder: string, pattern: RegExp, wanted: string[]): void {
  for (const name of readdirSync(folder)) {
    if (pattern.test(name) && !wanted.includes(name)) rmSync(`${folder}/${name}`, { force: true });
  }
}

export async function buildWeb(): Promise<void> {
  removeOthers("public", /^widget-.*\.json$/, await buildWidget());
  const inlineScript = (await bundle("pages/start.ts", { format: "iife" })).trim();
  const headers = readFileSync("src/web/headers.txt", "utf8");
  emit("public/_headers", headers.replaceAll("{inline script}", integrityOf(inlineScript)));
  const written = await Promise.all(PAGES.map((page) => buildPage(page, inlineScript)));
  removeOthers(
    "public",
    /\.html$/,
    PAGES.map((page) => basename(htmlPathOf(page))),
  );
  removeOthers("public/js", /\.(js|css|json)$/, written.flat());
}
