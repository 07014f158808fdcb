// The site's puzzles. `public/puzzles.json` has them all, and the build cuts it into small sets, so that a visit
// fetches only one. A puzzle is known by its index there, which never changes; people see that plus one.
import { DAY, MINUTE } from "../../game/limits.ts";

export const THEMES = ["race", "capture", "deployment", "bounce", "sacrifice", "defence"] as const;
export type Theme = (typeof THEMES)[number];

export interface Puzzle {
  position: string;
  /** The turns that the win takes. In a defence, every move but one loses within as many. */
  turns: number;
  /** Every way to win in time, as variations, or the one move that holds. */
  moves: string;
  theme: Theme;
  /** From 0 to 100, by how often weak computers fail to solve it, and by its length. */
  difficulty: number;
}

/** What the list of all puzzles says of each. */
export type PuzzleEntry = [theme: Theme, difficulty: number];

export const SETS_FOLDER = "/puzzle-sets";
export const PUZZLES_A_SET = 10;

/** The service worker keeps these sets, for a phone with no network: the first five, and the first that has defences. */
export const OFFLINE_SETS = [0, 1, 2, 3, 4, 15];

export const isKeptOffline = (index: number): boolean => OFFLINE_SETS.includes(Math.floor(index / PUZZLES_A_SET));

/** It is fixed, so that a blog's older copy of the widget shows the same puzzle as the site. */
export const DAILY_CYCLE = 730;

/** It goes by the reader's own date. */
export const indexOfToday = (): number =>
  Math.floor((Date.now() - new Date().getTimezoneOffset() * MINUTE) / DAY) % DAILY_CYCLE;

export const DAILY = "daily";

/** A link or an attribute names a puzzle by its number, or as `daily`. */
export const indexOf = (name: string): number => (name === DAILY ? indexOfToday() : Number(name) - 1);

export const addressOfSet = (index: number): string => `${SETS_FOLDER}/${Math.floor(index / PUZZLES_A_SET)}.json`;

export async function loadPuzzle(index: number, site: string): Promise<Puzzle> {
  const set = (await (await fetch(new URL(addressOfSet(index), site))).json()) as Puzzle[];
  return set[index % PUZZLES_A_SET]!;
}

/** The widget's attributes for a puzzle. Its `level` has the computer answer a wrong try. */
export const attributesOf = ({ position, moves }: Puzzle): Record<"mode" | "position" | "moves" | "level", string> => ({
  mode: "puzzle",
  position,
  moves,
  level: "5",
});
