import { eq, ne } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Game } from "../../game/view.ts";
import { settings } from "./schema.ts";

/** The games before and after one, in a chain of rematches. They are all that a takedown keeps of it. */
export type Neighbours = Pick<Game, "previous" | "rematch">;

const nameFor = (id: string): string => `neighbours ${id}`;

export async function keepNeighbours(database: D1Database, id: string, neighbours: Neighbours): Promise<void> {
  const value = JSON.stringify(neighbours);
  await drizzle(database)
    .insert(settings)
    .values({ name: nameFor(id), value })
    .onConflictDoUpdate({ target: settings.name, set: { value }, setWhere: ne(settings.value, value) });
}

export async function keptNeighbours(database: D1Database, id: string): Promise<Neighbours> {
  const row = await drizzle(database)
    .select()
    .from(settings)
    .where(eq(settings.name, nameFor(id)))
    .get();
  return row ? JSON.parse(row.value) : { previous: null, rematch: null };
}
