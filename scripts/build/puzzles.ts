// Cuts the puzzles into small sets, and lists the theme and difficulty of each.
import { readFileSync } from "node:fs";
import { addressOfSet, PUZZLES_A_SET, type Puzzle, type PuzzleEntry, SETS_FOLDER } from "../../src/web/data/puzzles.ts";
import { emit } from "./output.ts";

export function buildPuzzles(): void {
  const puzzles: Puzzle[] = JSON.parse(readFileSync("public/puzzles.json", "utf8"));
  const entries = puzzles.map(({ theme, difficulty }): PuzzleEntry => [theme, difficulty]);
  emit(`public${SETS_FOLDER}/index.json`, JSON.stringify(entries));
  for (let first = 0; first < puzzles.length; first += PUZZLES_A_SET) {
    emit(`public${addressOfSet(first)}`, JSON.stringify(puzzles.slice(first, first + PUZZLES_A_SET)));
  }
}
