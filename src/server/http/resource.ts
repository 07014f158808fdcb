import { Hono } from "hono";
import { getPath } from "hono/utils/url";
import type * as z from "zod";
import { type Contract, splitRoute } from "../../api/contract.ts";
import type { Json } from "../../api/json.ts";
import type { ParamsOf, Route, Routes } from "../../api/routes/index.ts";
import { handOver } from "./hand-over.ts";
import { guarded, middlewareFor } from "./middleware.ts";
import type { AppEnv, Context } from "./request.ts";

/** A request that has passed its contract. */
export interface Input<R extends Route> {
  params: ParamsOf<R>;
  token: Routes[R] extends { auth: string } ? string : string | undefined;
  query: Routes[R] extends { query: infer Schema } ? z.output<Schema> : undefined;
  body: Routes[R] extends { body: infer Schema } ? z.output<Schema> : undefined;
  bytes: Routes[R] extends { raw: object } ? Uint8Array : unknown;
  retryKey: Routes[R] extends { retryKey: "required" } ? string : string | undefined;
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
const withExtensionApart = (path: string): string => path.replace(/^(\/g\/[^/]+)(\.(?:png|svg))$/, "$1/$2");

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
    for (const middleware of middlewareFor(route, contract)) app.on(method, honoPath(path), middleware);
    // The middleware has checked the input against the contract that the handler's type comes from.
    const answer = async (c: Context): Promise<Response> =>
      contract.heavy && c.env.HEAVY_WORK
        ? handOver(c, c.env.HEAVY_WORK, contract.name)
        : toResponse(contract, await handle(c, c.var as never));
    app.on(method, honoPath(path), (c) => guarded(c, contract, () => answer(c)));
  }
  return app;
}
