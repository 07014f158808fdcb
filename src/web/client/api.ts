import type { AnswerOf, ParamsOf, ProblemBody, RequestOf, Route, RouteWith } from "../../api/index.ts";
import { SITE } from "../../text/site.ts";
import { lang, say } from "./language.ts";
import { load, save } from "./storage.ts";
import type { Attempt } from "./stored-shapes.ts";

/** The server's refusal, whose message is already in the reader's language; `unreachable` if there was no answer. */
export class ApiError extends Error {
  readonly code: string;
  /** The request that got no answer. */
  readonly unanswered: SentRequest | undefined;

  constructor(code: string, detail: string, unanswered?: SentRequest) {
    super(detail);
    this.code = code;
    this.unanswered = unanswered;
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.code);

interface AnyRequest {
  params?: object;
  query?: unknown;
  body?: unknown;
  token?: string;
}

export interface SentRequest extends AnyRequest {
  route: Route;
}

/** A silent network gives no error, so only time tells. A route that may wait for another server has longer. */
const timeoutOf = (route: Route): number => (/mail|webhook|push/.test(route) ? 20_000 : 8000);

function pathOf(route: Route, params: object = {}): string {
  const values = new Map(Object.entries(params));
  return route.replace(/^\w+ /, "").replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values.get(name)));
}

function searchOf(query: unknown): string {
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  const search = String(new URLSearchParams(given));
  return search && `?${search}`;
}

async function send<R extends Route>(
  route: R,
  { params, query, body, token }: AnyRequest,
  key?: string,
): Promise<AnswerOf<R>> {
  const headers = {
    "accept-language": lang,
    ...(body !== undefined && { "content-type": "application/json" }),
    ...(token && { authorization: `Bearer ${token}` }),
    ...(key && { "idempotency-key": key }),
  };
  const unreachable = (): never => {
    throw new ApiError("unreachable", say(SITE.unreachable), { route, params, body });
  };
  const request = {
    method: route.split(" ")[0],
    headers,
    body: JSON.stringify(body),
    cache: "no-cache",
    // Explored lines are saved as the page is left.
    keepalive: route.endsWith("/explored"),
    signal: AbortSignal.timeout(timeoutOf(route)),
  } as const;
  const response = await fetch(pathOf(route, params) + searchOf(query), request).catch(unreachable);
  if (response.ok) return response.json().catch(unreachable);
  const { code, detail }: ProblemBody = await response.json().catch(unreachable);
  throw new ApiError(code, detail);
}

/** Calls a route of the API, whose contract gives the types of the request and of the answer. */
export const api: <R extends Route>(route: R, request: RequestOf<R>, retryKey?: string) => Promise<AnswerOf<R>> = send;

const SECOND_LOOK = 2000;

/** Throws `error` again, unless its request got no answer and `wasDone` soon finds that it was carried out. */
export async function unlessDone(error: unknown, wasDone: (sent: SentRequest) => Promise<boolean>): Promise<void> {
  const sent = error instanceof ApiError && error.unanswered;
  const tooLate = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, SECOND_LOOK));
  if (!sent || !(await Promise.race([wasDone(sent).catch(() => false), tooLate()]))) throw error;
}

type IdempotentRoute = RouteWith<{ retryKey: string }>;

const attemptName = (route: Route, params?: object): `attempt.${string}` =>
  `attempt.${pathOf(route, params).replace("/api", "")}`;

export const pendingAttempt = <R extends IdempotentRoute>(route: R, params: ParamsOf<R>): Attempt | undefined =>
  load(attemptName(route, params));

/**
 * A POST that mints a token. Its key and body are kept until an answer arrives, so that after a lost
 * answer, or even a reload, trying again gets the same token. Another body starts afresh, and none repeats the last.
 */
export async function postIdempotent<R extends IdempotentRoute>(
  route: R,
  request: Omit<RequestOf<R>, "body"> & Partial<RequestOf<R>>,
): Promise<AnswerOf<R>> {
  const { params, body, token }: AnyRequest = request;
  const name = attemptName(route, params);
  const pending = load(name);
  const repeats = pending && (!body || JSON.stringify(body) === JSON.stringify(pending.body));
  const attempt = repeats ? pending : { key: crypto.randomUUID(), body };
  save(name, attempt);
  try {
    const answer = await send(route, { params, token, body: attempt.body }, attempt.key);
    save(name, undefined);
    return answer;
  } catch (error) {
    if (!hasCode(error, "unreachable", "internal", "unavailable", "rate_limited")) save(name, undefined);
    throw error;
  }
}
