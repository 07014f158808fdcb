// What every route uses of every quota, at the limits. The list comes from the contracts, so none can be forgotten.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { type Contract, splitRoute } from "../../src/api/contract.ts";
import { ROUTES } from "../../src/api/routes/index.ts";
import { HOUR } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { type FullSite, fillSite } from "./at-the-limits.ts";
import { fillArchive } from "./cpu-requests.ts";
import { call } from "./load.ts";
import { divided, readMeter, startReceiver } from "./metering.ts";
import { FREE_QUOTAS, type Usage } from "./usage.ts";

/** Past this, a route would spend the day's rows read before the day's requests. */
const MAX_ROWS_READ = FREE_QUOTAS.objectRowsRead / FREE_QUOTAS.workerRequests;

const PAGES = {
  "GET /g/{id}": { name: "gamePage", summary: "A game's page", answers: {} },
  "GET /embed/{id}": { name: "framePage", summary: "A game's frame", answers: {} },
};

type Cost = Usage & { status: number };

async function send({ miniflare, origin }: Server, site: FullSite, route: string, contract: Contract): Promise<number> {
  const { method, path } = splitRoute(route);
  const sample = site.samples[contract.name] ?? {};
  const { id = site.id, token = site.tokens[contract.auth ?? ""], query = "", body = contract.body && {} } = sample;
  const filled = path
    .replace("{id}", id)
    .replace("{offer}", site.offer)
    .replace("{answer}", "accept")
    .replace("{part}", "rooms");
  const response = await miniflare.dispatchFetch(`${origin}${filled}?${query}`, {
    method,
    redirect: "manual",
    headers: {
      origin,
      "idempotency-key": randomUUID(),
      "cache-control": "no-cache",
      ...(token && { authorization: `Bearer ${token}` }),
      ...(101 in contract.answers && { upgrade: "websocket" }),
    },
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  response.webSocket?.accept();
  response.webSocket?.close();
  const text = await response.text();
  assert.ok(response.status !== 400 && response.status < 500, `${route} needs a sample in at-the-limits.ts: ${text}`);
  return response.status;
}

/** Each request meets the same state, and objects that have just woken. What it sets off at once is counted with it. */
export async function costOfRoutes(server: Server): Promise<object> {
  const { origin, miniflare } = server;
  const receiver = await startReceiver(500);
  try {
    const site = await fillSite(origin, receiver.url);
    await fillArchive(await miniflare.getD1Database("DB", "gounki"), site.finishedGame);
    // By then the retries are hours apart, and none falls into a count.
    await readMeter(server, 4 * HOUR);
    await call("POST", `${origin}/api/meter/keep`);
    const costs: Record<string, Cost> = {};
    const longReads: Record<string, object> = {};
    const unrationed: string[] = [];
    for (const [route, contract] of Object.entries<Contract>({ ...ROUTES, ...PAGES })) {
      await call("POST", `${origin}/api/meter/rewind`);
      await readMeter(server);
      const status = await send(server, site, route, contract);
      const cost = { status, ...divided(await readMeter(server), 1) };
      costs[contract.name] = cost;
      console.error(route, Object.values(cost).join(" "));
      const { objectRowsRead, d1RowsRead } = cost;
      if (Math.max(objectRowsRead, d1RowsRead) <= MAX_ROWS_READ) continue;
      const budget = contract.budget ?? (route.startsWith("GET") ? "read" : "play");
      const ration = contract.auth === "operator" ? "operator" : budget;
      longReads[contract.name] = { objectRowsRead, d1RowsRead, ration };
      if (ration === "read") unrationed.push(route);
    }
    assert.ok(costs.getGame!.objectRowsRead > 0, "The meter misses what a room reads");
    assert.deepEqual(unrationed, [], `These read more than ${MAX_ROWS_READ} rows, and have no daily allowance`);
    return { routes: costs, longReads };
  } finally {
    receiver.close();
  }
}
