import { isExit, type Move } from "../engine/move.ts";
import type { Position } from "../engine/position.ts";
import { legalMoves } from "../engine/rules.ts";
import { pick, type Random } from "./random.ts";
import { type SearchOptions, search } from "./search.ts";

/** How well the computer plays, from 1 (mostly at random) to 5 (a second of thought a move). */
export type Level = 1 | 2 | 3 | 4 | 5;

/** `whim` is how often the level plays any move at all. */
const SETTINGS: Record<Level, SearchOptions & { noise: number; whim: number }> = {
  1: { nodes: 40, noise: 300, whim: 0.7 },
  2: { nodes: 150, noise: 150, whim: 0.1 },
  3: { nodes: 1500, noise: 60, whim: 0 },
  4: { nodes: 25_000, noise: 20, whim: 0 },
  5: { milliseconds: 1000, noise: 0, whim: 0 },
};

const OPENING = { plies: 6, noise: 40 };

/** The computer's move at a level. `history` holds the game's earlier positions, oldest first. */
export function chooseMove(
  position: Position,
  level: Level,
  history: readonly Position[] = [],
  random: Random = Math.random,
): Move {
  const { whim, noise, ...budget } = SETTINGS[level];
  const moves = legalMoves(position);
  if (random() < whim) return moves.find(isExit) ?? pick(moves, random);
  return search(position, {
    ...budget,
    history,
    noise: history.length < OPENING.plies ? Math.max(noise, OPENING.noise) : noise,
    seed: Math.floor(random() * 2 ** 31),
  }).move;
}
