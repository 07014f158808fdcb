import { and, eq, gt, inArray, lt, max, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY, PRIVATE_LIFE } from "../../game/limits.ts";
import type { Person } from "../people.ts";
import { passOnChallenges } from "./challenges.ts";
import { removeRecipient } from "./mail.ts";
import { formerPlayers, players, seats } from "./schema.ts";
import { passOnSeats } from "./seats.ts";

type Row = typeof players.$inferSelect;

/** A repeat or a late older copy changes nothing. */
export async function savePlayer(database: D1Database, row: Row): Promise<void> {
  await drizzle(database)
    .insert(players)
    .values(row)
    .onConflictDoUpdate({ target: players.id, set: row, setWhere: lt(players.revision, row.revision) });
}

/** When a player last played in one of their games, which does not wake their object; 0 if that is not known. */
export async function lastActed(database: D1Database, id: string): Promise<number> {
  const row = await drizzle(database)
    .select({ at: max(seats.actedAt) })
    .from(seats)
    .where(eq(seats.player, id))
    .get();
  return row?.at ?? 0;
}

/** No room names a player for longer than this after they have ended. */
const FORMER_LIFE = PRIVATE_LIFE + 10 * DAY;

/** Takes an ended player out of every table. Their games and challenges go to `successor`, if they have one. */
export async function retirePlayer(database: D1Database, id: string, successor: string | undefined): Promise<void> {
  const db = drizzle(database);
  const endedAt = Date.now();
  const isAmongOldest = sql`rowid IN (SELECT rowid FROM ${formerPlayers} ORDER BY rowid LIMIT 2)`;
  await db.batch([
    db.insert(formerPlayers).values({ id, endedAt }).onConflictDoNothing(),
    db.delete(formerPlayers).where(and(isAmongOldest, lt(formerPlayers.endedAt, endedAt - FORMER_LIFE))),
    db.delete(players).where(eq(players.id, id)),
  ]);
  await removeRecipient(database, id);
  await passOnChallenges(database, id, successor);
  await passOnSeats(database, id, successor);
}

/** The ended players, in the order of their ending, so that a backup also meets those who end while it is read. */
export async function formerPlayersAfter(
  database: D1Database,
  after: number,
  limit: number,
): Promise<{ id: string; number: number }[]> {
  const number = sql<number>`rowid`;
  return drizzle(database)
    .select({ id: formerPlayers.id, number })
    .from(formerPlayers)
    .where(gt(number, after))
    .orderBy(number)
    .limit(limit);
}

/** These players, each with those who were merged into them. */
export async function peopleNamed(database: D1Database, ids: string[]): Promise<Person[]> {
  if (ids.length === 0) return [];
  const rows = await drizzle(database).select().from(players).where(inArray(players.id, ids));
  return ids.map((player) => ({ player, formerIds: rows.find(({ id }) => id === player)?.formerIds ?? undefined }));
}
