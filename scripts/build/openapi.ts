import { readFileSync } from "node:fs";
import { OpenAPIRegistry, OpenApiGeneratorV31, type RouteConfig } from "@asteasolutions/zod-to-openapi";
import * as z from "zod";
import { AUTH_SCHEMES, type Contract, idempotencyRule, splitRoute } from "../../src/api/contract.ts";
import { Delivery } from "../../src/api/delivery.ts";
import { IDEMPOTENCY_HEADERS, SeatQuery } from "../../src/api/fields.ts";
import { ProblemBody } from "../../src/api/problem.ts";
import { ROUTES_BY_TAG } from "../../src/api/routes/index.ts";
import { ID_PATTERN } from "../../src/game/id.ts";
import { STATUS } from "../../src/server/problem.ts";
import { inEnglish } from "../../src/text/languages.ts";
import type { ProblemCode } from "../../src/text/problems.ts";
import { emit } from "./output.ts";

const MEANINGS: Record<string, string> = {
  101: "A WebSocket",
  200: "Done",
  201: "Created",
  202: "Waiting for confirmation",
  303: "The page to open",
  304: "Unchanged",
};

function problemsOf(route: string, { problems = [], auth, takesKey }: Contract): Set<ProblemCode> {
  const codes = new Set<ProblemCode>(["invalid_request", ...problems]);
  if (route.includes("{id}")) codes.add("not_found");
  if (/\/(games|g)\/\{id\}/.test(route)) codes.add("removed");
  if (auth || takesKey) codes.add("unauthorized");
  if (!route.startsWith("GET")) codes.add("too_large");
  return codes.add("rate_limited").add("internal").add("unavailable").add("restoring");
}

function describeAnswers(route: string, contract: Contract): RouteConfig["responses"] {
  const responses: RouteConfig["responses"] = {};
  for (const [status, answer] of Object.entries(contract.answers)) {
    const content =
      typeof answer === "string" ? { [answer]: {} } : answer && { "application/json": { schema: answer } };
    responses[status] = { description: MEANINGS[status]!, ...(content && { content }) };
  }
  for (const [status, group] of Map.groupBy(problemsOf(route, contract), (code) => STATUS[code])) {
    responses[status] = {
      description: group.map((code) => `\`${code}\`: ${inEnglish(`problems.${code}`)}`).join("\n\n"),
      content: { "application/problem+json": { schema: ProblemBody } },
    };
  }
  return responses;
}

function describeRoute(route: string, contract: Contract): RouteConfig {
  const { method, path } = splitRoute(route);
  const { name, summary, auth, body, raw, query, params } = contract;
  const idempotencyKey = idempotencyRule(route, contract);
  const content = raw ? { [raw.type]: {} } : body && { "application/json": { schema: body } };
  return {
    method: method.toLowerCase() as RouteConfig["method"],
    path,
    operationId: name,
    summary,
    security: auth === "seat" ? [{ seat: [] }, { player: [] }] : auth ? [{ [auth]: [] }] : [],
    request: {
      params: z.object({ ...(path.includes("{id}") && { id: z.string().regex(ID_PATTERN) }), ...params?.shape }),
      query: auth === "seat" ? SeatQuery.extend(query?.shape ?? {}) : query,
      headers: idempotencyKey && IDEMPOTENCY_HEADERS[idempotencyKey],
      body: content && { content },
    },
    responses: describeAnswers(route, contract),
  };
}

function buildDocument(): object {
  const registry = new OpenAPIRegistry();
  for (const [tag, routes] of Object.entries<Record<string, Contract>>(ROUTES_BY_TAG)) {
    for (const [route, contract] of Object.entries(routes))
      registry.registerPath({ ...describeRoute(route, contract), tags: [tag] });
  }
  for (const scheme of AUTH_SCHEMES) {
    registry.registerComponent("securitySchemes", scheme, { type: "http", scheme: "bearer" });
  }
  registry.registerWebhook({
    method: "post",
    path: "delivery",
    tags: ["Notifications"],
    summary: "An event of a game, signed as Standard Webhooks",
    request: { body: { content: { "application/json": { schema: Delivery } } } },
    responses: { 200: { description: "Any 2xx counts as delivered; 410 disables the webhook." } },
  });
  return new OpenApiGeneratorV31(registry.definitions).generateDocument({
    openapi: "3.1.0",
    info: {
      title: "Gounki",
      version: "1",
      description: readFileSync("src/api/introduction.md", "utf8"),
    },
    servers: [{ url: "/", description: "The site that serves this document" }],
    tags: Object.keys(ROUTES_BY_TAG).map((name) => ({ name })),
  });
}

/** Writing the document takes several times the CPU that a request may have, so it is a static file. */
export default function buildOpenApi(): void {
  emit("public/api/openapi.json", JSON.stringify(buildDocument()));
}
