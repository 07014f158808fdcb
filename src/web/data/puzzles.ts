import { DAY } from "../../game/limits.ts";

/** `moves` holds every way to win in time, as variations. */
export interface Puzzle {
  position: string;
  turns: number;
  moves: string;
}

export const loadPuzzles = async (): Promise<Puzzle[]> => (await fetch("/puzzles.json")).json();

export const indexOfToday = (puzzles: readonly Puzzle[]): number => Math.floor(Date.now() / DAY) % puzzles.length;
