import { and, gt, lt, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY } from "../../game/limits.ts";
import { digest } from "../secrets.ts";
import { settings } from "./schema.ts";

const PREFIX = "allowance ";

/** 25 bits: busy networks seldom meet, yet each hash fits over a hundred IPv4 addresses. */
const HASH_LENGTH = 5;

/** Adds to what a network has used today, and gives the total. A new row sweeps away those of earlier days. */
export async function addToAllowance(database: D1Database, key: string, amount: number): Promise<number> {
  const today = `${PREFIX}${Math.floor(Date.now() / DAY)} `;
  const name = today + (await digest(today + key)).slice(0, HASH_LENGTH);
  const [row] = await drizzle(database)
    .insert(settings)
    .values({ name, value: String(amount) })
    .onConflictDoUpdate({ target: settings.name, set: { value: sql`${settings.value} + ${amount}` } })
    .returning();
  const total = Number(row!.value);
  if (total === amount) {
    await drizzle(database)
      .delete(settings)
      .where(and(gt(settings.name, PREFIX), lt(settings.name, today)));
  }
  return total;
}
