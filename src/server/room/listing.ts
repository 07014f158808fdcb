import { COLORS } from "../../engine/index.ts";
import { sortKeyOf, summaryOf } from "../../game/summary.ts";
import type { Game } from "../../game/view.ts";
import { type IndexedSeat, saveSeats } from "../db/seats.ts";
import { seal } from "../owner.ts";
import type { RoomState } from "./state.ts";

/** Brings the game's rows in its players' lists up to date. */
export async function saveListing(
  database: D1Database,
  { match, owners, listing, actedAt }: RoomState,
  game: Game,
): Promise<void> {
  const { revision, lost } = listing!;
  const updatedAt = Date.now();
  const summary = summaryOf(game);
  // An offer of a rematch brings a finished game back to the top of the finished ones.
  const changedAt = game.offer ? updatedAt : (match.finishedAt ?? updatedAt);
  const rows: IndexedSeat[] = [];
  for (const color of COLORS) {
    const add = (player: string, sealed: string | null, since: number): void => {
      const sortKey = sortKeyOf(summary, color, !sealed, since);
      const acted = (sealed && actedAt?.[color]) || null;
      rows.push({ game: game.id, color, player, revision, sortKey, sealed, summary, updatedAt, actedAt: acted });
    };
    const owner = owners[color];
    if (owner) add(owner.player, await seal(owner.seed, match.seats[color]!.token), changedAt);
    for (const former of lost) if (former.color === color) add(former.player, null, former.at);
  }
  if (rows.length > 0) await saveSeats(database, rows);
}
