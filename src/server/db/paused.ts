import { and, eq, or } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { paused } from "./schema.ts";

/** Whatever stores a subscription to mail. */
export type Holder = Pick<typeof paused.$inferSelect, "kind" | "id">;

export async function savePaused(database: D1Database, hash: string, holder: Holder): Promise<void> {
  await drizzle(database)
    .insert(paused)
    .values({ address: hash, ...holder })
    .onConflictDoNothing();
}

export const listPaused = (database: D1Database, hash: string, limit: number): Promise<Holder[]> =>
  drizzle(database)
    .select({ kind: paused.kind, id: paused.id })
    .from(paused)
    .where(eq(paused.address, hash))
    .limit(limit);

export async function forgetPaused(database: D1Database, hash: string, holders: Holder[]): Promise<void> {
  if (holders.length === 0) return;
  const named = holders.map(({ kind, id }) => and(eq(paused.kind, kind), eq(paused.id, id)));
  await drizzle(database)
    .delete(paused)
    .where(and(eq(paused.address, hash), or(...named)));
}
