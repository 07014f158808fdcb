// The index of each player's games. It may lag behind the rooms.

import { and, asc, eq, inArray, lt, not, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { AnySQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Score, WaitingGame } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { type GameSummary, sortKeyOf } from "../../game/summary.ts";
import type { Game } from "../../game/view.ts";
import { SUMMARY_FORMAT, upgraded } from "../formats.ts";
import { count, forgetCounts, uncount } from "./counting.ts";
import { formerPlayers, IS_OVER, opponents, seats } from "./schema.ts";

/** A game as one seat's row has it. */
type SeatSummary = GameSummary & { unread?: number };

/** One side of a game, as its room writes it. */
export interface IndexedSeat {
  color: Color;
  player: string | undefined;
  summary: SeatSummary;
  salt: string;
  actedAt: number | null;
}

/** As much of a row as a list needs. */
export type ListedSeat = Pick<
  typeof seats.$inferSelect,
  "game" | "color" | "sortKey" | "salt" | "isFormer" | "updatedAt" | "outcome"
> & { summary: SeatSummary; opponent: (Score & { id: string; player: string }) | null };

/** A list's rows are stored in three runs: the games in progress, the finished, and those that were taken down. */
const IN_PROGRESS = "1";
export const FIRST_FINISHED = "2";
const UNLISTED = "9";

const isInProgress = lt(seats.sortKey, FIRST_FINISHED);

function storedSortKey({ summary, color }: IndexedSeat): string {
  if (!summary.result) return IN_PROGRESS;
  // An offer of a rematch brings a finished game back to the top of the finished ones.
  return sortKeyOf(summary, color, summary.offer ? Date.now() : Date.parse(summary.finishedAt!));
}

const changingColumns = ({ summary, salt, actedAt }: IndexedSeat, revision: number) => ({
  revision,
  summary,
  salt,
  actedAt,
  format: SUMMARY_FORMAT.format,
  updatedAt: Date.now(),
});

/** Updates whichever rows a side has. A repeat or a late older copy changes nothing. */
function update(db: DrizzleD1Database, revision: number, seat: IndexedSeat): BatchItem<"sqlite"> {
  // SQLite writes an index entry whenever its column is set, even to the same value.
  const sortKey = seat.summary.result ? storedSortKey(seat) : undefined;
  return db
    .update(seats)
    .set({ ...changingColumns(seat, revision), sortKey })
    .where(and(eq(seats.game, seat.summary.id), eq(seats.color, seat.color), lt(seats.revision, revision)));
}

const incoming = (column: AnySQLiteColumn): SQL => sql.raw(`excluded."${column.name}"`);

function upsert(db: DrizzleD1Database, revision: number, seat: IndexedSeat, player: string): BatchItem<"sqlite"> {
  const set = { ...changingColumns(seat, revision), sortKey: storedSortKey(seat), isFormer: false };
  return db
    .insert(seats)
    .values({ game: seat.summary.id, color: seat.color, player, ...set })
    .onConflictDoUpdate({
      target: [seats.game, seats.color, seats.player],
      set,
      setWhere: lt(seats.revision, incoming(seats.revision)),
    });
}

type Sides = readonly [IndexedSeat, IndexedSeat];

/** Writes the rows of a game that has neither ended nor changed players since they were last written. */
export async function updateSeats(database: D1Database, revision: number, [white, black]: Sides): Promise<void> {
  const db = drizzle(database);
  await db.batch([update(db, revision, white), update(db, revision, black)]);
}

/**
 * Puts a game in the lists of these players alone, and brings their scores into line. It says whether one of them has
 * ended, since a row that arrives after that is passed on by nobody else.
 */
export async function replaceSeats(database: D1Database, revision: number, sides: Sides): Promise<boolean> {
  const db = drizzle(database);
  const { id } = sides[0].summary;
  const players = sides.flatMap(({ player }) => player ?? []);
  const [ended] = await db.batch([
    db.select().from(formerPlayers).where(inArray(formerPlayers.id, players)),
    ...uncount(db, sql`${id}`),
    ...sides.flatMap((seat) => (seat.player ? upsert(db, revision, seat, seat.player) : [])),
    db.delete(seats).where(and(eq(seats.game, id), lt(seats.revision, revision), not(seats.isFormer))),
    ...sides.map((seat) => update(db, revision, seat)),
    ...count(db, sql`${id}`),
  ]);
  return ended.length > 0;
}

const gamesOf = (player: string): SQL => sql`SELECT game FROM seats WHERE player = ${player}`;

/** Moves a player's list into their successor's, or with none removes it. */
export async function passOnSeats(database: D1Database, player: string, successor: string | undefined): Promise<void> {
  const db = drizzle(database);
  // Where both have a row for one seat, the one that holds the seat stays, and else the later.
  const yieldsTo = (other: string): SQL => sql`EXISTS (
    SELECT 1 FROM seats AS kept WHERE (kept.game, kept.color, kept.player) = (seats.game, seats.color, ${other})
    AND (NOT kept.is_former, kept.revision) >= (NOT seats.is_former, seats.revision))`;
  const isOwn = eq(seats.player, player);
  const moves = successor
    ? [
        db.delete(seats).where(and(isOwn, yieldsTo(successor))),
        db.delete(seats).where(sql`player = ${successor} AND game IN (${gamesOf(player)}) AND ${yieldsTo(player)}`),
        db.update(seats).set({ player: successor }).where(isOwn),
        ...count(db, gamesOf(successor)),
      ]
    : [
        // The other side's rows are counted again, as facing nobody, while these still name the games.
        db.update(seats).set({ isFormer: true }).where(isOwn),
        ...count(db, gamesOf(player)),
        db.delete(seats).where(isOwn),
      ];
  await db.batch([...uncount(db, gamesOf(player)), ...moves, ...forgetCounts(db, player)]);
}

export interface SeatFilter {
  status?: Game["status"];
  /** The opponent's own id. */
  opponent?: string;
  game?: string;
  color?: Color;
  outcome?: keyof Score;
}

function fitting(player: string, { game, status, opponent, color, outcome }: SeatFilter): SQL | undefined {
  return and(
    // The plus keeps SQLite from going through the player's whole list for one game.
    game ? sql`game = ${game} AND +${seats.player} = ${player}` : eq(seats.player, player),
    status && sql`${seats.summary} ->> 'status' = ${status}`,
    opponent ? eq(seats.opponent, opponent) : undefined,
    color && eq(seats.color, color),
    outcome && eq(seats.outcome, outcome),
  );
}

/**
 * The first finished rows that fit, after a sort key. An index holds a run of rows for each outcome and colour. With
 * the runs named, SQLite reads only the start of each, however long the past is and however few of its games fit.
 */
function finishedAfter(player: string, filter: SeatFilter, after: string, limit: number): SQL | undefined {
  const { game, opponent, color, outcome } = filter;
  const inRange = sql`sort_key > ${after} AND sort_key < ${UNLISTED}`;
  if (game || !(color || outcome)) return and(fitting(player, filter), inRange, opponent ? IS_OVER : undefined);
  const runs = and(
    outcome ? undefined : sql`outcome IN ('won', 'drawn', 'lost', 'aborted')`,
    color ? undefined : sql`color IN ('white', 'black')`,
  );
  const index = sql.raw(opponent ? "seats_by_opponent_and_outcome" : "seats_by_outcome");
  return sql`seats.rowid IN (SELECT rowid FROM seats INDEXED BY ${index}
    WHERE ${and(fitting(player, { opponent, color, outcome }), runs, inRange, IS_OVER)} ORDER BY sort_key LIMIT ${limit})`;
}

async function readSeats(database: D1Database, where: SQL | undefined, limit = -1): Promise<ListedSeat[]> {
  const { game, color, sortKey, salt, isFormer, summary, updatedAt, outcome, format } = seats;
  const { id, won, drawn, lost } = opponents;
  const rows = await drizzle(database)
    .select({
      game,
      color,
      sortKey,
      salt,
      isFormer,
      summary,
      updatedAt,
      outcome,
      format,
      opponent: { id, player: opponents.opponent, won, drawn, lost },
    })
    .from(seats)
    .leftJoin(opponents, and(eq(opponents.player, seats.player), eq(opponents.opponent, seats.opponent)))
    .where(where)
    .orderBy(asc(sortKey))
    .limit(limit);
  return rows.map((row) => ({ ...row, summary: upgraded(SUMMARY_FORMAT, row.summary, row.format) }));
}

export const bySortKey = (one: ListedSeat, other: ListedSeat): number => (one.sortKey < other.sortKey ? -1 : 1);

/** A player has a limited number of games in progress, so they are all read, and sorted here. */
export async function seatsInProgress(
  database: D1Database,
  player: string,
  filter: SeatFilter = {},
): Promise<ListedSeat[]> {
  const rows = await readSeats(database, and(fitting(player, filter), isInProgress));
  return rows.map((row) => ({ ...row, sortKey: sortKeyOf(row.summary, row.color, row.updatedAt) })).sort(bySortKey);
}

/** One page of a player's list. A row's `sortKey` is the cursor of the page after it. */
export async function listSeats(
  database: D1Database,
  player: string,
  limit: number,
  cursor = "",
  filter: SeatFilter = {},
): Promise<{ rows: ListedSeat[]; next: string | null }> {
  const { status, outcome } = filter;
  const isPast = cursor > FIRST_FINISHED;
  const going = isPast || outcome || status === "finished" ? [] : await seatsInProgress(database, player, filter);
  const found = going.filter(({ sortKey }) => sortKey > cursor);
  if (found.length <= limit && (!status || status === "finished")) {
    const wanted = limit + 1 - found.length;
    const finished = finishedAfter(player, filter, isPast ? cursor : FIRST_FINISHED, wanted);
    found.push(...(await readSeats(database, finished, wanted)));
  }
  const rows = found.slice(0, limit);
  return { rows, next: found.length > limit ? rows.at(-1)!.sortKey : null };
}

/** A player's games in progress by deadline, and whether each waits for them. SQLite tells, to spare the Worker's CPU. */
export function turnsOfPlayer(
  database: D1Database,
  player: string,
): Promise<(WaitingGame & { waits: number | null; updatedAt: number })[]> {
  const isTheirTurn = sql`summary ->> 'status' = 'playing' AND summary ->> 'turn' = color`;
  const waits = sql<number | null>`${isTheirTurn} OR summary ->> '$.offer.by' != color`;
  return drizzle(database)
    .select({
      id: seats.game,
      color: seats.color,
      version: sql<number>`summary ->> 'version'`,
      waits,
      updatedAt: seats.updatedAt,
    })
    .from(seats)
    .where(and(eq(seats.player, player), isInProgress))
    .orderBy(sql`summary ->> 'deadline' NULLS LAST`, seats.game);
}

/** Takes a game that was taken down out of its players' lists. The rows stay, so that no late write brings its names back. */
export async function unlistGame(database: D1Database, id: string): Promise<void> {
  const db = drizzle(database);
  const unlisted = { revision: Number.MAX_SAFE_INTEGER, sortKey: UNLISTED, isFormer: true, summary: null };
  await db.batch([...uncount(db, sql`${id}`), db.update(seats).set(unlisted).where(eq(seats.game, id))]);
}
