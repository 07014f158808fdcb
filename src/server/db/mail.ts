// What D1 knows of mail addresses. It holds only their hashes.
import { and, desc, eq, isNotNull, isNull, ne, or, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { DAY } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import { digest, randomToken } from "../secrets.ts";
import { upToDateInbox } from "./old-inboxes.ts";
import { addresses, proofs, recipients, suspended } from "./schema.ts";

const CONFIRMATIONS_A_DAY = 3;
const LINKS_A_DAY = 5;
const FOOTERS_AN_INBOX = 5;

const proofHash = (address: string, proof: string): string => digest(`${address.toLowerCase()} ${proof}`);

/** Whether an address has opted out, and the token for its unsubscribe links. */
export async function addressStatus(
  database: D1Database,
  address: string,
): Promise<{ blocked: boolean; token: string }> {
  const db = drizzle(database);
  const hash = await upToDateInbox(database, address);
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
    .where(and(eq(addresses.hash, await upToDateInbox(database, address)), sql`${today} < ${CONFIRMATIONS_A_DAY}`))
    .returning();
  return counted.length > 0;
}

/** Counts a mail from "Mail me my link", and says whether the day's limit allows it. */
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

export async function footersOf(database: D1Database, address: string): Promise<string[]> {
  const row = await drizzle(database)
    .select()
    .from(addresses)
    .where(eq(addresses.hash, await upToDateInbox(database, address)))
    .get();
  return row?.footers ? row.footers.split(" ") : [];
}

/** Keeps the last few. */
export async function saveFooters(database: D1Database, address: string, hashes: string[]): Promise<void> {
  await drizzle(database)
    .update(addresses)
    .set({ footers: hashes.slice(-FOOTERS_AN_INBOX).join(" ") })
    .where(eq(addresses.hash, await upToDateInbox(database, address)));
}

export async function saveProof(database: D1Database, address: string, proof: string): Promise<void> {
  const row = { address: await upToDateInbox(database, address), proof: proofHash(address, proof) };
  await drizzle(database).insert(proofs).values(row).onConflictDoNothing();
}

export async function isProof(database: D1Database, address: string, proof: string): Promise<boolean> {
  const known = and(
    eq(proofs.address, await upToDateInbox(database, address)),
    eq(proofs.proof, proofHash(address, proof)),
  );
  return !!(await drizzle(database).select().from(proofs).where(known).get());
}

/** The inbox that an unsubscribe token belongs to. */
export async function inboxOfToken(
  database: D1Database,
  token: string,
): Promise<{ hash: string; blocked: boolean } | undefined> {
  const hash = token.slice(0, 32);
  const row = await drizzle(database).select().from(addresses).where(eq(addresses.hash, hash)).get();
  if (!row || !sameSecret(hash + row.secret, token)) return undefined;
  const inbox = row.movedTo
    ? await drizzle(database).select().from(addresses).where(eq(addresses.hash, row.movedTo)).get()
    : row;
  return inbox && { hash: inbox.hash, blocked: inbox.blocked };
}

export async function setBlocked(database: D1Database, hash: string, blocked: boolean): Promise<void> {
  const db = drizzle(database);
  await db
    .update(addresses)
    .set({ blocked })
    .where(and(eq(addresses.hash, hash), eq(addresses.blocked, !blocked)));
  if (blocked) await db.delete(proofs).where(eq(proofs.address, hash));
}

/** Names the object that stores a subscription. */
export type SubscriberId = Pick<typeof suspended.$inferSelect, "kind" | "id">;

export async function saveSuspended(database: D1Database, address: string, { kind, id }: SubscriberId): Promise<void> {
  const hash = await upToDateInbox(database, address);
  await drizzle(database).insert(suspended).values({ address: hash, kind, id }).onConflictDoNothing();
}

export const listSuspended = (database: D1Database, hash: string, limit: number): Promise<SubscriberId[]> =>
  drizzle(database)
    .select({ kind: suspended.kind, id: suspended.id })
    .from(suspended)
    .where(eq(suspended.address, hash))
    .limit(limit);

export async function forgetSuspended(database: D1Database, hash: string, subscribers: SubscriberId[]): Promise<void> {
  const names = JSON.stringify(subscribers.map(({ kind, id }) => `${kind} ${id}`));
  const isNamed = sql`${suspended.kind} || ' ' || ${suspended.id} IN (SELECT value FROM json_each(${names}))`;
  await drizzle(database)
    .delete(suspended)
    .where(and(eq(suspended.address, hash), isNamed));
}

/** Each browser that was never linked to another has a player of its own. */
const PLAYERS_AN_INBOX = 10;

/**
 * Notes the way from an inbox or a confirmation link to a player, so that no mail need name one. It may be out of
 * date, so whoever follows it asks the player too.
 */
export async function saveRecipient(
  database: D1Database,
  player: string,
  { address, confirmToken, confirmed }: { address: string; confirmToken: string; confirmed: boolean },
): Promise<void> {
  const set = {
    address: await upToDateInbox(database, address),
    confirmHash: digest(confirmToken),
    confirmedAt: confirmed ? Date.now() : null,
  };
  const differs = or(
    ne(recipients.address, set.address),
    ne(recipients.confirmHash, set.confirmHash),
    (confirmed ? isNull : isNotNull)(recipients.confirmedAt),
  );
  await drizzle(database)
    .insert(recipients)
    .values({ player, ...set })
    .onConflictDoUpdate({ target: recipients.player, set, setWhere: differs });
}

export async function removeRecipient(database: D1Database, player: string): Promise<void> {
  await drizzle(database).delete(recipients).where(eq(recipients.player, player));
}

export async function playerToConfirm(database: D1Database, token: string): Promise<string | undefined> {
  const named = eq(recipients.confirmHash, digest(token));
  return (await drizzle(database).select().from(recipients).where(named).get())?.player;
}

/** The players who have confirmed an inbox, latest first. */
export async function playersOfInbox(database: D1Database, hash: string): Promise<string[]> {
  const rows = await drizzle(database)
    .select()
    .from(recipients)
    .where(and(eq(recipients.address, hash), isNotNull(recipients.confirmedAt)))
    .orderBy(desc(recipients.confirmedAt))
    .limit(PLAYERS_AN_INBOX);
  return rows.map(({ player }) => player);
}
