import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import type { OutputChunk } from "rolldown";
import { LANGUAGES } from "../../src/text/languages.ts";
import type { PageText } from "../../src/text/say.ts";
import { SETS_FOLDER } from "../../src/web/data/puzzles.ts";
import { emit } from "./output.ts";
import { bundle, bundleParts } from "./scripts.ts";
import { digestOf, htmlPathOf, integrityOf, PAGES, type Page, type PageFiles, shell, versioned } from "./shell.ts";
import { stylesOf } from "./styles.ts";
import { keysIn, textFor } from "./text.ts";
import { buildWidget } from "./widget.ts";

/** A script and all that it imports at once, so that the browser can fetch them side by side. */
const loadedWith = (script: OutputChunk, all: OutputChunk[]): OutputChunk[] => [
  script,
  ...all.filter(({ fileName }) => script.imports.includes(fileName)).flatMap((part) => loadedWith(part, all)),
];

const keysInAll = (scripts: OutputChunk[]): Set<string> => new Set(scripts.flatMap(({ code }) => [...keysIn(code)]));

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
  const constants = {
    IS_PACKAGED: false,
    WIDGET_SCRIPT: versioned("/widget.js"),
    DECODER_SCRIPT: versioned("/widget-decoder.js"),
    COMPUTER_SCRIPT: versioned("/widget-computer.js"),
  };
  const names = { entryFileNames: "[name]-[hash].js", chunkFileNames: `${page}-[hash].js` };
  const scripts = await bundleParts(`pages/${page}.tsx`, constants, names);
  for (const { fileName, code } of scripts) emit(`public/js/${fileName}`, code);
  const own = [...new Set(loadedWith(scripts[0]!, scripts))];
  const keys = keysInAll(own);
  const laterKeys = keysInAll(scripts).difference(keys);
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
    scripts: [...own.map(({ fileName }) => `/js/${fileName}`), ...ahead.scripts],
    data: ahead.data,
    texts: Object.fromEntries(texts.map(({ lang, first }) => [lang, first])),
  };
  emit(htmlPathOf(page), shell(page, files, inlineScript));
  const textPaths = texts.flatMap(({ first, later }) => [first, later ?? []].flat());
  return [...scripts.map(({ fileName }) => fileName), stylesheet, ...textPaths].map((path) => basename(path));
}

function removeOthers(folder: string, pattern: RegExp, wanted: string[]): void {
  for (const name of readdirSync(folder)) {
    if (pattern.test(name) && !wanted.includes(name)) rmSync(`${folder}/${name}`, { force: true });
  }
}

export async function buildWeb(): Promise<void> {
  removeOthers("public", /^widget-.*\.json$/, await buildWidget());
  const inlineScript = (await bundle("pages/start.ts", {}, "iife")).trim();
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
