// The index of each player's games. It may lag behind the rooms, so it decides nothing.

import { and, asc, eq, gt, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { AnySQLiteColumn } from "drizzle-orm/sqlite-core";
import type { GameSummary } from "../../game/summary.ts";
import { SUMMARY_FORMAT, upgraded } from "../formats.ts";
import { seats } from "./schema.ts";

export type IndexedSeat = Omit<typeof seats.$inferSelect, "format" | "summary"> & { summary: GameSummary };

/** As much of a row as a list needs. */
export type ListedSeat = Pick<IndexedSeat, "game" | "color" | "sortKey" | "sealed" | "summary" | "updatedAt">;

/** As a cursor, this begins a list at its finished and lost games. */
export const FINISHED_OR_LOST = "2";

/** This key sorts after every game in a list. */
const UNLISTED = "9";

const incoming = (column: AnySQLiteColumn): SQL => sql.raw(`excluded."${column.name}"`);

/** Writes all of a game's rows in one statement. A repeat or a late older copy changes nothing. */
export async function saveSeats(database: D1Database, rows: IndexedSeat[]): Promise<void> {
  const { revision, sortKey, sealed, summary, format, updatedAt, actedAt } = seats;
  const changing = Object.entries({ revision, sortKey, sealed, summary, format, updatedAt, actedAt });
  await drizzle(database)
    .insert(seats)
    .values(rows.map((row) => ({ ...row, format: SUMMARY_FORMAT.format })))
    .onConflictDoUpdate({
      target: [seats.game, seats.color, seats.player],
      set: Object.fromEntries(changing.map(([name, column]) => [name, incoming(column)])),
      setWhere: lt(revision, incoming(revision)),
    });
}

/** Removes the rows of a game that its last write, at this revision, no longer has. */
export async function removeOlderSeats(database: D1Database, id: string, revision: number): Promise<void> {
  await drizzle(database)
    .delete(seats)
    .where(and(eq(seats.game, id), lt(seats.revision, revision)));
}

export async function eraseSeatTokens(database: D1Database, id: string): Promise<void> {
  await drizzle(database)
    .update(seats)
    .set({ sealed: "" })
    .where(and(eq(seats.game, id), isNotNull(seats.sealed)));
}

/** Moves a player's list into their successor's, or with none removes it. */
export async function passOnSeats(database: D1Database, player: string, successor: string | undefined): Promise<void> {
  const db = drizzle(database);
  if (successor) {
    // Where both have a row for one seat, the later stays, and of two from one write the one that holds the seat.
    await db.run(sql`UPDATE OR REPLACE seats SET player = ${successor} WHERE player = ${player} AND NOT EXISTS (
      SELECT 1 FROM seats AS kept WHERE (kept.game, kept.color, kept.player) = (seats.game, seats.color, ${successor})
      AND (kept.revision, kept.sealed IS NOT NULL) >= (seats.revision, seats.sealed IS NOT NULL))`);
  }
  await db.delete(seats).where(eq(seats.player, player));
}

export async function listSeats(
  database: D1Database,
  player: string,
  limit: number,
  cursor = "",
): Promise<{ rows: ListedSeat[]; next: string | null }> {
  const { game, color, sortKey, sealed, summary, updatedAt, format } = seats;
  const found = await drizzle(database)
    .select({ game, color, sortKey, sealed, summary, updatedAt, format })
    .from(seats)
    .where(and(eq(seats.player, player), gt(seats.sortKey, cursor), lt(seats.sortKey, UNLISTED)))
    .orderBy(asc(seats.sortKey))
    .limit(limit + 1);
  const rows = found
    .slice(0, limit)
    .map((row) => ({ ...row, summary: upgraded(SUMMARY_FORMAT, row.summary, row.format) }));
  return { rows, next: found.length > limit ? rows.at(-1)!.sortKey : null };
}

/** Takes a game that was taken down out of its players' lists. The rows stay, so that no late write brings its names back. */
export async function unlistGame(database: D1Database, id: string): Promise<void> {
  await drizzle(database)
    .update(seats)
    .set({ revision: Number.MAX_SAFE_INTEGER, sortKey: UNLISTED, sealed: null, summary: null })
    .where(eq(seats.game, id));
}
