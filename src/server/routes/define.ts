import { type OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import { ID_PATTERN } from "../../game/id.ts";
import { PROBLEMS, type ProblemCode } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { refuse, STATUS } from "../problem.ts";
import { type Budget, bearerToken, type Context, parseJson, readBytes, spend, validate } from "./request.ts";
import { Problem } from "./schemas.ts";

export type App = OpenAPIHono<{ Bindings: Env }>;

export const MAX_BODY_BYTES = 16 * 1024;

/** What a route answers: a schema for JSON, a media type, or nothing. */
type Answer = z.ZodType | string | null;
type Fields<Value> = z.ZodObject & z.ZodType<Value>;

export interface Spec<Body, Query> {
  method: "get" | "post" | "put" | "delete";
  /** In OpenAPI's form, with `{id}` for a game. */
  path: string;
  name: string;
  summary: string;
  auth?: "seat" | "operator";
  budget?: Budget;
  body?: z.ZodType<Body>;
  /** A body that is not JSON. */
  raw?: { type: string; limit: number };
  query?: Fields<Query>;
  /** The values of path parameters other than `id`. */
  params?: Record<string, z.ZodType>;
  retryKey?: "optional" | "required";
  answers: Record<number, Answer>;
  problems?: ProblemCode[];
}

export interface Input<Body, Query> {
  id: string;
  token: string;
  body: Body;
  bytes: Uint8Array;
  query: Query;
  retryKey: string | undefined;
}

const RetryKey = z.uuidv4().meta({ description: "A random UUID, kept secret. It works for 24 hours." });
const RETRY_HEADERS = {
  optional: z.object({ "Idempotency-Key": RetryKey.optional() }),
  required: z.object({ "Idempotency-Key": RetryKey }),
};

const MEANINGS: Record<string, string> = {
  101: "A WebSocket",
  200: "Done",
  201: "Created",
  202: "Waiting for confirmation",
  303: "The page to open",
  304: "Unchanged",
};

function documentAnswers({
  answers,
  problems = [],
  path,
  auth,
  budget,
  method,
}: Spec<unknown, unknown>): RouteConfig["responses"] {
  const responses: RouteConfig["responses"] = {};
  for (const [status, answer] of Object.entries(answers)) {
    const content =
      typeof answer === "string" ? { [answer]: {} } : answer && { "application/json": { schema: answer } };
    responses[status] = { description: MEANINGS[status]!, ...(content && { content }) };
  }
  const codes = new Set<ProblemCode>(["invalid_request", ...problems]);
  if (path.includes("{id}")) codes.add("not_found").add("removed");
  if (auth) codes.add("unauthorized");
  if (budget) codes.add("rate_limited");
  if (method !== "get") codes.add("too_large");
  for (const [status, group] of Map.groupBy(codes, (code) => STATUS[code])) {
    responses[status] = {
      description: group.map((code) => `\`${code}\`: ${PROBLEMS[code][0].replace(/\{\w+\}/g, "…")}`).join("\n\n"),
      content: { "application/problem+json": { schema: Problem } },
    };
  }
  return responses;
}

function document(app: App, spec: Spec<unknown, unknown>): void {
  const { method, path, name, summary, auth, body, raw, query, params, retryKey } = spec;
  const content = raw ? { [raw.type]: {} } : body && { "application/json": { schema: body } };
  app.openAPIRegistry.registerPath({
    method,
    path,
    operationId: name,
    summary,
    security: auth ? [{ [auth]: [] }] : [],
    request: {
      params: z.object({ ...(path.includes("{id}") && { id: z.string().regex(ID_PATTERN) }), ...params }),
      query,
      headers: retryKey && RETRY_HEADERS[retryKey],
      body: content && { content },
    },
    responses: documentAnswers(spec),
  });
}

/** `/g/{id}.png` becomes a pattern that takes the extension with the id, since Hono cannot split a segment. */
const honoPath = (path: string): string =>
  path.replace(/\{(\w+)\}(?:\.(\w+))?/g, (_, name, extension) =>
    extension ? `:${name}{[^/]+\\.${extension}}` : `:${name}`,
  );

/** Serves a route and documents it from the one description, so that the two cannot drift apart. */
export function define<Body, Query>(
  app: App,
  spec: Spec<Body, Query>,
  handle: (c: Context, input: Input<Body, Query>) => Promise<Response> | Response,
): void {
  document(app, spec);
  const hasId = spec.path.includes("{id}");
  const params = spec.params && z.object(spec.params);
  app.on(spec.method, honoPath(spec.path), async (c) => {
    const bytes = spec.method === "get" ? new Uint8Array() : await readBytes(c, spec.raw?.limit ?? MAX_BODY_BYTES);
    const id = hasId ? c.req.param("id")!.replace(/\.(png|svg)$/, "") : "";
    if (hasId && !ID_PATTERN.test(id)) refuse("not_found");
    const token = spec.auth ? bearerToken(c) : "";
    if (params) validate(c, params, c.req.param());
    const key = spec.retryKey && c.req.header("idempotency-key");
    if (spec.retryKey) validate(c, RETRY_HEADERS[spec.retryKey], { "Idempotency-Key": key });
    const body = (spec.body && validate(c, spec.body, parseJson(c, bytes))) as Body;
    // A form leaves an unset field empty.
    const given = spec.query && Object.entries(c.req.query()).filter(([, value]) => value !== "");
    const query = (given && validate(c, spec.query!, Object.fromEntries(given))) as Query;
    if (spec.budget) await spend(c, spec.budget);
    return handle(c, { id, token, body, bytes, query, retryKey: key?.toLowerCase() });
  });
}
