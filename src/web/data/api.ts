/**
 * The pages' one way to the server. Every change carries an `Idempotency-Key`, so it is safe to send twice: if its
 * answer is lost it is repeated at once, and if that fails too, the player's next try at it has the same key.
 *
 * @example
 * const game = await api("POST /api/games/{id}/resign", { params: { id }, token });
 */
import type { AnswerOf, BodyOf, ParamsOf, RequestOf, Route } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { ApiError, hasCode, mayWorkLater } from "./errors.ts";
import { say } from "./language.ts";
import { endOfRest } from "./resting.ts";
import { noteServerTime } from "./server-time.ts";
import { load, save } from "./storage.ts";
import type { Attempt } from "./stored-shapes.ts";

/** What any request may say, beyond its contract. */
interface Occasion {
  /** What the page showed. The same change, asked for after the page has moved on, is a new one. */
  seen?: string;
  /** The seat that a player's key is to open. */
  color?: Color;
}

interface AnyRequest extends Occasion {
  params?: object;
  query?: unknown;
  body?: unknown;
  token?: string;
}

/** The answer of each is the only copy of a link, so an attempt is kept in storage, where it outlives the page. */
const LINK_ROUTES = [
  "POST /api/games",
  "POST /api/games/{id}/join",
  "POST /api/games/{id}/seat/token",
  "POST /api/challenges",
  "POST /api/challenges/{id}/accept",
  "POST /api/me/find",
  "POST /api/me/key",
] as const satisfies Route[];

/** A silent network gives no error, so only time tells. A route that may wait for another server has longer. */
const timeoutOf = (route: Route): number => (/mail|webhook|push/.test(route) ? 20 : 8) * SECOND;

/** What a repeat is given beyond the time that is left. */
const REPEAT_TIMEOUT = 2 * SECOND;

function pathOf(route: Route, params: object = {}): string {
  const values = new Map(Object.entries(params));
  return route.replace(/^\w+ /, "").replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values.get(name)));
}

function searchOf(query: unknown): string {
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  const search = String(new URLSearchParams(given));
  return search && `?${search}`;
}

function unreachable(): never {
  throw new ApiError({ code: "unreachable" });
}

async function refusalIn(response: Response): Promise<ApiError> {
  const restsUntil = await endOfRest(response).catch(unreachable);
  return new ApiError(restsUntil ? { code: "unreachable", restsUntil } : await response.json().catch(unreachable));
}

async function send(route: Route, request: AnyRequest, timeout: number, idempotencyKey?: string): Promise<unknown> {
  const { params, query, body, token, color } = request;
  const response = await fetch(pathOf(route, params) + searchOf({ color, ...(query as object) }), {
    method: route.split(" ")[0],
    headers: {
      "accept-language": say.lang,
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
    },
    body: JSON.stringify(body),
    cache: "no-cache",
    // These are saved as the page is left.
    keepalive: /(explored|note|progress)$/.test(route),
    signal: AbortSignal.timeout(timeout),
  }).catch(unreachable);
  noteServerTime(Date.parse(response.headers.get("date") ?? ""));
  if (!response.ok) throw await refusalIn(response);
  return response.json().catch(unreachable);
}

type AttemptName = `attempt.${string}`;

const attemptName = (route: Route, params?: object): AttemptName =>
  `attempt.${pathOf(route, params).replace("/api", "")}`;

/** The attempts that last only as long as the page. */
const attempts = new Map<AttemptName, Attempt | undefined>();

/** With no `seen`, a page cannot know that another device has undone a setting, which the old key would not set again. */
const isBlindSetting = (route: Route, { seen }: AnyRequest): boolean =>
  !seen && !route.startsWith("POST") && route !== "DELETE /api/me";

async function change(route: Route, request: AnyRequest): Promise<unknown> {
  const { params, query, body, seen } = request;
  const name = attemptName(route, params);
  const isStored = (LINK_ROUTES as readonly Route[]).includes(route);
  const keep = (attempt?: Attempt): unknown => (isStored ? save(name, attempt) : attempts.set(name, attempt));
  const occasion = isStored ? undefined : JSON.stringify([route, query, request.color, seen]);
  const last = isStored ? load(name) : attempts.get(name);
  const isSame = last && last.occasion === occasion && JSON.stringify(last.body) === JSON.stringify(body);
  const key = isSame ? last.key : crypto.randomUUID();
  const deadline = Date.now() + timeoutOf(route);

  function repeat(error: unknown): Promise<unknown> {
    if (!hasCode(error, "unreachable")) throw error;
    return send(route, request, Math.max(deadline - Date.now(), 0) + REPEAT_TIMEOUT, key);
  }

  keep({ key, body, occasion });
  try {
    const answer = await send(route, request, timeoutOf(route), key).catch(repeat);
    keep(undefined);
    return answer;
  } catch (error) {
    if (!mayWorkLater(error) || isBlindSetting(route, request)) keep(undefined);
    throw error;
  }
}

/** Calls a route of the API, whose contract gives the types of the request and of the answer. */
export const api = <R extends Route>(route: R, request: RequestOf<R> & Occasion): Promise<AnswerOf<R>> =>
  (route.startsWith("GET") ? send(route, request, timeoutOf(route)) : change(route, request)) as Promise<AnswerOf<R>>;

/** A request for a link that has had no answer. Sending its body again gets the link that it may have made. */
export const unanswered = <R extends (typeof LINK_ROUTES)[number]>(
  route: R,
  params: ParamsOf<R>,
): { body: BodyOf<R> } | undefined => load(attemptName(route, params)) as { body: BodyOf<R> } | undefined;

const EXPORT_TIMEOUT = 30 * SECOND;

/** Reads one page of an export, and the address of the next. */
export async function readRecords(address: string, token?: string): Promise<{ text: string; next?: string }> {
  const headers = { "accept-language": say.lang, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(address, { headers, signal: AbortSignal.timeout(EXPORT_TIMEOUT) }).catch(unreachable);
  if (!response.ok) throw await refusalIn(response);
  // The link names the site's public address, which may not be the one that this page came from.
  const next = /^<https?:\/\/[^/]+(.*)>/.exec(response.headers.get("link") ?? "")?.[1];
  return { text: await response.text().catch(unreachable), next };
}
