import { readdirSync, readFileSync, rmSync } from "node:fs";
import { relative, resolve } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { PAGE_TITLES } from "../../src/text/site.ts";
import { emit } from "./output.ts";
import { checkWatchdogIsAllowed, type Page, shell, versioned } from "./shell.ts";
import { buildStylesheet } from "./styles.ts";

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

/** Builds pages that share their chunks, and gives the files written. */
async function buildPages(pages: Page[], ...plugins: Plugin[]): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    ...BROWSER,
    plugins: [...BROWSER.plugins, ...plugins],
    entryPoints: pages.map(source),
    outdir: "public/js",
    entryNames: "[name]-[hash]",
    chunkNames: "[hash]",
    splitting: true,
    external: ["/widget.js"],
    define: {
      WIDGET_SCRIPT: JSON.stringify(versioned("/widget.js")),
      COMPUTER_SCRIPT: JSON.stringify(versioned("/widget-computer.js")),
    },
  });
  for (const { path, text } of outputFiles) emit(path, text);
  const written = outputFiles.map(({ path }) => path);
  for (const page of pages) {
    const stylesheet = await buildStylesheet(page);
    written.push(resolve(stylesheet));
    const [entry] = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === source(page))!;
    const scripts = [...scriptsOf(metafile, entry)].map((path) => path.replace("public", ""));
    emit(`public/${page === "home" ? "index" : page}.html`, shell(page, stylesheet.replace("public", ""), scripts));
  }
  return written;
}

/** The scripts whose addresses never change. */
async function buildFixedScripts(): Promise<void> {
  const { outputFiles } = await build({
    ...BROWSER,
    entryPoints: {
      widget: "src/web/widget/index.ts",
      "widget-connected": "src/web/widget/connected.ts",
      "widget-computer": "src/web/computer/worker.ts",
    },
    outdir: "public",
  });
  for (const { path, text } of outputFiles) emit(path, text);
}

export async function buildWeb(): Promise<void> {
  checkWatchdogIsAllowed();
  await buildFixedScripts();
  // Sharing would cut the game page into twenty small files, which compress worse than a few.
  const others = (Object.keys(PAGE_TITLES) as Page[]).filter((page) => page !== "game");
  const [gameFiles, otherFiles] = await Promise.all([
    buildPages(["game"], keepWhole(source("game"))),
    buildPages(others),
  ]);
  const wanted = [...gameFiles, ...otherFiles];
  for (const path of readdirSync("public/js").map((name) => resolve("public/js", name))) {
    if (/\.(js|css)$/.test(path) && !wanted.includes(path)) rmSync(path, { force: true });
  }
}
