// Node's hashes answer at once, unlike Web Crypto's, so they can be used inside a transaction.

/// <reference types="node" />
import { Buffer } from "node:buffer";
import { createHmac, hash } from "node:crypto";
import { ID_LENGTH } from "../game/id.ts";
import type { IdempotentRequest } from "../game/match.ts";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** Spells five bits with each character, in one case, so that it survives a mail address. */
const spell = (bytes: Uint8Array): string => Array.from(bytes, (byte) => ALPHABET[byte & 31]).join("");

const randomBytes = (count: number): Uint8Array => crypto.getRandomValues(new Uint8Array(count));

/** An id has 80 random bits. */
export const randomId = (): string => spell(randomBytes(ID_LENGTH));
/** A token has 160 random bits. */
export const randomToken = (): string => spell(randomBytes(32));

export const randomWebhookSecret = (): string => `whsec_${Buffer.from(randomBytes(32)).toString("base64")}`;

export const digest = (text: string): string => spell(hash("sha256", text, "buffer"));

export const hmac = (secret: Uint8Array | string, text: string): Buffer =>
  createHmac("sha256", secret).update(text).digest();

export const deriveToken = (secret: string, purpose: string): string => spell(hmac(secret, purpose));

export const idempotentRequestOf = (key: string, request: object): IdempotentRequest => ({
  key: digest(`key ${key}`),
  request: digest(JSON.stringify(request)),
});
