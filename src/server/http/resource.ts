// Serves a table of contracts: checks each request against its contract, counts it, and calls its typed handler.

import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getPath } from "hono/utils/url";
import type * as z from "zod";
import { type Contract, idempotencyRule, MAX_BODY_BYTES, type RateGroup, splitRoute } from "../../api/contract.ts";
import { IDEMPOTENCY_HEADERS, SeatQuery } from "../../api/fields.ts";
import type { ProblemBody } from "../../api/index.ts";
import type { Json } from "../../api/json.ts";
import type { ParamsOf, Route, Routes } from "../../api/routes/index.ts";
import type { Color } from "../../engine/index.ts";
import { ID_PATTERN } from "../../game/id.ts";
import { sameSecret } from "../../game/seats.ts";
import type { ProblemCode } from "../../text/problems.ts";
import { requireOpenSite } from "../closed.ts";
import type { Env } from "../env.ts";
import { nameAt, withRetries } from "../objects/rpc.ts";
import type { SeatAccess } from "../objects/shapes.ts";
import { isKey, refuseKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest } from "../secrets.ts";
import { archivedGame, isNotFound } from "./game-cache.ts";
import { weigh, withinRateLimit } from "./rate-limits.ts";
import { type AppEnv, type Context, parseJson, validate } from "./request.ts";

/** Even a body that goes unused is read, so that the connection can serve the next request. */
async function readBody(c: Context, maxSize: number): Promise<void> {
  const onError = (): never => refuse("too_large", { count: maxSize });
  const length = c.req.header("content-length");
  // Hono's limit opens the body as a stream, which is slow, and only a body of unknown length needs that.
  if (length === undefined) await bodyLimit({ maxSize, onError })(c, async () => undefined);
  else if (Number(length) > maxSize) onError();
  c.set("bytes", await c.req.raw.bytes());
}

const bearerOf = (c: Context): string | undefined =>
  /^bearer +(\S{1,200})$/i.exec(c.req.header("authorization") ?? "")?.[1];

/** Only its room or its player knows whether a token is good. */
function readToken(c: Context, { auth, takesKey }: Contract): void {
  const token = bearerOf(c);
  if (auth) c.set("token", token ?? (auth === "player" ? refuseKey() : refuse("unauthorized")));
  else if (takesKey && token && isKey(token)) c.set("token", token);
}

const REQUEST_ID_LENGTH = 16;

/** The id covers the whole request, so a client that sends one key with everything loses nothing by it. */
function nameRequest(c: Context): void {
  const key = c.req.header("idempotency-key");
  if (!key) return;
  const whole = [key, c.get("token"), c.req.method, c.req.url, c.get("body")];
  c.set("requestId", digest(JSON.stringify(whole)).slice(0, REQUEST_ID_LENGTH));
}

function validateRequest(c: Context, { auth, params, idempotencyKey, body, query }: Contract): void {
  c.set("params", { id: c.req.param("id"), ...(params && validate(params, c.req.param())) });
  if (idempotencyKey) {
    const key = c.req.header("idempotency-key");
    validate(IDEMPOTENCY_HEADERS[idempotencyKey], { "Idempotency-Key": key });
    c.set("idempotencyKey", key?.toLowerCase());
  }
  if (auth === "seat" && c.req.query("color")) c.set("color", validate(SeatQuery, c.req.query()).color);
  if (body) c.set("body", validate(body, parseJson(c.get("bytes"))));
  if (query) {
    // A form leaves an unset field empty.
    const given = Object.entries(c.req.query()).filter(([, value]) => value !== "");
    c.set("query", validate(query, Object.fromEntries(given)));
  }
}

function rateGroupOf(c: Context, { auth, rateLimit }: Contract): RateGroup | undefined {
  if (auth === "operator") return undefined;
  if (typeof rateLimit === "function") return rateLimit(c.get("query") as never);
  return rateLimit ?? (["GET", "HEAD"].includes(c.req.method) ? "read" : "play");
}

const isOperator = (c: Context): boolean =>
  !!c.env.OPERATOR_TOKEN && sameSecret(c.env.OPERATOR_TOKEN, c.get("token") ?? "");

/** A room that was erased knows no game. If the archive has it, what has gone is only the seat. */
async function refuseErasedSeat(c: Context, error: unknown): Promise<never> {
  if (!isNotFound(error)) throw error;
  await archivedGame(c, c.req.param("id")!);
  return refuse("unauthorized");
}

/** What stands around a route's handler, since only its answer shows whether a token was good. */
function guarded(c: Context, contract: Contract, handle: () => Promise<Response>): Promise<Response> {
  if (contract.weight) c.set("weight", contract.weight);
  return withinRateLimit(c, rateGroupOf(c, contract), () => {
    if (contract.auth === "operator" && !isOperator(c)) refuse("unauthorized");
    return contract.auth === "seat" ? handle().catch((error) => refuseErasedSeat(c, error)) : handle();
  });
}

/** Rooms and players know by themselves whether the site is closed, and a diagram needs nothing of it. */
const NEEDS_NO_CHECK = /^\/(api\/(games|players)|g\/|board\.)/;

