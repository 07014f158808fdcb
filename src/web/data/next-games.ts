// The player's other games that wait for them, for the way from one game to the next.
import { atom } from "nanostores";
import type { WaitingGame } from "../../api/index.ts";
import { groupOf, knownList } from "./games.ts";
import type { SeatId } from "./passes.ts";
import { readGamesInProgress } from "./read-games.ts";

/** What this page has last heard, and when. `games` came with a move's answer; without them, the list was read. */
export const lastHeard = atom<{ at: number; games?: WaitingGame[] } | undefined>();

export const noteWaiting = (games: WaitingGame[]): void => lastHeard.set({ at: Date.now(), games });

/** If this fails, the last known list will do. */
export async function readWaiting(watching: string): Promise<void> {
  await readGamesInProgress(watching).catch(() => undefined);
  lastHeard.set({ at: Date.now() });
}

/** The seats that wait, most urgent first. The games that were `skipped` come last, in that order. */
export function waitingElsewhere(id: string, skipped: readonly string[] = []): SeatId[] {
  const { games } = knownList();
  const listed = games.flatMap((known) =>
    groupOf(known) === "waiting" && !known.game.result ? { id: known.game.id, color: known.color } : [],
  );
  // The server's index may lag behind a move that this browser has just made.
  const isAnswered = (seat: WaitingGame): boolean =>
    games.some(
      (known) =>
        known.game.id === seat.id &&
        known.color === seat.color &&
        known.game.version > seat.version &&
        groupOf(known) !== "waiting",
    );
  return (lastHeard.get()?.games?.filter((seat) => !isAnswered(seat)) ?? listed)
    .filter((seat) => seat.id !== id)
    .sort((a, b) => skipped.indexOf(a.id) - skipped.indexOf(b.id));
}
