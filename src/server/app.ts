import { Hono } from "hono";
import { cors } from "hono/cors";
import { RegExpRouter } from "hono/router/reg-exp-router";
import { METHODS } from "../api/contract.ts";
import type { ProblemBody } from "../api/index.ts";
import { PLAIN_HTTP } from "../api/plain-http.ts";
import { sayIn } from "../text/languages.ts";
import { describeProblem, type Problem } from "../text/problems.ts";
import { isLocal } from "./env.ts";
import { type AppEnv, type Context, languageOf } from "./http/request.ts";
import { routedPath } from "./http/resource.ts";
import { describeError, log } from "./log.ts";
import { isUnavailable, problemOf, STATUS } from "./problem.ts";
import { archiveRoutes } from "./routes/archive.ts";
import { backupRoutes } from "./routes/backup.ts";
import { challengeRoutes } from "./routes/challenges.ts";
import { channelRoutes } from "./routes/channels.ts";
import { gameRoutes } from "./routes/games.ts";
import { keyCookieRoutes } from "./routes/key-cookie.ts";
import { mailRoutes } from "./routes/mail.ts";
import { operatorRoutes } from "./routes/operator.ts";
import { opponentRoutes } from "./routes/opponents.ts";
import { pictureRoutes } from "./routes/pictures.ts";
import { playRoutes, seatRoutes } from "./routes/play.ts";
import { playerRoutes } from "./routes/players.ts";
import { oembedRoutes, pageRoutes } from "./routes/previews.ts";
import { tournamentRoutes } from "./routes/tournaments.ts";
import { warmUp } from "./routes/warm-up.ts";

/** This serves preflights only: on other requests Hono's middleware would copy every answer to add two fixed headers. */
const preflight = cors({
  allowMethods: [...METHODS],
  allowHeaders: ["authorization", "content-type", "idempotency-key", "if-none-match", "cache-control"],
  maxAge: 86400,
});

/** Every answer gets these, unless its route sets them. Any origin may call, since only /api/restore reads a cookie, and it checks the origin itself. */
const DEFAULT_HEADERS = Object.entries({
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "etag, retry-after, link",
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
});

/** It leaves out subdomains, which may be other sites of the operator's. src/web/headers.txt says the same. */
const STRICT_TRANSPORT = "max-age=31536000";

/** The status 308 keeps a POST a POST. A browser carries the fragment over by itself. */
const redirectToHttps = (url: string): Response | undefined =>
  PLAIN_HTTP.test(url)
    ? new Response(null, { status: 308, headers: { location: url.replace("http", "https") } })
    : undefined;

function keepOnHttps(url: string, headers: Headers): void {
  if (url.startsWith("https:") && PLAIN_HTTP.test(url.replace("https", "http"))) {
    headers.set("strict-transport-security", STRICT_TRANSPORT);
  }
}

/**
 * Compressing a message costs a third as much as the move that it tells of, and on loopback it gains nothing.
 * The runtime compresses unless an extension is named, and it drops a name that it does not know.
 */
function declineCompression(c: Context, headers: Headers): void {
  if (isLocal(c.env, c.req.url)) headers.set("sec-websocket-extensions", "none");
}

function problemResponse(c: Context, problem: Problem): Response {
  const { code, facts, cause } = problem;
  const status = STATUS[code];
  const detail = describeProblem(sayIn(languageOf(c)), problem);
  const body: ProblemBody = {
    type: `urn:gounki:${code}`,
    title: code.replaceAll("_", " "),
    status,
    code,
    detail,
    facts: { ...cause?.facts, ...facts },
    cause: cause?.code,
    ...cause?.place,
  };
  const headers = {
    "content-type": "application/problem+json",
    ...(facts.seconds && { "retry-after": String(facts.seconds) }),
    ...(status === 401 && { "www-authenticate": "Bearer" }),
  };
  return new Response(JSON.stringify(body), { status, headers });
}

// The router is named, so that a route which it cannot take fails at the start, where Hono would fall back on a slower router.
export const app = new Hono<AppEnv>({ router: new RegExpRouter(), getPath: routedPath });

app.use(async (c, next) => {
  const redirect = redirectToHttps(c.req.url);
  if (redirect) c.res = redirect;
  else await next();
  const { headers, webSocket } = c.res;
  if (webSocket) return declineCompression(c, headers);
  keepOnHttps(c.req.url, headers);
  // The pages set their clocks by this. Cloudflare adds it anyway, but a local site does not.
  headers.set("date", new Date().toUTCString());
  for (const [name, value] of DEFAULT_HEADERS) if (!headers.has(name)) headers.set(name, value);
});
app.options("*", preflight);

for (const routes of [
  gameRoutes,
  playRoutes,
  seatRoutes,
  playerRoutes,
  opponentRoutes,
  keyCookieRoutes,
  challengeRoutes,
  tournamentRoutes,
  ...channelRoutes,
  mailRoutes,
  archiveRoutes,
  operatorRoutes,
  backupRoutes,
  pictureRoutes,
  pageRoutes,
  oembedRoutes,
]) {
  app.route("/", routes);
}

// Cloudflare serves this file without running the Worker. Locally, all of /api comes here.
app.get("/api/openapi.json", async (c) => {
  const file = await c.env.ASSETS.fetch(c.req.url);
  return new Response(file.body, file);
});

app.notFound(async (c) => {
  if (c.req.path.startsWith("/api/") || !c.req.header("accept")?.includes("text/html")) {
    return problemResponse(c, { code: "not_found", facts: {} });
  }
  const page = await c.env.ASSETS.fetch(new URL("/missing", c.req.url));
  return new Response(page.body, { status: 404, headers: page.headers });
});

app.onError((error, c) => {
  const problem = problemOf(error);
  if (!problem) {
    log("request_failed", { method: c.req.method, path: c.req.path.slice(0, 80), error: describeError(error) });
  }
  if (isUnavailable(error)) return problemResponse(c, { code: "unavailable", facts: { seconds: 60 } });
  return problemResponse(c, problem ?? { code: "internal", facts: {} });
});

await warmUp(app);
