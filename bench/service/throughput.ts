import { randomUUID } from "node:crypto";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { readBindings, type Server } from "../../src/local/server.ts";
import { call, type Mover, newPlayers, openTable, playAll, type Throughput } from "./load.ts";

const ROUNDS = 5;

const median = (runs: Throughput[]): Throughput =>
  runs.toSorted((a, b) => a.movesPerSecond - b.movesPerSecond)[runs.length >> 1]!;

/**
 * The product, with a player on every seat, and the floor take turns, so that a noisy neighbour slows both.
 * The first round warms them up.
 */
export async function againstFloor(
  server: Server,
  games: string[][],
  dataDir: string,
): Promise<[ours: Throughput, floor: Throughput]> {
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
  async function openLog(): Promise<Mover> {
    const url = `${origin}/${randomUUID()}`;
    await call("POST", url, {});
    return (move, ply) => call("POST", url, { move, ply });
  }
  const runs: [Throughput[], Throughput[]] = [[], []];
  for (let turn = 0; turn <= ROUNDS; turn++) {
    runs[0].push(
      await playAll(games, async () => (await openTable(server.origin, await newPlayers(server.origin))).move),
    );
    runs[1].push(await playAll(games, openLog));
  }
  await floor.dispose();
  return [median(runs[0].slice(1)), median(runs[1].slice(1))];
}
