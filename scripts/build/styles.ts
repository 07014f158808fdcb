import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import type { Page } from "./shell.ts";

const AROUND_A_BOARD = ["board/board", "styles/beside-board"];

/** What each page has beside the site's styles, in order. */
const STYLES: Partial<Record<Page, string[]>> = {
  home: ["styles/home", "styles/rows"],
  tournament: ["styles/rows", "board/crosstable", "styles/tournament"],
  history: ["styles/rows"],
  game: ["styles/rows", "styles/game", "board/board", "styles/game-tools", "styles/explore"],
  challenge: ["styles/challenge"],
  analysis: ["styles/rows", "styles/analysis", ...AROUND_A_BOARD],
  archive: ["styles/rows"],
  rules: ["styles/rules"],
  learn: AROUND_A_BOARD,
  play: AROUND_A_BOARD,
  two: AROUND_A_BOARD,
  puzzle: ["styles/beside-board"],
};

/** A page's styles as one text, which compresses better than several. */
export async function stylesOf(page: Page): Promise<string> {
  const sources = ["styles/site", ...(STYLES[page] ?? [])].map((name) => readFileSync(`src/web/${name}.css`, "utf8"));
  return (await transform(sources.join("\n"), { loader: "css", minify: true })).code;
}
