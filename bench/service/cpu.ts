// The CPU time of a request, from Linux's own count, so that a busy machine does not add to it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { migrate } from "../../src/local/migrate.ts";
import { ROOT, readBindings } from "../../src/local/server.ts";
import { percentile, round } from "../statistics.ts";
import { type Isolate, ordinaryRequests } from "./cpu-requests.ts";

const WARM_RUNS = 9;

/** The first is the site, which holds the objects. The others are copies of its Worker, each a new isolate. */
function workers(copies: number): object[] {
  const { ratelimits: _limits, assets, durableObjects, ...worker } = JSON.parse(JSON.stringify(readBindings()));
  const borrowed = Object.entries<object>(durableObjects).map(([name, rest]) => [name, { ...rest, scriptName: "0" }]);
  const script = readFileSync(join(ROOT, "dist/worker.js"), "utf8");
  return Array.from({ length: 1 + copies }, (_, index) => ({
    ...worker,
    name: String(index),
    modules: true,
    script,
    durableObjects: index === 0 ? durableObjects : Object.fromEntries(borrowed),
    serviceBindings: { ASSETS: "files" },
    bindings: { LOCAL_ONLY: "true", MAIL_FROM: "play@gounki.localhost" },
    email: { send_email: [{ name: "EMAIL" }] },
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
  })).concat({
    name: "files",
    modules: true,
    compatibilityDate: worker.compatibilityDate,
    script: "export default { fetch: () => new Response(null, { status: 404 }) }",
    assets: { ...assets, directory: join(ROOT, "public") },
  });
}

/** Milliseconds for which the thread of workerd that runs JavaScript has been on a core, once it is at rest. */
async function threadTime(): Promise<number> {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim().split(" ");
  const pid = children.findLast((child) => readFileSync(`/proc/${child}/comm`, "utf8").startsWith("workerd"));
  assert.ok(pid, "workerd is not running");
  await sleep(15);
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

async function cpuOf(request: () => Promise<unknown>): Promise<number> {
  const before = await threadTime();
  await request();
  return (await threadTime()) - before;
}

/**
 * Each request as the very first of an isolate, and once it is warm. The count also holds the work of the objects and
 * of the stand-ins for D1, the cache and static files, which Cloudflare does not charge to the request.
 */
export async function cpuTimes(
  typical: string[],
  dataDir: string,
): Promise<Record<string, { cold: number; warm: number }>> {
  const requests = Object.entries(ordinaryRequests(typical));
  await migrate(dataDir, join(ROOT, "migrations"), readBindings().compatibilityDate);
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      workers: workers(requests.length),
      host: "127.0.0.1",
      port: 0,
      cf: false,
      resourcePersistencePath: dataDir,
      handleStructuredLogs: () => undefined,
      unsafeTriggerHandlers: true,
      unsafeLocalExplorer: true,
    } as Parameters<typeof convertV4MiniflareOptions>[0]),
  );
  try {
    const entry = (await miniflare.ready).origin;
    const database = await miniflare.getD1Database("DB", "0");
    const isolate = async (name: string): Promise<Isolate> => ({
      name,
      entry,
      origin: (await miniflare.unsafeGetDirectURL(name)).origin,
    });
    const site = await isolate("0");
    const times: Record<string, { cold: number; warm: number }> = {};
    for (const [index, [name, prepare]] of requests.entries()) {
      const send = await prepare(site, database);
      const warm: number[] = [];
      for (let run = 0; run < WARM_RUNS; run++) warm.push(await cpuOf(() => send(site)));
      const fresh = await isolate(String(index + 1));
      times[name] = { cold: round(await cpuOf(() => send(fresh))), warm: round(percentile(warm, 50)) };
      console.error(name, JSON.stringify(times[name]));
    }
    return times;
  } finally {
    await miniflare.dispose();
  }
}
