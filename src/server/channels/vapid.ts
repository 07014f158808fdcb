// How the site proves to a push service who it is (RFC 8292).

import { Buffer } from "node:buffer";
import { vapidHeaders } from "@block65/webcrypto-web-push";
import { and, between, eq, lte } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { PushTarget } from "../../api/index.ts";
import { HOUR, MINUTE } from "../../game/limits.ts";
import { settings } from "../db/schema.ts";
import { describeError, log } from "../log.ts";

export interface PushKeys {
  publicKey: string;
  privateKey: string;
}

/** Only a restore changes them, so a push need not depend on D1 each time. */
const KEYS_TRUSTED_FOR = MINUTE;

let known: { keys: PushKeys; at: number } | undefined;

export function forgetPushKeys(): void {
  known = undefined;
}

async function makeKeys(): Promise<PushKeys> {
  const pair = (await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, true, [
    "sign",
  ])) as CryptoKeyPair;
  const point = new Uint8Array((await crypto.subtle.exportKey("raw", pair.publicKey)) as ArrayBuffer);
  const { d } = (await crypto.subtle.exportKey("jwk", pair.privateKey)) as JsonWebKey;
  return { publicKey: Buffer.from(point).toString("base64url"), privateKey: d! };
}

/** The site's VAPID keys, made on first use. Of two made at once, the first stored wins. */
async function readKeys(database: D1Database): Promise<PushKeys> {
  const db = drizzle(database);
  const name = "vapid";
  const row =
    (await db.select().from(settings).where(eq(settings.name, name)).get()) ??
    (await db
      .insert(settings)
      .values({ name, value: JSON.stringify(await makeKeys()) })
      .onConflictDoUpdate({ target: settings.name, set: { name } })
      .returning()
      .get());
  return JSON.parse(row.value);
}

export async function pushKeys(database: D1Database): Promise<PushKeys> {
  if (known && Date.now() - known.at < KEYS_TRUSTED_FOR) return known.keys;
  const keys = await readKeys(database).catch((error) => known?.keys ?? Promise.reject(error));
  known = { keys, at: Date.now() };
  return keys;
}

/** Apple refuses tokens that change too often, so one serves for half the life that the library gives it. */
const REUSE_FOR = 6 * HOUR;
const PREFIX = "vapid-token ";

/** Each entry is the time until which it is used, a space, and the header. So entries sort by that time in D1. */
const knownTokens = new Map<string, string>();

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
  const keys = { ...(await pushKeys(database)), subject: origin };
  // A restore may change the keys, and a token made with the old ones must then not be used.
  const name = `${PREFIX}${origin} ${endpoint} ${keys.publicKey.slice(-8)}`;
  let entry = knownTokens.get(name);
  if (!entry || !isFresh(entry)) {
    const { headers } = await vapidHeaders({ endpoint, keys: target.keys, expirationTime: null }, keys);
    const made = `${new Date(Date.now() + REUSE_FOR).toISOString()} ${headers.authorization}`;
    entry = await share(database, name, made).catch((error) => {
      log("push_token_unshared", { error: describeError(error) });
      return made;
    });
    knownTokens.set(name, entry);
  }
  return entry.slice(entry.indexOf(" ") + 1);
}
