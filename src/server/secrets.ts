import { ID_LENGTH } from "../game/id.ts";
import type { RetryKey } from "../game/match.ts";
import type { RematchSecrets } from "../game/offers.ts";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const encoder = new TextEncoder();

/** Spells five bits with each character, in one case, so that it survives a mail address. */
const spell = (bytes: Uint8Array): string => Array.from(bytes, (byte) => ALPHABET[byte & 31]).join("");

const randomBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));

/** An id has 80 random bits. */
export const randomId = (): string => spell(randomBytes(ID_LENGTH));
/** A token has 160 random bits. */
export const randomToken = (): string => spell(randomBytes(32));

export const toBase64 = (bytes: Uint8Array): string => btoa(String.fromCharCode(...bytes));

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export const randomWebhookSecret = (): string => `whsec_${toBase64(randomBytes(32))}`;

export const digest = async (text: string): Promise<string> =>
  spell(new Uint8Array(await crypto.subtle.digest("SHA-256", encoder.encode(text))));

export async function hmac(secret: Uint8Array, text: string): Promise<Uint8Array> {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text)));
}

export const deriveToken = async (secret: string, purpose: string): Promise<string> =>
  spell(await hmac(encoder.encode(secret), purpose));

export const retryKeyOf = async (key: string, request: object): Promise<RetryKey> => ({
  key: await digest(`key ${key}`),
  request: await digest(JSON.stringify(request)),
});

/** The id and tokens that a rematch takes, if the command that carries them agrees to one. */
export const rematchSecrets = (): RematchSecrets => ({
  id: randomId(),
  tokens: { white: randomToken(), black: randomToken() },
});
