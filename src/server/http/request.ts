import type { Context as HonoContext } from "hono";
import type { z } from "zod";
import { fr } from "zod/locales";
import { type Language, type Phrase, pickLanguage, speaker } from "../../text/phrase.ts";
import { type ProblemCode, REQUEST_CAUSES } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { refuse } from "../problem.ts";

/** What the middleware has read from a request, for its handler. */
export interface Parsed {
  params: unknown;
  token: string | undefined;
  query: unknown;
  body: unknown;
  bytes: Uint8Array;
  retryKey: string | undefined;
  weight: number | undefined;
  /** Why the request was refused, if that happened in `HeavyWork`. */
  refusal: ProblemCode | undefined;
}

export type AppEnv = { Bindings: Env; Variables: Parsed };
export type Context = HonoContext<AppEnv>;

/** Hono's language middleware would sort by weight, and so change the language of some answers. */
export const languageOf = (c: Context): Language => pickLanguage(c.req.header("accept-language")?.split(",", 20) ?? []);

export const originOf = (c: Context): string => new URL(c.req.url).origin;

export const refuseRequest = (c: Context, cause: Phrase, count = 0): never =>
  refuse("invalid_request", { cause: speaker(languageOf(c))(cause, { count }) });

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
  const issue = schema.safeParse(input, language === "fr" ? FRENCH : {}).error!.issues[0]!;
  const { path } = issue;
  // zod would quote the pattern.
  const message = issue.code === "invalid_format" && issue.format === "regex" ? "pattern" : issue.message;
  const text = Object.hasOwn(REQUEST_CAUSES, message)
    ? speaker(language)(REQUEST_CAUSES[message as keyof typeof REQUEST_CAUSES])
    : message;
  return refuse("invalid_request", { cause: `${path.length ? `${path.join(".")}: ` : ""}${text}`.slice(0, 200) });
}
