// Mines self-play until public/puzzles.json has this many puzzles: npm run puzzles -- <count>
// It only adds, since links and what players have solved go by a puzzle's place in that file.
import { readFileSync, writeFileSync } from "node:fs";
import { type Player, playGame } from "../bench/match.ts";
import { search } from "../src/computer/index.ts";
import { formatMoves, formatPosition, parseNotation } from "../src/engine/index.ts";
import type { Puzzle, Theme } from "../src/web/data/puzzles.ts";
import { defenceAt, type Solution, winAt } from "./puzzles/find.ts";
import { difficultyOf, likenessesOf, themeOf } from "./puzzles/measure.ts";
import { fail } from "./run.ts";

const FILE = "public/puzzles.json";
/** Forced play is looked for in this many of a game's last positions. */
const LAST_PLIES = 12;
/** No theme may take more than this share, and puzzles of one turn, which only a newcomer wants, less still. */
const MOST = { ofATheme: 0.25, inOne: 0.04 };

const wanted = Number(process.argv[2]) || fail("Usage: npm run puzzles -- <count>");
const known: Puzzle[] = JSON.parse(readFileSync(FILE, "utf8"));
const puzzles: Puzzle[] = [];
const seen = new Set<string>();

function add(
  solution: Solution,
  { theme = themeOf(solution), difficulty = difficultyOf(solution) }: Partial<Puzzle>,
): void {
  const { root, turns } = solution;
  puzzles.push({ position: formatPosition(root.position), turns, moves: formatMoves(root), theme, difficulty });
  for (const likeness of likenessesOf(root)) seen.add(likeness);
}

const countOf = (theme: Theme): number => puzzles.filter((puzzle) => puzzle.theme === theme).length;

function isWanted(solution: Solution): boolean {
  const inOne = puzzles.filter(({ turns }) => turns === 1).length;
  const isPlainExit = solution.turns === 1 && themeOf(solution) === "race";
  if (isPlainExit || (solution.turns === 1 && inOne >= MOST.inOne * puzzles.length)) return false;
  const isNew = likenessesOf(solution.root).every((likeness) => !seen.has(likeness));
  return isNew && countOf(themeOf(solution)) < MOST.ofATheme * wanted;
}

for (const puzzle of known) {
  const { root } = parseNotation(`[Position "${puzzle.position}"] ${puzzle.moves}`)[0]!;
  add({ root, turns: puzzle.turns, isDefence: puzzle.theme === "defence" }, puzzle);
}

// A game gives one puzzle at most, of the theme that is rarest so far.
for (let seed = 1000 * known.length; puzzles.length < wanted; seed++) {
  const player: Player = (position, history) => search(position, { nodes: 800, noise: 80, seed, history }).move;
  const [rarest] = playGame({ white: player, black: player }, seed, 6)
    .positions.slice(-LAST_PLIES)
    .flatMap((position) => winAt(position) ?? defenceAt(position) ?? [])
    .filter(isWanted)
    .sort((a, b) => countOf(themeOf(a)) - countOf(themeOf(b)));
  if (!rarest) continue;
  add(rarest, {});
  writeFileSync(FILE, `[\n${puzzles.map((puzzle) => JSON.stringify(puzzle)).join(",\n")}\n]\n`);
}
console.log(`${puzzles.length} puzzles`);
