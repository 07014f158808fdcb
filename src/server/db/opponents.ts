// Each player's opponents, with the score against each. counting.ts keeps them up.

import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Opponent } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { avoidanceBetween, type Person } from "../people.ts";
import { opponents, players } from "./schema.ts";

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
