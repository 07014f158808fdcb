import type { Context as HonoContext } from "hono";
import type { z } from "zod";
import type { Color, Facts } from "../../engine/index.ts";
import { inEnglish, LANGUAGES } from "../../text/languages.ts";
import type { Fault, ProblemCode } from "../../text/problems.ts";
import { pickLanguage } from "../../text/say.ts";
import type { Env } from "../env.ts";
import { refuse } from "../problem.ts";

/** What has been read from a request, for its handler. */
export interface Parsed {
  params: unknown;
  token: string | undefined;
  /** The seat that `?color=` names. */
  color: Color | undefined;
  query: unknown;
  body: unknown;
  bytes: Uint8Array;
  idempotencyKey: string | undefined;
  /** It names a change that came with an Idempotency-Key, and is the same only for that very request. */
  requestId: string | undefined;
  weight: number | undefined;
  /** Why the request was refused, if that happened in `HeavyWork`. */
  refusal: ProblemCode | undefined;
}

export type AppEnv = { Bindings: Env; Variables: Parsed };
export type Context = HonoContext<AppEnv>;

/** Hono's language middleware would sort by weight, and so change the language of some answers. */
export const languageOf = (c: Context): string =>
  pickLanguage(c.req.header("accept-language")?.split(",", 20) ?? [], LANGUAGES);

export const originOf = (c: Context): string => new URL(c.req.url).origin;

export const refuseRequest = (fault: Fault, facts: Facts = {}): never => refuse("invalid_request", { ...facts, fault });

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** No body counts as `{}`, and the content type is not looked at, so that a plain `curl -d` works. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return bytes.length === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch {
    return refuseRequest("json");
  }
}

/** The longest that a refusal quotes of the request's own words. */
const LONGEST_QUOTE = 80;

const BOUNDS: Record<string, Record<"too_small" | "too_big", Fault> | undefined> = {
  string: { too_small: "tooShort", too_big: "tooLong" },
  array: { too_small: "tooFew", too_big: "tooMany" },
};

/** zod's own messages are not used, so that a translation needs no file but ours. */
function faultIn(issue: z.core.$ZodIssue): [Fault, Facts?] {
  // A schema may name its fault itself.
  if (inEnglish(`invalid.${issue.message as Fault}`)) return [issue.message as Fault];
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? ["missing"] : ["type", { type: issue.expected }];
    case "invalid_format":
      return issue.format === "regex" ? ["pattern"] : ["format", { format: issue.format }];
    case "invalid_value":
      return ["choice", { values: issue.values.join(", ") }];
    case "unrecognized_keys":
      return ["unknownFields", { fields: issue.keys.join(", ").slice(0, LONGEST_QUOTE) }];
    case "too_small":
    case "too_big": {
      const limit = Number(issue.code === "too_big" ? issue.maximum : issue.minimum);
      const counted = BOUNDS[issue.origin]?.[issue.code];
      return counted ? [counted, { count: limit }] : [issue.code === "too_big" ? "tooBig" : "tooSmall", { limit }];
    }
    default:
      return ["other"];
  }
}

export function validate<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issue = schema.safeParse(input, { reportInput: true }).error!.issues[0]!;
  const [fault, facts] = faultIn(issue);
  return refuseRequest(fault, { ...facts, field: issue.path.join(".").slice(0, LONGEST_QUOTE) });
}
