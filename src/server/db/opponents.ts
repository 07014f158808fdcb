// Each player's opponents, with the score against each. It follows from the rows of `seats`, which note how they were
// counted, so a change to those rows goes between `uncount` and `count` in one batch. Triggers would do this by
// themselves, but Cloudflare's D1 splits a migration in the middle of one.

import { and, desc, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import type { Opponent } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { avoidanceBetween, type Person } from "../people.ts";
import { opponents, players, seats } from "./schema.ts";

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

const TOTALS = ["games", "won", "drawn", "lost", "playing"] as const;

/** Adds rows of (player, opponent, outcome, game, time) to the totals, or with a sign of -1 takes them off. */
function addUp(db: DrizzleD1Database, sign: 1 | -1, rows: SQL): Statement {
  const sums = TOTALS.map((total) => `${sign} * ${total === "games" ? "count(*)" : `sum(outcome = '${total}')`}`);
  // SQLite takes a bare column, here the game, from the row that has the maximum.
  const totals = sql`SELECT player, opponent, lower(hex(randomblob(8))), game, max(time), ${sql.raw(sums.join())}
    FROM (${rows}) WHERE opponent NOT NULL GROUP BY player, opponent`;
  const latest = {
    lastGame: sql`iif(excluded.met_at >= met_at, excluded.last_game, last_game)`,
    metAt: sql`max(met_at, excluded.met_at)`,
  };
  const added = Object.fromEntries(TOTALS.map((total) => [total, sql.raw(`${total} + excluded.${total}`)]));
  return db
    .insert(opponents)
    .select(totals)
    .onConflictDoUpdate({ target: [opponents.player, opponents.opponent], set: { ...added, ...(sign > 0 && latest) } });
}

/** Takes some games, given as a list of ids or a query for them, out of their players' scores. */
export function uncount(db: DrizzleD1Database, games: SQL): [Statement, Statement] {
  const isCounted = and(inArray(seats.game, sql`(${games})`), isNotNull(seats.outcome));
  return [
    addUp(db, -1, sql`SELECT player, opponent, outcome, game, 0 AS time FROM seats WHERE ${isCounted}`),
    db.update(seats).set({ opponent: null, outcome: null }).where(isCounted),
  ];
}

/** Counts those of the games that are not counted yet, and that have a player in each seat. */
export function count(db: DrizzleD1Database, games: SQL): [Statement, Statement] {
  const isDue = sql`game IN (${games}) AND outcome IS NULL AND NOT is_former AND ${FACING} NOT NULL`;
  const rows = sql`SELECT player, ${FACING} AS opponent, ${OUTCOME} AS outcome, game, ${MET_AT} AS time
    FROM seats WHERE ${isDue}`;
  return [addUp(db, 1, rows), db.update(seats).set({ opponent: FACING, outcome: OUTCOME }).where(isDue)];
}

export async function countGames(database: D1Database, ids: string[]): Promise<void> {
  const db = drizzle(database);
  await db.batch(count(db, sql`SELECT value FROM json_each(${JSON.stringify(ids)})`));
}

/** Removes an ended player's opponents, and that player from theirs. */
export function forgetOpponents(db: DrizzleD1Database, player: string): [Statement, Statement] {
  const theirs = db.select({ id: opponents.opponent }).from(opponents).where(eq(opponents.player, player));
  return [
    db.delete(opponents).where(and(inArray(opponents.player, theirs), eq(opponents.opponent, player))),
    db.delete(opponents).where(eq(opponents.player, player)),
  ];
}

const SIDE_FACED = sql`SELECT summary -> '$.players' -> iif(color = 'white', 'black', 'white') FROM seats`;

/**
 * An opponent has the name that the last game with them shows. It has no copy, so a name that is removed stays so.
 * The plus keeps SQLite from going through the player's whole list.
 */
const SHOWN_AS = sql<string | null>`coalesce(
  (${SIDE_FACED} WHERE game = opponents.last_game AND +player = opponents.player AND opponent = opponents.opponent),
  (${SIDE_FACED} WHERE player = opponents.player AND opponent = opponents.opponent AND outcome != 'playing' ORDER BY sort_key LIMIT 1))`;

/** An opponent as their player is shown them, and as the server knows them. */
export interface KnownOpponent {
  view: Opponent;
  person: Person;
  lastGame: string;
}

async function readOpponents(
  database: D1Database,
  me: Person,
  where: SQL | undefined,
  limit: number,
  order: SQL[] = [],
): Promise<KnownOpponent[]> {
  const rows = await drizzle(database)
    .select({ row: opponents, formerIds: players.formerIds, shown: SHOWN_AS })
    .from(opponents)
    .leftJoin(players, eq(players.id, opponents.opponent))
    // The condition is a literal, because SQLite uses a partial index only if it can see that the condition holds.
    .where(and(eq(opponents.player, me.player), sql`${opponents.games} > 0`, where))
    .orderBy(...order)
    .limit(limit);
  return rows.map(({ row: { id, opponent, won, drawn, lost, playing, metAt, lastGame }, formerIds, shown }) => {
    const person = { player: opponent, formerIds: formerIds ?? undefined };
    const avoidance = avoidanceBetween(me, person);
    const { name = "", bot }: Partial<Opponent> = JSON.parse(shown ?? "{}");
    const flags = { muted: avoidance.mutedAs !== undefined, blocked: !!avoidance.blocked };
    const score = { won, drawn, lost, playing, metAt: new Date(metAt).toISOString() };
    return { view: { id, name: nameAsSeen(name, avoidance), bot, ...score, ...flags }, person, lastGame };
  });
}

/** The opponents with whom a game last began or ended come first. */
export async function listOpponents(
  database: D1Database,
  me: Person,
  limit: number,
  cursor?: string,
): Promise<{ opponents: Opponent[]; next: string | null }> {
  const [time, id] = cursor?.split("-") ?? [];
  const after = id ? sql`(${opponents.metAt}, ${opponents.id}) < (${Number(time)}, ${id})` : undefined;
  const found = await readOpponents(database, me, after, limit + 1, [desc(opponents.metAt), desc(opponents.id)]);
  const page = found.slice(0, limit).map(({ view }) => view);
  const last = found.length > limit ? page.at(-1) : undefined;
  return { opponents: page, next: last ? `${Date.parse(last.metAt)}-${last.id}` : null };
}

export const findOpponent = async (database: D1Database, me: Person, id: string): Promise<KnownOpponent | undefined> =>
  (await readOpponents(database, me, eq(opponents.id, id), 1))[0];

/** Those of these players whom a player has met. */
export const opponentsAmong = async (database: D1Database, me: Person, ids: string[]): Promise<KnownOpponent[]> =>
  ids.length > 0 ? readOpponents(database, me, inArray(opponents.opponent, ids), ids.length) : [];
