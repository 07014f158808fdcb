import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type Budget, type Contract, MAX_BODY_BYTES, splitRoute } from "../../api/contract.ts";
import { RETRY_HEADERS } from "../../api/fields.ts";
import { ID_PATTERN } from "../../game/id.ts";
import { sameSecret } from "../../game/seats.ts";
import { KEY_PREFIX, refuseKey } from "../owner.ts";
import { refuse } from "../problem.ts";
import { withinBudget } from "./budgets.ts";
import { type AppEnv, type Context, parseJson, validate } from "./request.ts";

type Middleware = MiddlewareHandler<AppEnv>;

const limitBody = (maxSize: number): Middleware =>
  bodyLimit({ maxSize, onError: () => refuse("too_large", { count: maxSize }) });

/** Even a body that goes unused is read, so that the connection can serve the next request. */
const readBody: Middleware = async (c, next) => {
  c.set("bytes", await c.req.raw.bytes());
  await next();
};

const requireId: Middleware = (c, next) => (ID_PATTERN.test(c.req.param("id") ?? "") ? next() : refuse("not_found"));

const bearerOf = (c: Context): string | undefined =>
  /^bearer +(\S{1,200})$/i.exec(c.req.header("authorization") ?? "")?.[1];

/** Only its room or its player knows whether a token is good. */
const requireToken =
  (auth: Contract["auth"]): Middleware =>
  (c, next) => {
    c.set("token", bearerOf(c) ?? (auth === "player" ? refuseKey() : refuse("unauthorized")));
    return next();
  };

const takeKey: Middleware = (c, next) => {
  const token = bearerOf(c);
  if (token?.startsWith(KEY_PREFIX)) c.set("token", token);
  return next();
};

const validateRequest =
  ({ params, retryKey, body, query }: Contract): Middleware =>
  (c, next) => {
    c.set("params", { id: c.req.param("id"), ...(params && validate(c, params, c.req.param())) });
    if (retryKey) {
      const key = c.req.header("idempotency-key");
      validate(c, RETRY_HEADERS[retryKey], { "Idempotency-Key": key });
      c.set("retryKey", key?.toLowerCase());
    }
    if (body) c.set("body", validate(c, body, parseJson(c, c.get("bytes"))));
    if (query) {
      // A form leaves an unset field empty.
      const given = Object.entries(c.req.query()).filter(([, value]) => value !== "");
      c.set("query", validate(c, query, Object.fromEntries(given)));
    }
    return next();
  };

/** A day's quota of rows read is this many for each of its requests, so a page no longer needs no ration. */
const SHORT_PAGE = 50;

function budgetOf(c: Context, { auth, budget }: Contract): Budget | undefined {
  if (auth === "operator") return undefined;
  if (budget === "list" && (c.get("query") as { limit: number }).limit <= SHORT_PAGE) return "read";
  return budget ?? (["GET", "HEAD"].includes(c.req.method) ? "read" : "play");
}

const isOperator = (c: Context): boolean =>
  !!c.env.OPERATOR_TOKEN && sameSecret(c.env.OPERATOR_TOKEN, c.get("token") ?? "");

/** What stands around a route's handler, since only its answer shows whether a token was good. */
export function guarded<Value>(c: Context, contract: Contract, handle: () => Value | Promise<Value>): Promise<Value> {
  if (contract.weight) c.set("weight", contract.weight);
  return withinBudget(c, budgetOf(c, contract), () =>
    contract.auth === "operator" && !isOperator(c) ? refuse("unauthorized") : handle(),
  );
}

/** What stands before a route's handler. A malformed request spends no budget. */
export function middlewareFor(route: string, contract: Contract): Middleware[] {
  const { method, path } = splitRoute(route);
  const { auth, takesKey, raw } = contract;
  return [
    ...(method === "GET" ? [] : [limitBody(raw?.limit ?? MAX_BODY_BYTES), readBody]),
    ...(path.includes("{id}") ? [requireId] : []),
    ...(auth ? [requireToken(auth)] : []),
    ...(takesKey ? [takeKey] : []),
    validateRequest(contract),
  ];
}
