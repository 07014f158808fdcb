import { eq, lt } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { removeRecipient } from "./recipients.ts";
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

export async function removePlayer(database: D1Database, id: string): Promise<void> {
  await drizzle(database).delete(players).where(eq(players.id, id));
  await removeRecipient(database, id);
  await drizzle(database).delete(seats).where(eq(seats.player, id));
}
