// Which puzzle comes next: the player is led upward, from the easiest.
import { DAILY_CYCLE, isKeptOffline, type PuzzleEntry, THEMES, type Theme } from "../data/puzzles.ts";

/** The puzzles of this many coming days are saved for their day, while any other is unsolved. */
const DAYS_SAVED = 30;

/** Each puzzle solved makes the next this much harder, so that nobody must do all the easy ones. */
const STEP = 1.5;

/** From 1 to 5. */
export const levelOf = (difficulty: number): number => Math.min(1 + Math.floor(difficulty / 20), 5);

export interface Progress {
  solved: readonly number[];
  /** Those that were opened in this visit. */
  seen: readonly number[];
  today: number;
  theme?: Theme;
  /** Only the puzzles that the service worker keeps can be had. */
  isOffline?: boolean;
}

/** The unsolved puzzle of the theme that is nearest to how far the player has come. */
export function nextPuzzle(
  entries: readonly PuzzleEntry[],
  { solved, seen, today, theme, isOffline }: Progress,
): number {
  const aim = solved.length * STEP;
  const isSaved = (index: number): boolean =>
    index < DAILY_CYCLE && (index - today - 1 + DAILY_CYCLE) % DAILY_CYCLE < DAYS_SAVED;
  // Each reason to pass over a puzzle outweighs all those after it.
  const costOf = (index: number): number[] => [
    Number(!!isOffline && !isKeptOffline(index)),
    Number(index === seen.at(-1)),
    Number(solved.includes(index)),
    Number(seen.includes(index)),
    Number(isSaved(index)),
    Math.abs(entries[index]![1] - aim),
    THEMES.indexOf(entries[index]![0]),
  ];
  const candidates = entries.flatMap(([own], index) => (!theme || own === theme ? { index, cost: costOf(index) } : []));
  return candidates.sort((a, b) => a.cost.reduce((order, cost, rank) => order || cost - b.cost[rank]!, 0))[0]!.index;
}
