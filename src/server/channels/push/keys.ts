import { eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { settings } from "../../db/schema.ts";
import { toBase64 } from "../../secrets.ts";

export interface PushKeys {
  publicKey: string;
  privateKey: string;
}

/** Only a restore changes them, so a push need not depend on D1 each time. */
let known: PushKeys | undefined;

export function forgetPushKeys(): void {
  known = undefined;
}

async function makeKeys(): Promise<PushKeys> {
  const pair = (await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, true, [
    "sign",
  ])) as CryptoKeyPair;
  const point = new Uint8Array((await crypto.subtle.exportKey("raw", pair.publicKey)) as ArrayBuffer);
  const { d } = (await crypto.subtle.exportKey("jwk", pair.privateKey)) as JsonWebKey;
  return { publicKey: toBase64(point).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), privateKey: d! };
}

/** The site's VAPID keys, made on first use. Of two made at once, the first stored wins. */
export async function pushKeys(database: D1Database): Promise<PushKeys> {
  if (known) return known;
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
  known = JSON.parse(row.value) as PushKeys;
  return known;
}
