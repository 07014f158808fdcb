// One request for every route. The list comes from the contracts, so none can be forgotten.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { fetch } from "miniflare";
import { type Contract, splitRoute } from "../../src/api/contract.ts";
import { ROUTES } from "../../src/api/routes/index.ts";
import type { FullSite } from "./at-the-limits.ts";

export const uncontracted = (name: string): Contract => ({ name, summary: name, answers: {} });

export const EVERY_ROUTE: [route: string, contract: Contract][] = [
  ...Object.entries<Contract>(ROUTES),
  ["GET /api/archive/export", { ...ROUTES["GET /api/archive/export"], name: "exportLongGames" }],
  ["GET /api/me/games", { ...ROUTES["GET /api/me/games"], name: "listShortPage" }],
  ["GET /g/{id}", uncontracted("gamePage")],
  ["GET /embed/{id}", uncontracted("framePage")],
  ["GET /c/{id}", uncontracted("challengePage")],
  ["GET /t/{id}", uncontracted("tournamentPage")],
  ["POST /api/incoming-mail", uncontracted("mailedReply")],
];

/** It fails if the request is refused, since a refusal would cost less. */
export async function send(origin: string, site: FullSite, route: string, contract: Contract): Promise<void> {
  const { method, path } = splitRoute(route);
  const sample = site.samples[contract.name] ?? {};
  const { id = site.id, token = site.tokens[contract.auth ?? ""], query = "", body = contract.body && {} } = sample;
  const filled = `${path}?${query}`
    .replace("{id}", id)
    .replace("{offer}", site.offer)
    .replace("{entrant}", sample.entrant ?? site.entrant)
    .replace("{code}", site.code)
    .replace("{voter}", randomUUID())
    .replace("{answer}", "accept")
    .replace("{part}", "rooms")
    .replace("{backup}/{chunk}", "1/0")
    .replace("{origin}", origin);
  const response = await fetch(origin + filled, {
    method,
    redirect: "manual",
    headers: {
      origin,
      cookie: `gounki_key=${site.tokens.player}`,
      "idempotency-key": randomUUID(),
      "cache-control": "no-cache",
      // Cloudflare compresses outside the Worker.
      "accept-encoding": "identity",
      ...(token && { authorization: `Bearer ${token}` }),
      ...(101 in contract.answers && { upgrade: "websocket" }),
    },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  response.webSocket?.accept();
  response.webSocket?.close();
  const text = await response.text();
  assert.ok(response.status < 400, `${route} needs a sample in at-the-limits.ts: ${text}`);
}
