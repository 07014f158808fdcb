import { replay, START } from "../../engine/index.ts";
import type { Practice } from "../client/stored-shapes.ts";

const FIRST_GAME: Practice = { color: "white", level: 1, moves: [] };

/** The stored game against the computer, or a first one if there is none that can be played through. */
export function resume(stored: Practice | undefined): Practice {
  if (!stored) return FIRST_GAME;
  try {
    replay(START, stored.moves);
    return stored;
  } catch {
    return FIRST_GAME;
  }
}

/** Gives the game other moves, unless another tab has changed it since it was `seen`. */
export function withMoves(now: Practice, seen: Practice, moves: string[]): Practice {
  const unchanged = now.color === seen.color && now.moves.join(" ") === seen.moves.join(" ");
  return unchanged ? { ...now, moves } : now;
}
