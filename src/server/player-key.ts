// A player's key, and how it opens their seats in the index.
import { ID } from "../game/id.ts";
import { refuse } from "./problem.ts";
import { deriveToken, fromBase64, randomToken, toBase64 } from "./secrets.ts";

export const KEY_PREFIX = "pk_";
const KEY = new RegExp(`^${KEY_PREFIX}(${ID})[0-9a-z]{32}$`);

export const newKey = (player: string): string => KEY_PREFIX + player + randomToken();

export const refuseKey = (): never => refuse("unauthorized", { secret: "key" });

/** Whose key this claims to be. */
export const playerOfKey = (key: string): string => KEY.exec(key)?.[1] ?? refuseKey();

export const seedOf = (key: string): Promise<string> => deriveToken(key, "seats");

export const sealingKey = (seed: string): Promise<CryptoKey> =>
  crypto.subtle.importKey("raw", new TextEncoder().encode(seed), "AES-GCM", false, ["encrypt", "decrypt"]);

const NONCE_BYTES = 12;
const decoder = new TextDecoder();

/** D1 holds neither the key nor the seed, so a sealed token is of no use to someone who reads the index. */
export async function seal(seed: string, token: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const sealed = await crypto.subtle.encrypt(
    { name: "AES-GCM", iv },
    await sealingKey(seed),
    new TextEncoder().encode(token),
  );
  return toBase64(Uint8Array.of(...iv, ...new Uint8Array(sealed)));
}

/** Gives nothing for a token that was sealed under another key. */
export function unseal(key: CryptoKey, sealed: string): Promise<string | undefined> {
  const bytes = fromBase64(sealed);
  return crypto.subtle
    .decrypt({ name: "AES-GCM", iv: bytes.subarray(0, NONCE_BYTES) }, key, bytes.subarray(NONCE_BYTES))
    .then(
      (token) => decoder.decode(token),
      () => undefined,
    );
}
