import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { type Budget, type Contract, MAX_BODY_BYTES, splitRoute } from "../../api/contract.ts";
import { RETRY_HEADERS } from "../../api/fields.ts";
import { ID_PATTERN } from "../../game/id.ts";
import { sameSecret } from "../../game/seats.ts";
import { KEY_PREFIX, refuseKey } from "../owner.ts";
import { refuse, refuseUntil } from "../problem.ts";
import { type AppEnv, type Context, networkOf, parseJson, validate } from "./request.ts";

type Middleware = MiddlewareHandler<AppEnv>;

const limitBody = (maxSize: number): Middleware =>
  bodyLimit({ maxSize, onError: () => refuse("too_large", { count: maxSize }) });

/** Even a body that goes unused is read, so that the connection can serve the next request. */
const readBody: Middleware = async (c, next) => {
  c.set("bytes", await c.req.raw.bytes());
  await next();
};

const idOf = (c: Context): string | undefined => c.req.param("id")?.replace(/\.(png|svg)$/, "");

const requireId: Middleware = (c, next) => (ID_PATTERN.test(idOf(c) ?? "") ? next() : refuse("not_found"));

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

const requireOperator: Middleware = (c, next) =>
  c.env.OPERATOR_TOKEN && sameSecret(c.env.OPERATOR_TOKEN, c.get("token") ?? "") ? next() : refuse("unauthorized");

const validateRequest =
  ({ params, retryKey, body, query }: Contract): Middleware =>
  (c, next) => {
    c.set("params", { id: idOf(c), ...(params && validate(c, params, c.req.param())) });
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

const spend =
  (budget: Budget): Middleware =>
  async (c, next) => {
    const key = `${budget} ${networkOf(c.req.header("cf-connecting-ip") ?? "")}`;
    if ((await c.env.LIMITER?.limit({ key }))?.success === false) refuseUntil(60);
    await next();
  };

/** What stands before a route's handler. A malformed request spends no budget, but a guess at a secret does. */
export function middlewareFor(route: string, contract: Contract): Middleware[] {
  const { method, path } = splitRoute(route);
  const { auth, takesKey, budget, raw } = contract;
  return [
    ...(method === "GET" ? [] : [limitBody(raw?.limit ?? MAX_BODY_BYTES), readBody]),
    ...(path.includes("{id}") ? [requireId] : []),
    ...(auth ? [requireToken(auth)] : []),
    ...(takesKey ? [takeKey] : []),
    validateRequest(contract),
    ...(budget ? [spend(budget)] : []),
    ...(auth === "operator" ? [requireOperator] : []),
  ];
}
