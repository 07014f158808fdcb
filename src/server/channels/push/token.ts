// One VAPID token serves every push to a service for hours: Apple refuses tokens that change too often.
import { vapidHeaders } from "@block65/webcrypto-web-push";
import { and, between, eq, lte } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { PushTarget } from "../../../api/index.ts";
import { HOUR } from "../../../game/limits.ts";
import { settings } from "../../db/schema.ts";
import { describeError, log } from "../../log.ts";
import { pushKeys } from "./keys.ts";

/** Half the life that the library gives a token. */
const REUSE_FOR = 6 * HOUR;
const PREFIX = "vapid-token ";

/** As in D1: the time until which it is used, a space, and the header. So they sort by that time. */
const known = new Map<string, string>();

const isFresh = (entry: string): boolean => entry > new Date().toISOString();

/** Rooms share no memory, so they agree through D1. Of two tokens made at once, the first stored wins. */
async function share(database: D1Database, name: string, value: string): Promise<string> {
  const db = drizzle(database);
  const stored = await db.select().from(settings).where(eq(settings.name, name)).get();
  if (stored && isFresh(stored.value)) return stored.value;
  const expired = and(between(settings.name, PREFIX, `${PREFIX}~`), lte(settings.value, new Date().toISOString()));
  const [, [row]] = await db.batch([
    db.delete(settings).where(expired),
    db
      .insert(settings)
      .values({ name, value })
      .onConflictDoUpdate({ target: settings.name, set: { name } })
      .returning(),
  ]);
  return row!.value;
}

/** The `Authorization` header for a push from the site at `origin`. */
export async function authorization(database: D1Database, target: PushTarget, origin: string): Promise<string> {
  // The library takes only https. A local push service, the one exception, is then named by its https twin.
  const endpoint = new URL(target.endpoint.replace(/^http:/, "https:")).origin;
  const name = `${PREFIX}${origin} ${endpoint}`;
  let entry = known.get(name);
  if (!entry || !isFresh(entry)) {
    const keys = { ...(await pushKeys(database)), subject: origin };
    const { headers } = await vapidHeaders({ endpoint, keys: target.keys, expirationTime: null }, keys);
    const made = `${new Date(Date.now() + REUSE_FOR).toISOString()} ${headers.authorization}`;
    entry = await share(database, name, made).catch((error) => {
      log("push_token_unshared", { error: describeError(error) });
      return made;
    });
    known.set(name, entry);
  }
  return entry.slice(entry.indexOf(" ") + 1);
}
