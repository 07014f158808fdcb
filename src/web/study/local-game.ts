// A game that only this browser knows: against the computer, or between two players at one device.
import { formatRecord, outcomeAt, replay, START } from "../../engine/index.ts";
import type { LocalGame } from "../client/stored-shapes.ts";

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
