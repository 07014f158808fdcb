import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { readBindings, type Server } from "../../src/local/server.ts";
import { call, type Mover, newPlayers, openTable, playAll, type System, type Throughput } from "./load.ts";

const ROUNDS = 5;

/** workerd closes an object 10 s after its last request. Closing one round's games must not be timed as the next one's moves. */
const AT_REST = 14_000;

const median = (runs: Throughput[]): Throughput =>
  runs.toSorted((a, b) => a.movesPerSecond - b.movesPerSecond)[runs.length >> 1]!;

/** The product, with a player on every seat. `withSockets`, both seats listen, as two open pages would. */
export function gounki({ origin }: Server, withSockets: boolean): System {
  const sockets: WebSocket[] = [];
  async function open(): Promise<Mover> {
    const table = await openTable(origin, await newPlayers(origin));
    for (const token of withSockets ? table.tokens : []) {
      const socket = new WebSocket(`${table.url.replace("http", "ws")}/live`);
      sockets.push(socket);
      await once(socket, "message");
      socket.send(JSON.stringify({ type: "auth", token }));
      await once(socket, "message");
    }
    return table.move;
  }
  function close(): void {
    for (const socket of sockets) socket.close();
  }
  return { open, close };
}

export async function startFloor(dataDir: string): Promise<System> {
  const floor = new Miniflare(
    convertV4MiniflareOptions({
      modules: true,
      script: await bundleWorker("bench/service/workers/floor.ts"),
      compatibilityDate: readBindings().compatibilityDate,
      durableObjects: { LOGS: { className: "Log", useSQLite: true } },
      resourcePersistencePath: dataDir,
      host: "127.0.0.1",
      port: 0,
      cf: false,
    }),
  );
  const { origin } = await floor.ready;
  async function open(): Promise<Mover> {
    const url = `${origin}/${randomUUID()}`;
    await call("POST", url, {});
    return (move, ply) => call("POST", url, { move, ply });
  }
  return { open, close: () => floor.dispose() };
}

/**
 * Every system plays all the games once to warm up, and then once a round. The order is reversed each round, so that
 * neither a noisy neighbour nor a place in the line favours one. Each gets its median round, and is then closed.
 */
export async function compare(systems: Record<string, System>, games: string[][]): Promise<Record<string, Throughput>> {
  const entrants = Object.entries(systems).map(([name, system]) => ({ name, system, runs: [] as Throughput[] }));
  try {
    for (let round = 0; round <= ROUNDS; round++) {
      for (const { system, runs } of round % 2 ? entrants.toReversed() : entrants) {
        await sleep(AT_REST);
        const run = await playAll(games, system.open);
        if (round > 0) runs.push(run);
      }
    }
  } finally {
    for (const { system } of entrants) await system.close();
  }
  return Object.fromEntries(entrants.map(({ name, runs }) => [name, median(runs)]));
}
