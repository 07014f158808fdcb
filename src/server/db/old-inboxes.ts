// Up to format 3, D1 knew each spelling of an inbox by a hash of its own. No migration can undo a hash, so a spelling's
// rows are moved to its inbox when that is next met.

import { and, eq, inArray, isNull, ne, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { inboxHash, parseInbox } from "../inbox.ts";
import { digest, randomToken } from "../secrets.ts";
import { addresses, recipients } from "./schema.ts";

export const spellingHash = (address: string): string => digest(address.toLowerCase().replace(/\+[^@]*/, ""));

/** The likely spellings of an inbox: under each of its domains, with one separator at most. */
function likelySpellings(address: string): string[] {
  const { name, domains, ignored } = parseInbox(address);
  const parted = [...name.slice(1)].flatMap((_, index) =>
    ignored.map((separator) => name.slice(0, index + 1) + separator + name.slice(index + 1)),
  );
  return domains.flatMap((domain) => [name, ...parted].map((spelling) => `${spelling}@${domain}`));
}

async function move(database: D1Database, old: typeof addresses.$inferSelect, hash: string): Promise<void> {
  const db = drizzle(database);
  const footers = sql`coalesce(nullif(${addresses.footers}, ''), ${old.footers})`;
  await db
    .insert(addresses)
    .values({ ...old, hash, secret: randomToken() })
    .onConflictDoUpdate({ target: addresses.hash, set: { footers, ...(old.blocked && { blocked: true }) } });
  await database.batch(
    ["proofs", "paused"].map((table) =>
      database.prepare(`UPDATE OR REPLACE ${table} SET address = ? WHERE address = ?`).bind(hash, old.hash),
    ),
  );
  await db.batch([
    db.update(recipients).set({ address: hash }).where(eq(recipients.address, old.hash)),
    // The row stays, for the unsubscribe links that were sent with its secret.
    db.update(addresses).set({ movedTo: hash, footers: "" }).where(eq(addresses.hash, old.hash)),
  ]);
}

/** Gives the hash of an address's inbox, once that has all that was stored of it. */
export async function upToDateInbox(database: D1Database, address: string): Promise<string> {
  const hash = inboxHash(address);
  if (parseInbox(address).domains.length === 1) return hash;
  const db = drizzle(database);
  const isKnown = await db.select({ hash: addresses.hash }).from(addresses).where(eq(addresses.hash, hash)).get();
  const hashes = [address, ...(isKnown ? [] : likelySpellings(address))].map(spellingHash);
  // The hashes travel as one parameter, since a query may have only 100.
  const isSpelling = inArray(addresses.hash, sql`(SELECT value FROM json_each(${JSON.stringify(hashes)}))`);
  const unmoved = await db
    .select()
    .from(addresses)
    .where(and(isSpelling, ne(addresses.hash, hash), isNull(addresses.movedTo)));
  for (const old of unmoved) await move(database, old, hash);
  return hash;
}
