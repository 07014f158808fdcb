import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Server } from "../../src/local/server.ts";
import { round } from "../statistics.ts";
import { call } from "./load.ts";
import { FREE_QUOTAS, QUOTAS, type Quota, type Reading, type Usage, usageOf } from "./usage.ts";

/** What was used since the last reading, and in the `skip` milliseconds that pass now. */
export const readMeter = async ({ origin }: Server, skip = 0): Promise<Reading> =>
  JSON.parse(await call("GET", `${origin}/api/meter?skip=${skip}`));

export const sum = (usages: Usage[]): Usage =>
  usageOf((quota) => usages.reduce((total, usage) => total + usage[quota], 0));

export const divided = (usage: Usage, by: number): Usage => usageOf((quota) => round(usage[quota] / by));

/** How many moves at this cost fit in a day of the Free plan, and the quota that runs out first. */
export function freeMoves(perMove: Usage): { movesADay: number; limit: Quota } {
  const fits = usageOf((quota) => Math.floor(FREE_QUOTAS[quota] / perMove[quota]));
  const limit = QUOTAS.toSorted((a, b) => fits[a] - fits[b])[0]!;
  return { movesADay: fits[limit], limit };
}

export interface Receiver {
  url: string;
  received: number;
  close(): void;
}

/** Answers webhooks and pushes with this status. */
export async function startReceiver(status = 200): Promise<Receiver> {
  const server = createServer((request, response) => {
    receiver.received++;
    request.resume().on("end", () => response.writeHead(status).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const receiver = { url, received: 0, close: () => server.close().closeAllConnections() };
  return receiver;
}

export async function subscribeToPush({ origin }: Server, key: string, { url }: Receiver): Promise<void> {
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await call("PUT", `${origin}/api/me/push`, { endpoint: `${url}/${keys.auth}`, keys }, key);
}
