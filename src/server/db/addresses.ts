import { and, eq, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import { digest, randomToken } from "../secrets.ts";
import { addresses, proofs } from "./schema.ts";

const CONFIRMATIONS_A_DAY = 3;
const LINKS_A_DAY = 5;

/** `a+b@x` reaches the inbox of `a@x`, so the two share their limit and their opt-out. */
export const inboxHash = (address: string): Promise<string> => digest(address.toLowerCase().replace(/\+[^@]*/, ""));

const proofHash = (address: string, proof: string): Promise<string> => digest(`${address.toLowerCase()} ${proof}`);

export async function standingOf(database: D1Database, address: string): Promise<{ blocked: boolean; token: string }> {
  const db = drizzle(database);
  const hash = await inboxHash(address);
  const row =
    (await db.select().from(addresses).where(eq(addresses.hash, hash)).get()) ??
    (await db
      .insert(addresses)
      .values({ hash, secret: randomToken() })
      .onConflictDoUpdate({ target: addresses.hash, set: { hash } })
      .returning()
      .get());
  return { blocked: row.blocked, token: hash + row.secret };
}

/** Counts a confirmation mail, and says whether the day's limit allows it. */
export async function claimConfirmation(database: D1Database, address: string): Promise<boolean> {
  const day = Math.floor(Date.now() / DAY);
  const today = sql`iif(${addresses.day} = ${day}, ${addresses.confirmations}, 0)`;
  const counted = await drizzle(database)
    .update(addresses)
    .set({ day, confirmations: sql`${today} + 1` })
    .where(and(eq(addresses.hash, await inboxHash(address)), sql`${today} < ${CONFIRMATIONS_A_DAY}`))
    .returning();
  return counted.length > 0;
}

/** The same for "Mail me my link". */
export async function claimLinkMail(database: D1Database, hash: string): Promise<boolean> {
  const day = Math.floor(Date.now() / DAY);
  const today = sql`iif(${addresses.linkDay} = ${day}, ${addresses.links}, 0)`;
  const counted = await drizzle(database)
    .update(addresses)
    .set({ linkDay: day, links: sql`${today} + 1` })
    .where(and(eq(addresses.hash, hash), sql`${today} < ${LINKS_A_DAY}`))
    .returning();
  return counted.length > 0;
}

export async function saveProof(database: D1Database, address: string, proof: string): Promise<void> {
  const row = { address: await inboxHash(address), proof: await proofHash(address, proof) };
  await drizzle(database).insert(proofs).values(row).onConflictDoNothing();
}

export async function isProof(database: D1Database, address: string, proof: string): Promise<boolean> {
  const known = and(eq(proofs.address, await inboxHash(address)), eq(proofs.proof, await proofHash(address, proof)));
  return !!(await drizzle(database).select().from(proofs).where(known).get());
}

/** The address that an unsubscribe token belongs to. */
export async function ownerOfToken(
  database: D1Database,
  token: string,
): Promise<{ hash: string; blocked: boolean } | undefined> {
  const hash = token.slice(0, 32);
  const row = await drizzle(database).select().from(addresses).where(eq(addresses.hash, hash)).get();
  return row && sameSecret(hash + row.secret, token) ? { hash, blocked: row.blocked } : undefined;
}

export async function setBlocked(database: D1Database, hash: string, blocked: boolean): Promise<void> {
  const db = drizzle(database);
  await db
    .update(addresses)
    .set({ blocked })
    .where(and(eq(addresses.hash, hash), eq(addresses.blocked, !blocked)));
  if (blocked) await db.delete(proofs).where(eq(proofs.address, hash));
}
