// Durable Objects cannot be listed from a Worker, so a backup finds them through D1.
import { eq, gt } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { players, rooms } from "./schema.ts";

const INDEXES = { rooms, players };
export type IndexName = keyof typeof INDEXES;

export const isIndex = (name: string): name is IndexName => Object.hasOwn(INDEXES, name);

export async function addRoom(database: D1Database, id: string): Promise<void> {
  await drizzle(database).insert(rooms).values({ id }).onConflictDoNothing();
}

export async function removeRoom(database: D1Database, id: string): Promise<void> {
  await drizzle(database).delete(rooms).where(eq(rooms.id, id));
}

export async function idsAfter(database: D1Database, name: IndexName, after: string, limit: number): Promise<string[]> {
  const index = INDEXES[name];
  const rows = await drizzle(database)
    .select({ id: index.id })
    .from(index)
    .where(gt(index.id, after))
    .orderBy(index.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}
