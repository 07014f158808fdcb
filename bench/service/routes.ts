// What every route uses of every quota, at the limits.
import assert from "node:assert/strict";
import type { Server } from "../../src/local/server.ts";
import { type FullSite, rewind } from "./at-the-limits.ts";
import { EVERY_ROUTE, send } from "./every-route.ts";
import { divided, readMeter } from "./metering.ts";
import { FREE_QUOTAS, type Usage } from "./usage.ts";

/** Past this, a route would spend the day's rows read before the day's requests. */
const MAX_ROWS_READ = FREE_QUOTAS.objectRowsRead / FREE_QUOTAS.workerRequests;

/** Each request meets the same state, and objects that have just woken. What it sets off at once is counted with it. */
export async function costOfRoutes(server: Server, site: FullSite): Promise<object> {
  const costs: Record<string, Usage> = {};
  const longReads: Record<string, object> = {};
  const unrationed: string[] = [];
  for (const [route, contract] of EVERY_ROUTE) {
    await rewind(server);
    await site.samples[contract.name]?.prepare?.().then(() => readMeter(server));
    await send(server.origin, site, route, contract);
    const cost = divided(await readMeter(server), 1);
    costs[contract.name] = cost;
    console.error(route, Object.values(cost).join(" "));
    const { objectRowsRead, d1RowsRead } = cost;
    if (Math.max(objectRowsRead, d1RowsRead) <= MAX_ROWS_READ) continue;
    const group =
      (typeof contract.rateLimit === "function" ? "list" : contract.rateLimit) ??
      (route.startsWith("GET") ? "read" : "play");
    const ration = contract.auth === "operator" ? "operator" : group;
    longReads[contract.name] = { objectRowsRead, d1RowsRead, ration };
    if (ration === "read") unrationed.push(route);
  }
  assert.ok(costs.getGame!.objectRowsRead > 0, "The meter misses what a room reads");
  assert.deepEqual(unrationed, [], `These read more than ${MAX_ROWS_READ} rows, and have no daily allowance`);
  return { routes: costs, longReads };
}
