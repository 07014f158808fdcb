import type * as z from "zod";
import type { ProblemCode } from "../text/problems.ts";

export const MAX_BODY_BYTES = 16 * 1024;

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

/** Whose bearer token a route takes. A seat's routes also take its player's key. */
export const AUTH_SCHEMES = ["seat", "player", "operator"] as const;

/** Routes that share a rate limit are counted together, by the caller's network. */
export type RateGroup =
  | "read"
  | "list"
  | "history"
  | "play"
  | "send"
  | "explore"
  | "create"
  | "computer"
  | "vote"
  | "join"
  | "challenge"
  | "link"
  | "invite"
  | "replay";

/** A day's quota of rows read is this many for each of its requests, so a page this short needs no allowance. */
export const SHORT_PAGE = 50;

/** What a route takes and answers. The server, the pages' client and the OpenAPI document all follow from it. */
export interface Contract {
  /** OpenAPI's `operationId`. */
  name: string;
  summary: string;
  auth?: (typeof AUTH_SCHEMES)[number];
  /** A player's key is welcome but not needed. Any other bearer token is ignored. */
  takesKey?: true;
  /** It is `read` for a GET and `play` otherwise, by default, and may depend on the query. The operator has no limit. */
  rateLimit?: RateGroup | ((query: never) => RateGroup);
  /** How many requests it counts as in the day's allowance, if more than one. */
  weight?: number;
  /** It may take more CPU than a Worker has on the Free plan, so an object serves it. */
  heavy?: true;
  /** The path's parameters other than `{id}`, which needs no schema. */
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** A body may have `MAX_BODY_BYTES`, unless this says otherwise. */
  maxBytes?: number;
  /** A body that is not JSON. */
  raw?: { type: string; limit: number };
  /** How it takes an `Idempotency-Key`. One that stands for a secret or an id must be a UUID; `any` need not be. */
  idempotencyKey?: "optional" | "required" | "any";
  /** Each status has a schema for JSON, a media type, or null for no body. */
  answers: Record<number, z.ZodType | string | null>;
  /** The problems that it has beyond those that follow from the rest of the contract. */
  problems?: readonly ProblemCode[];
}

/** The keys are a method and a path, as in "POST /api/games/{id}/moves". */
export type Contracts = Record<`${(typeof METHODS)[number]} /${string}`, Contract>;

export function splitRoute(route: string): { method: string; path: string } {
  const [method = "", path = ""] = route.split(" ");
  return { method, path };
}

/** A change by a seat or a player takes any key, unless its contract says otherwise. */
export function idempotencyRule(route: string, { auth, idempotencyKey }: Contract): Contract["idempotencyKey"] {
  const isOwnChange = !route.startsWith("GET") && (auth === "seat" || auth === "player");
  return idempotencyKey ?? (isOwnChange ? "any" : undefined);
}
