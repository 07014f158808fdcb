// The CPU time of each route as the very first request of an isolate, from Linux's own count.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { readBindings, type Server } from "../../src/local/server.ts";
import { percentile, round } from "../statistics.ts";
import { type FullSite, rewind, VARIABLES } from "./at-the-limits.ts";
import { EVERY_ROUTE, send, uncontracted } from "./every-route.ts";
import { readMeter } from "./metering.ts";

const FREE_CPU = 10;
const SAMPLES = 5;
const ROUTES_A_PROCESS = 12;

const REFERENCES: typeof EVERY_ROUTE = [0, 4].map((calls) => [
  `GET /relay-only/${calls}`,
  uncontracted(`relayOnly${calls}`),
]);

const childProcesses = (): string[] =>
  readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");

/** Milliseconds for which a process's first thread, which runs workerd's JavaScript, has been on a core. */
async function threadTime(pid: string): Promise<number> {
  // The count is brought up to date when the thread rests.
  await sleep(20);
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

/** A process of its own with so many new isolates of the Worker, whose bindings lead to `server`. */
async function startIsolates(server: Server, script: string, count: number): Promise<Miniflare> {
  const { compatibilityDate, compatibilityFlags } = readBindings();
  const workers = Array.from({ length: count }, (_, index) => ({
    name: String(index),
    modules: true,
    script,
    compatibilityDate,
    compatibilityFlags,
    cacheAPI: false,
    serviceBindings: { SITE: { external: { address: new URL(server.origin).host, http: {} } } },
    bindings: { ...VARIABLES, LOCAL_ONLY: "true", MAIL_FROM: "play@gounki.localhost", SMTP_URL: "smtp://127.0.0.1" },
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
  }));
  const options = { workers, host: "127.0.0.1", port: 0, cf: false, handleStructuredLogs: () => undefined };
  const miniflare = new Miniflare(convertV4MiniflareOptions(options));
  await miniflare.ready;
  return miniflare;
}

/** The count leaves out the objects, which have 30 s of their own, and D1. It holds the relay that leads to them. */
export async function cpuOfRoutes(server: Server, site: FullSite): Promise<object> {
  // All of them take ten minutes, so ROUTES=listMyGames,move chooses some.
  const chosen = EVERY_ROUTE.filter(([, { name }]) => process.env.ROUTES?.split(",").includes(name) ?? true);
  const routes = [...REFERENCES, ...chosen];
  const script = await bundleWorker("bench/service/workers/alone.ts");
  const others = childProcesses();
  const coldMs: Record<string, { median: number; most: number }> = {};
  const starts: number[] = [];
  for (let first = 0; first < routes.length; first += ROUTES_A_PROCESS) {
    const batch = routes.slice(first, first + ROUTES_A_PROCESS);
    const count = 1 + batch.length * SAMPLES;
    const isolates = await startIsolates(server, script, count);
    try {
      const pid = childProcesses().find((child) => !others.includes(child));
      assert.ok(pid, "workerd is not running");
      starts.push((await threadTime(pid)) / count);
      let unused = 1;
      for (const [route, contract] of batch) {
        const cpuIn = async (isolate: number): Promise<number> => {
          const { origin } = await isolates.unsafeGetDirectURL(String(isolate));
          await rewind(server);
          await site.samples[contract.name]?.prepare?.();
          const before = await threadTime(pid);
          await send(origin, site, route, contract);
          // It waits until the objects have done what the request set off.
          await readMeter(server);
          return (await threadTime(pid)) - before;
        };
        // Cloudflare's isolates are new, but its processes are not.
        await cpuIn(0);
        const times: number[] = [];
        while (times.length < SAMPLES) times.push(await cpuIn(unused++));
        coldMs[contract.name] = { median: round(percentile(times, 50)), most: round(Math.max(...times)) };
        console.error(route, contract.name, times.map(round).join(" "));
      }
    } finally {
      await isolates.dispose();
    }
  }
  const over = Object.keys(coldMs).filter((name) => coldMs[name]!.median > FREE_CPU);
  return { coldMs, overFreeCpu: over, startMs: round(percentile(starts, 50)) };
}
