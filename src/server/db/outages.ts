import { eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { Interval } from "../../game/match.ts";
import { settings } from "./schema.ts";

const name = "outages";

/** The site's outages, as known at a moment when it was up. */
export interface KnownOutages {
  outages: Interval[];
  asOf: number;
}

export async function saveOutages(database: D1Database, known: KnownOutages): Promise<void> {
  const value = JSON.stringify(known);
  await drizzle(database)
    .insert(settings)
    .values({ name, value })
    .onConflictDoUpdate({ target: settings.name, set: { value } });
}

export async function findOutages(database: D1Database): Promise<KnownOutages | undefined> {
  const row = await drizzle(database).select().from(settings).where(eq(settings.name, name)).get();
  return row && JSON.parse(row.value);
}