/** Gives the function that reads and checks a route's requests. It comes first, so a malformed request is not counted. */
function readerFor(route: string, contract: Contract): (c: Context) => Promise<void> {
  const { method, path } = splitRoute(route);
  const maxBytes = contract.raw?.limit ?? contract.maxBytes ?? MAX_BODY_BYTES;
  const hasId = path.includes("{id}");
  const needsOpenSite = contract.auth !== "operator" && contract.auth !== "player" && !NEEDS_NO_CHECK.test(path);
  const takesAnyKey = idempotencyRule(route, contract) === "any";
  return async (c) => {
    if (method !== "GET") await readBody(c, maxBytes);
    if (hasId && !ID_PATTERN.test(c.req.param("id") ?? "")) refuse("not_found");
    readToken(c, contract);
    if (needsOpenSite) await requireOpenSite(c.env.DB);
    validateRequest(c, contract);
    if (takesAnyKey) nameRequest(c);
  };
}

/** Each route has so many objects of its own, so that a long request holds up few others. */
const HEAVY_OBJECTS = 4;

/** By this header the object tells the Worker, which keeps the count, what a request weighed. */
const WEIGHT = "gounki-weight";

/** Has `HeavyWork` answer a request. */
async function delegate(c: Context, objects: NonNullable<Env["HEAVY_WORK"]>, route: string): Promise<Response> {
  const { url, method, headers } = c.req.raw;
  const request = { method, headers: [...headers], body: c.get("bytes") };
  const name = nameAt(c.env, `${route} ${Math.floor(Math.random() * HEAVY_OBJECTS)}`);
  const stub = (): DurableObjectStub => objects.getByName(name, { locationHint: c.env.LOCATION });
  const answer = await withRetries(() => stub().fetch(url, request), { retry: method === "GET" });
  if (answer.status >= 400 && answer.body)
    c.set("refusal", (await answer.clone().json<ProblemBody>()).code as ProblemCode);
  if (answer.headers.has(WEIGHT)) weigh(c, Number(answer.headers.get(WEIGHT)));
  // The headers of a fetched answer cannot be changed.
  const response = new Response(answer.body, answer);
  response.headers.delete(WEIGHT);
  return response;
}

/** The part of a request that names a seat. */
export interface SeatInput {
  params: { id: string };
  token: string;
  color?: Color;
  requestId?: string;
}

export const accessOf = ({ token, color }: SeatInput): SeatAccess => ({ secret: token, color });

/** A request that has passed its contract. */
export interface Input<R extends Route> {
  params: ParamsOf<R>;
  token: Routes[R] extends { auth: string } ? string : string | undefined;
  query: Routes[R] extends { query: infer Schema } ? z.output<Schema> : undefined;
  body: Routes[R] extends { body: infer Schema } ? z.output<Schema> : undefined;
  bytes: Routes[R] extends { raw: object } ? Uint8Array : unknown;
  idempotencyKey: Routes[R] extends { idempotencyKey: "required" } ? string : string | undefined;
  requestId: string | undefined;
  color?: Color;
}

type Content<Described> = Described extends z.ZodType
  ? { body: z.output<Described> | Json<z.output<Described>> }
  : Described extends string
    ? { body: string | ArrayBuffer }
    : { body?: never; webSocket?: WebSocket };

type OneOf<Answers> = {
  [Status in keyof Answers]: { status: Status; headers?: Record<string, string> } & Content<Answers[Status]>;
}[keyof Answers];

/** One of the statuses in a route's contract, with the body that goes with it. */
export type Answer<R extends Route> = OneOf<Routes[R]["answers"]>;

export type Handler<R extends Route> = (c: Context, input: Input<R>) => Answer<R> | Promise<Answer<R>>;

interface AnyAnswer {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
  webSocket?: WebSocket;
}

type AnyHandler = (c: Context, input: never) => AnyAnswer | Promise<AnyAnswer>;

function toResponse({ answers }: Contract, { status, headers, body, webSocket }: AnyAnswer): Response {
  const described = answers[status];
  if (!described) return new Response(null, { status, headers, webSocket });
  const type = typeof described === "string" ? described : "application/json";
  const content = typeof body === "string" || body instanceof ArrayBuffer ? body : JSON.stringify(body);
  const charset = type.startsWith("text/") ? "; charset=utf-8" : "";
  return new Response(content, { status, headers: { ...headers, "content-type": type + charset } });
}

/** Hono cannot split a segment, so the extension of `/g/{id}.png` becomes one of its own, in routes and requests alike. */
const withExtensionApart = (path: string): string => path.replace(/^(\/g\/[^/]+)(\.(?:png|svg|atom))$/, "$1/$2");

const honoPath = (path: string): string => withExtensionApart(path.replace(/\{(\w+)\}/g, ":$1"));

export const routedPath = (request: Request): string => withExtensionApart(getPath(request));

/** The sub-app for a table of contracts, each of which must have its handler. */
export function resource<Served extends Route>(
  contracts: Record<Served, Contract>,
  handlers: { [R in NoInfer<Served>]: Handler<R> },
): Hono<AppEnv> {
  const app = new Hono<AppEnv>();
  for (const route in contracts) {
    const { method, path } = splitRoute(route);
    const contract = contracts[route];
    const handle = handlers[route] as AnyHandler;
    const read = readerFor(route, contract);
    async function answer(c: Context): Promise<Response> {
      const { heavy } = contract;
      if (heavy && c.env.HEAVY_WORK) return delegate(c, c.env.HEAVY_WORK, contract.name);
      // `read` has checked the input against the contract that the handler's type comes from.
      const response = toResponse(contract, await handle(c, c.var as never));
      if (heavy && c.get("weight")) response.headers.set(WEIGHT, String(c.get("weight")));
      return response;
    }
    app.on(method, honoPath(path), async (c) => {
      await read(c);
      return guarded(c, contract, () => answer(c));
    });
  }
  return app;
}
