// The tables `opponents` and `totals` follow from the rows of `seats`, which note how they were counted. So a change to
// those rows goes between `uncount` and `count` in one batch. Triggers would do this by themselves, but Cloudflare's D1
// splits a migration in the middle of one.

import { and, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { opponents, seats, totals } from "./schema.ts";

type Statement = BatchItem<"sqlite">;

/** The player who holds the other seat of a row's game. */
const FACING = sql`(SELECT other.player FROM seats AS other
  WHERE other.game = seats.game AND other.color != seats.color AND other.player != seats.player AND NOT other.is_former)`;

const OUTCOME = sql`CASE
  WHEN summary ->> '$.status' != 'finished' THEN 'playing'
  WHEN summary ->> '$.result.reason' = 'aborted' THEN 'aborted'
  WHEN summary ->> '$.result.winner' = color THEN 'won'
  WHEN summary ->> '$.result.winner' NOT NULL THEN 'lost'
  ELSE 'drawn' END`;

const MET_AT = sql`coalesce(round(unixepoch(summary ->> '$.finishedAt', 'subsec') * 1000), updated_at)`;

const SCORE = ["won", "drawn", "lost"];

const sumsOf = (outcomes: string[], sign: 1 | -1): SQL =>
  sql.raw(outcomes.map((outcome) => `${sign} * sum(outcome = '${outcome}')`).join());

const addedTo = (columns: string[]): Record<string, SQL> =>
  Object.fromEntries(columns.map((column) => [column, sql.raw(`${column} + excluded.${column}`)]));

/** Adds rows of (player, opponent, outcome, game, time) to the scores, or with a sign of -1 takes them off. */
function addToOpponents(db: DrizzleD1Database, sign: 1 | -1, rows: SQL): Statement {
  // SQLite takes a bare column, here the game, from the row that has the maximum.
  const sums = sql`SELECT player, opponent, lower(hex(randomblob(8))), game, max(time),
    ${sql.raw(`${sign} * count(*)`)}, ${sumsOf([...SCORE, "playing"], sign)}
    FROM (${rows}) WHERE opponent NOT NULL GROUP BY player, opponent`;
  const latest = {
    lastGame: sql`iif(excluded.met_at >= met_at, excluded.last_game, last_game)`,
    metAt: sql`max(met_at, excluded.met_at)`,
  };
  const set = { ...addedTo(["games", ...SCORE, "playing"]), ...(sign > 0 && latest) };
  return db
    .insert(opponents)
    .select(sums)
    .onConflictDoUpdate({ target: [opponents.player, opponents.opponent], set });
}

/** The same, for rows of (player, color, outcome, summary). Each counts in its month, and in "all". */
function addToTotals(db: DrizzleD1Database, sign: 1 | -1, rows: SQL): Statement {
  const sums = sql`SELECT player, coalesce(periods.column1, substr(summary ->> '$.finishedAt', 1, 7)) AS period, color,
    ${sumsOf(SCORE, sign)} FROM (${rows}) CROSS JOIN (VALUES ('all'), (NULL)) AS periods
    WHERE outcome IN ('won', 'drawn', 'lost') GROUP BY player, period, color`;
  return db
    .insert(totals)
    .select(sums)
    .onConflictDoUpdate({ target: [totals.player, totals.period, totals.color], set: addedTo(SCORE) });
}

type Statements = [Statement, ...Statement[]];

/** Takes some games, given as a list of ids or a query for them, out of their players' scores. */
export function uncount(db: DrizzleD1Database, games: SQL): Statements {
  const isCounted = and(inArray(seats.game, sql`(${games})`), isNotNull(seats.outcome));
  const rows = sql`SELECT player, color, opponent, outcome, game, summary, 0 AS time FROM seats WHERE ${isCounted}`;
  return [
    addToOpponents(db, -1, rows),
    addToTotals(db, -1, rows),
    db.update(seats).set({ opponent: null, outcome: null }).where(isCounted),
  ];
}

/** Counts those of the games that are not counted yet, and that have ended or have a player in each seat. */
export function count(db: DrizzleD1Database, games: SQL): Statements {
  const isDue = sql`game IN (${games}) AND outcome IS NULL AND NOT is_former
    AND (summary ->> '$.status' = 'finished' OR ${FACING} NOT NULL)`;
  const rows = sql`SELECT player, color, ${FACING} AS opponent, ${OUTCOME} AS outcome, game, summary, ${MET_AT} AS time
    FROM seats WHERE ${isDue}`;
  return [
    addToOpponents(db, 1, rows),
    addToTotals(db, 1, rows),
    db.update(seats).set({ opponent: FACING, outcome: OUTCOME }).where(isDue),
  ];
}

/** A game's two rows may come apart, so one that was counted alone is counted again. */
export async function countGames(database: D1Database, ids: string[]): Promise<void> {
  const db = drizzle(database);
  const games = sql`SELECT value FROM json_each(${JSON.stringify(ids)})`;
  await db.batch([...uncount(db, games), ...count(db, games)]);
}

/** Removes an ended player's totals and opponents, and that player from theirs. */
export function forgetCounts(db: DrizzleD1Database, player: string): Statements {
  const theirs = db.select({ id: opponents.opponent }).from(opponents).where(eq(opponents.player, player));
  return [
    db.delete(opponents).where(and(inArray(opponents.player, theirs), eq(opponents.opponent, player))),
    db.delete(opponents).where(eq(opponents.player, player)),
    db.delete(totals).where(eq(totals.player, player)),
  ];
}
