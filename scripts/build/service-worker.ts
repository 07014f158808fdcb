import { readdirSync, readFileSync } from "node:fs";
import { LANGUAGES } from "../../src/text/languages.ts";
import { addressOfSet, OFFLINE_SETS, PUZZLES_A_SET, SETS_FOLDER } from "../../src/web/data/puzzles.ts";
import type { Build } from "../../src/web/service-worker/release.ts";
import { emit } from "./output.ts";
import { bundle } from "./scripts.ts";
import { digestOf, htmlPathOf, integrityOf, PAGES, versioned } from "./shell.ts";

/** An embedded board is its host's business, and a missing page has no address. */
const ONLINE_ONLY = ["embed", "missing"];

const withIntegrity = (addresses: string[]): Build["files"] =>
  Object.fromEntries(
    addresses.map((address) => [address, integrityOf(readFileSync(`public${address.split("?")[0]}`))]),
  );

function describeBuild(): Build {
  const pages = PAGES.filter((page) => !ONLINE_ONLY.includes(page)).map((page) => {
    const html = readFileSync(htmlPathOf(page), "utf8");
    return { address: page === "home" ? "/" : `/${page}`, html };
  });
  const named = (folder: string, pattern: RegExp): string[] =>
    readdirSync(`public${folder}`).flatMap((name) => (pattern.test(name) ? folder + name : []));
  const addresses = [
    ...named("/js/", /\.(js|css)$/),
    ...["/widget.js", "/widget-connected.js", "/widget-computer.js", "/widget-decoder.js"].map(versioned),
    ...named("/", /\.(svg|png|webmanifest)$/),
    `${SETS_FOLDER}/index.json`,
    ...OFFLINE_SETS.map((set) => addressOfSet(set * PUZZLES_A_SET)),
  ];
  const files = withIntegrity(addresses);
  const textsIn = (lang: string): string[] => [
    ...named("/js/", new RegExp(`\\.${lang}-\\w{8}\\.json$`)),
    ...named("/", new RegExp(`^widget-${lang}\\.json$`)),
  ];
  const texts = Object.fromEntries(LANGUAGES.map((lang) => [lang, withIntegrity(textsIn(lang))]));
  return {
    id: digestOf(JSON.stringify([pages, files, texts])),
    pages: Object.fromEntries(pages.map(({ address, html }) => [address, /data-build="\w+"/.exec(html)![0]])),
    files,
    texts,
  };
}

/** It lists the other files of `public`, so it is built after them. */
export async function buildServiceWorker(): Promise<void> {
  emit("public/sw.js", await bundle("service-worker/index.ts", { BUILD: describeBuild() }, "iife"));
}
