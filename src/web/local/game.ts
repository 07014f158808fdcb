// A game that only this browser knows: against the computer, or between two players at one device.

import type { Level } from "../../computer/index.ts";
import { formatRecord, outcomeAt, replay, START } from "../../engine/index.ts";
import type { LocalGame, Practice } from "../data/stored-shapes.ts";

// A game that only this browser knows: against the computer, or between two players at one device.

export function canReplay({ moves }: LocalGame): boolean {
  try {
    replay(START, moves);
    return true;
  } catch {
    return false;
  }
}

function localDate(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => `${part}`.padStart(2, "0")).join(".");
}

/** Gives the game other moves, unless another tab has changed them since they were `seen`. The first move dates it. */
export function changeMoves<Game extends LocalGame>(now: Game, seen: LocalGame, moves: string[]): Game {
  if (now.moves.join(" ") !== seen.moves.join(" ")) return now;
  return { ...now, moves, date: now.moves.length > 0 ? now.date : localDate() };
}

export function recordOfLocal({ moves, date = "????.??.??" }: LocalGame, names: Record<string, string> = {}): string {
  const line = replay(START, moves);
  return formatRecord({ tags: { Date: date, ...names }, root: line[0], result: outcomeAt(line.at(-1)!) });
}

const FIRST_GAME: Practice = { color: "white", level: 1, moves: [] };

/** The stored game against the computer, or a first one if there is none that can be played through. */
export const resume = (stored: Practice | undefined): Practice => (stored && canReplay(stored) ? stored : FIRST_GAME);

/** Gives the game other moves, unless another tab has changed it since it was `seen`. */
export function withMoves(now: Practice, seen: Practice, moves: string[]): Practice {
  const changed = now.color === seen.color ? changeMoves(now, seen, moves) : now;
  if (changed === now) return now;
  const earlier = now.earlier?.map(({ level, until }) => ({ level, until: Math.min(until, moves.length) }));
  return { ...changed, earlier };
}

/** Sets the level of the moves to come. */
export const withLevel = (now: Practice, level: Level): Practice => ({
  ...now,
  level,
  earlier: [...(now.earlier ?? []), { level: now.level, until: now.moves.length }],
});

/** The levels at which the computer made its moves, in order; the one chosen, if it has made none. */
export function levelsPlayed({ color, level, moves, earlier = [] }: Practice): Level[] {
  const levels = moves.flatMap((_, ply) =>
    (ply % 2 === 0) === (color === "white") ? [] : (earlier.find(({ until }) => ply < until)?.level ?? level),
  );
  return levels.length > 0 ? [...new Set(levels)] : [level];
}
