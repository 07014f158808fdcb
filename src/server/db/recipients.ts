// Leads from an inbox or a confirmation link to a player, so that no mail need name one. It may be out of date, so
// whoever reads it asks the player too.
import { and, desc, eq, isNotNull, isNull, ne, or } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { digest } from "../secrets.ts";
import { inboxHash } from "./addresses.ts";
import { recipients } from "./schema.ts";

/** Each browser that was never linked to another has a player of its own. */
const PLAYERS_AN_INBOX = 10;

export async function saveRecipient(
  database: D1Database,
  player: string,
  { address, confirmToken, confirmed }: { address: string; confirmToken: string; confirmed: boolean },
): Promise<void> {
  const set = {
    address: await inboxHash(address),
    confirmHash: await digest(confirmToken),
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
  const named = eq(recipients.confirmHash, await digest(token));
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
