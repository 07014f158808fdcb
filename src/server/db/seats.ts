// The index of each player's games. It may lag behind the rooms, so it decides nothing.

import { and, asc, eq, isNotNull, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { AnySQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Score } from "../../api/index.ts";
import type { GameSummary } from "../../game/summary.ts";
import type { Game } from "../../game/view.ts";
import { SUMMARY_FORMAT, upgraded } from "../formats.ts";
import { count, forgetOpponents, uncount } from "./opponents.ts";
import { opponents, seats } from "./schema.ts";

export type IndexedSeat = Omit<typeof seats.$inferSelect, "format" | "summary" | "opponent" | "outcome"> & {
  summary: GameSummary;
};

/** As much of a row as a list needs. */
export type ListedSeat = Pick<
  IndexedSeat & typeof seats.$inferSelect,
  "game" | "color" | "sortKey" | "sealed" | "summary" | "updatedAt" | "outcome"
> & { opponent: (Score & { id: string }) | null };

/** As a cursor, this begins a list at its finished and lost games. */
export const FINISHED_OR_LOST = "2";

/** This key sorts after every game in a list. */
const UNLISTED = "9";

const incoming = (column: AnySQLiteColumn): SQL => sql.raw(`excluded."${column.name}"`);

/** A repeat or a late older copy changes nothing. */
function upsert(db: DrizzleD1Database, rows: IndexedSeat[]): BatchItem<"sqlite"> {
  const { revision, sortKey, sealed, summary, format, updatedAt, actedAt } = seats;
  const changing = Object.entries({ revision, sortKey, sealed, summary, format, updatedAt, actedAt });
  return db
    .insert(seats)
    .values(rows.map((row) => ({ ...row, format: SUMMARY_FORMAT.format })))
    .onConflictDoUpdate({
      target: [seats.game, seats.color, seats.player],
      set: Object.fromEntries(changing.map(([name, column]) => [name, incoming(column)])),
      setWhere: lt(revision, incoming(revision)),
    });
}

/** Writes the rows of a game that has neither ended nor changed players since they were last written. */
export async function updateSeats(database: D1Database, rows: IndexedSeat[]): Promise<void> {
  if (rows.length > 0) await upsert(drizzle(database), rows);
}

/** Makes these a game's only rows, and brings its players' scores into line. */
export async function replaceSeats(
  database: D1Database,
  id: string,
  revision: number,
  rows: IndexedSeat[],
): Promise<void> {
  const db = drizzle(database);
  await db.batch([
    ...uncount(db, sql`${id}`),
    ...(rows.length > 0 ? [upsert(db, rows)] : []),
    db.delete(seats).where(and(eq(seats.game, id), lt(seats.revision, revision))),
    ...count(db, sql`${id}`),
  ]);
}

export async function eraseSeatTokens(database: D1Database, id: string): Promise<void> {
  await drizzle(database)
    .update(seats)
    .set({ sealed: "" })
    .where(and(eq(seats.game, id), isNotNull(seats.sealed)));
}

const gamesOf = (player: string): SQL => sql`SELECT game FROM seats WHERE player = ${player}`;

/** Moves a player's list into their successor's, or with none removes it. */
export async function passOnSeats(database: D1Database, player: string, successor: string | undefined): Promise<void> {
  const db = drizzle(database);
  // Where both have a row for one seat, the later stays, and of two from one write the one that holds the seat.
  const yieldsTo = (other: string): SQL => sql`EXISTS (
    SELECT 1 FROM seats AS kept WHERE (kept.game, kept.color, kept.player) = (seats.game, seats.color, ${other})
    AND (kept.revision, kept.sealed IS NOT NULL) >= (seats.revision, seats.sealed IS NOT NULL))`;
  const isOwn = eq(seats.player, player);
  const moves = successor
    ? [
        db.delete(seats).where(and(isOwn, yieldsTo(successor))),
        db.delete(seats).where(sql`player = ${successor} AND game IN (${gamesOf(player)}) AND ${yieldsTo(player)}`),
        db.update(seats).set({ player: successor }).where(isOwn),
        ...count(db, gamesOf(successor)),
      ]
    : [db.delete(seats).where(isOwn)];
  await db.batch([...uncount(db, gamesOf(player)), ...moves, ...forgetOpponents(db, player)]);
}

export interface SeatFilter {
  status?: Game["status"];
  /** The opponent's own id. */
  opponent?: string;
  game?: string;
}

export async function listSeats(
  database: D1Database,
  player: string,
  limit: number,
  cursor = "",
  filter: SeatFilter = {},
): Promise<{ rows: ListedSeat[]; next: string | null }> {
  const { game, color, sortKey, sealed, summary, updatedAt, outcome, format } = seats;
  const { id, won, drawn, lost } = opponents;
  const { status, opponent } = filter;
  const isWanted = and(
    // The plus keeps SQLite from going through the player's whole list for one game.
    filter.game ? sql`game = ${filter.game} AND +${seats.player} = ${player}` : eq(seats.player, player),
    status && sql`${summary} ->> 'status' = ${status}`,
    opponent ? eq(seats.opponent, opponent) : undefined,
  );
  const read = (where: SQL, count: number) =>
    drizzle(database)
      .select({ game, color, sortKey, sealed, summary, updatedAt, outcome, format, opponent: { id, won, drawn, lost } })
      .from(seats)
      .leftJoin(opponents, and(eq(opponents.player, seats.player), eq(opponents.opponent, seats.opponent)))
      .where(and(isWanted, where))
      .orderBy(asc(sortKey))
      .limit(count);

  const found: Awaited<ReturnType<typeof read>> = [];
  for (const where of rangesOf(cursor, filter)) {
    if (found.length <= limit) found.push(...(await read(where, limit + 1 - found.length)));
  }
  const rows = found
    .slice(0, limit)
    .map((row) => ({ ...row, summary: upgraded(SUMMARY_FORMAT, row.summary, row.format) }));
  return { rows, next: found.length > limit ? rows.at(-1)!.sortKey : null };
}

/** The parts of a list that a page may need, each written so that SQLite takes the right index for it. */
function rangesOf(cursor: string, { status, opponent }: SeatFilter): SQL[] {
  if (!status && !opponent) return [sql`place > ${cursor} AND place < ${UNLISTED}`];
  const isPast = cursor > FINISHED_OR_LOST;
  const going = sql`place > ${cursor} AND place < ${FINISHED_OR_LOST}`;
  const isCounted = opponent ? sql`AND outcome != 'playing'` : undefined;
  const over = sql`place > ${isPast ? cursor : FINISHED_OR_LOST} AND place < ${UNLISTED} ${isCounted}`;
  return [...(isPast || status === "finished" ? [] : [going]), ...(status && status !== "finished" ? [] : [over])];
}

/** Takes a game that was taken down out of its players' lists. The rows stay, so that no late write brings its names back. */
export async function unlistGame(database: D1Database, id: string): Promise<void> {
  const db = drizzle(database);
  const unlisted = { revision: Number.MAX_SAFE_INTEGER, sortKey: UNLISTED, sealed: null, summary: null };
  await db.batch([...uncount(db, sql`${id}`), db.update(seats).set(unlisted).where(eq(seats.game, id))]);
}
