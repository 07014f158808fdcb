import type { Context as HonoContext } from "hono";
import type { z } from "zod";
import { fr } from "zod/locales";
import { type Language, type Phrase, pickLanguage, speaker } from "../../text/phrase.ts";
import { REQUEST_CAUSES } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { refuse, refuseUntil } from "../problem.ts";

export type Context = HonoContext<{ Bindings: Env }>;

export const languageOf = (c: Context): Language => pickLanguage(c.req.header("accept-language")?.split(",", 20) ?? []);

export const originOf = (c: Context): string => new URL(c.req.url).origin;

export const refuseRequest = (c: Context, cause: Phrase, count = 0): never =>
  refuse("invalid_request", { cause: speaker(languageOf(c))(cause, { count }) });

export const bearerToken = (c: Context): string =>
  /^bearer +(\S{1,200})$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? refuse("unauthorized");

/** Refuses by the declared length if there is one, and else as soon as the limit is passed. */
export async function readBytes(c: Context, limit: number): Promise<Uint8Array> {
  const request = c.req.raw;
  const declared = request.headers.get("content-length");
  if (Number(declared) > limit) refuse("too_large", { count: limit });
  if (declared !== null || !request.body) return request.bytes();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body) {
    size += chunk.length;
    if (size > limit) refuse("too_large", { count: limit });
    chunks.push(chunk);
  }
  return new Blob(chunks).bytes();
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** No body counts as `{}`, and the content type is not looked at, so that a plain `curl -d` works. */
export function parseJson(c: Context, bytes: Uint8Array): unknown {
  try {
    return bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    return refuseRequest(c, REQUEST_CAUSES.json);
  }
}

const FRENCH = { error: fr().localeError };

export function validate<Value>(c: Context, schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const language = languageOf(c);
  const { path, message } = schema.safeParse(input, language === "fr" ? FRENCH : {}).error!.issues[0]!;
  const text = Object.hasOwn(REQUEST_CAUSES, message)
    ? speaker(language)(REQUEST_CAUSES[message as keyof typeof REQUEST_CAUSES])
    : message;
  return refuse("invalid_request", { cause: `${path.length ? `${path.join(".")}: ` : ""}${text}`.slice(0, 200) });
}

/** One household or phone has a whole IPv6 /64. */
export function networkOf(address: string): string {
  if (!address.includes(":")) return address;
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(8 - head.length - tail.length, 0)).fill("0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

export type Budget = "create" | "join" | "send" | "replay";

export async function spend(c: Context, budget: Budget): Promise<void> {
  const key = `${budget} ${networkOf(c.req.header("cf-connecting-ip") ?? "")}`;
  if ((await c.env.LIMITER?.limit({ key }))?.success === false) refuseUntil(60);
}
