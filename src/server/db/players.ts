import { and, eq, lt, max } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY } from "../../game/limits.ts";
import { removeRecipient } from "./mail.ts";
import { players, seats } from "./schema.ts";

type Row = typeof players.$inferSelect;

/** A repeat or a late older copy changes nothing. */
export async function savePlayer(database: D1Database, row: Row): Promise<void> {
  await drizzle(database)
    .insert(players)
    .values(row)
    .onConflictDoUpdate({ target: players.id, set: row, setWhere: lt(players.revision, row.revision) });
}

export const findPlayer = (database: D1Database, id: string): Promise<Row | undefined> =>
  drizzle(database).select().from(players).where(eq(players.id, id)).get();

/** The time when the owner of a challenge was last seen is written at most this often. */
export const LAST_SEEN_INTERVAL = DAY;

export const isLastSeenStale = (seenAt: number | null | undefined): boolean =>
  Date.now() - (seenAt ?? Infinity) > LAST_SEEN_INTERVAL;

export async function saveLastSeen(database: D1Database, id: string): Promise<void> {
  const seenAt = Date.now();
  const isDue = lt(players.seenAt, seenAt - LAST_SEEN_INTERVAL);
  await drizzle(database)
    .update(players)
    .set({ seenAt })
    .where(and(eq(players.id, id), isDue));
}

/** When a player last listed their games or played in one; 0 if that is not known. */
export async function lastSeen(database: D1Database, id: string): Promise<number> {
  const [player, acted] = await Promise.all([
    findPlayer(database, id),
    drizzle(database)
      .select({ at: max(seats.actedAt) })
      .from(seats)
      .where(eq(seats.player, id))
      .get(),
  ]);
  return Math.max(player?.seenAt ?? 0, acted?.at ?? 0);
}

export async function removePlayer(database: D1Database, id: string): Promise<void> {
  await drizzle(database).delete(players).where(eq(players.id, id));
  await removeRecipient(database, id);
  await drizzle(database).delete(seats).where(eq(seats.player, id));
}
