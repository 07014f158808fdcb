import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { buildProduct } from "../../scripts/build/product.ts";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { readBindings, type Server, startServer } from "../../src/local/server.ts";
import { round } from "../statistics.ts";
import { archiveRowsRead, costOfGame, roomReadsOfFinished } from "./costs.ts";
import { broadcastTime, lateOverEarly, pngTimes } from "./latencies.ts";
import { call, type Mover, openTable, playAll, randomGame, type Throughput } from "./load.ts";
import { playOnBoardgameIo } from "./rival.ts";

const GAMES = 32;
const PLIES = 60;
const ROUNDS = 5;

const median = (runs: Throughput[]): Throughput =>
  runs.toSorted((a, b) => a.movesPerSecond - b.movesPerSecond)[runs.length >> 1]!;

/** The product and the floor take turns, so that a noisy neighbour slows both. The first round warms them up. */
async function againstFloor(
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
    runs[0].push(await playAll(games, async () => (await openTable(server.origin)).move));
    runs[1].push(await playAll(games, openLog));
  }
  await floor.dispose();
  return [median(runs[0].slice(1)), median(runs[1].slice(1))];
}

export async function benchmark(): Promise<object> {
  await buildProduct();
  const folder = mkdtempSync(join(tmpdir(), "gounki-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const serve = (name: string, script?: string): Promise<Server> =>
    startServer({ port: 0, dataDir: join(folder, name), rateLimits: false, script, onLog: () => undefined });
  const step = async <Value>(name: string, work: Promise<Value>): Promise<Value> => {
    console.error(name, JSON.stringify(await work));
    return work;
  };

  const whole = Array.from({ length: 20 * GAMES }, (_, seed) => randomGame(seed));
  const games = whole
    .filter((moves) => moves.length > PLIES)
    .slice(0, GAMES)
    .map((moves) => moves.slice(0, PLIES));
  const typical = whole.toSorted((a, b) => Math.abs(a.length - PLIES) - Math.abs(b.length - PLIES))[0]!;

  const server = await serve("product");
  const pngMs = await step("PNG", pngTimes(server));
  const [gounki, floor] = await step("gounki, floor", againstFloor(server, games, join(folder, "floor")));
  const flatFile = await step("boardgame.io, FlatFile", playOnBoardgameIo(games, join(folder, "rival")));
  const inMemory = await step("boardgame.io, in memory", playOnBoardgameIo(games));
  const ply900Ratio = await step("ply 900 over ply 10", lateOverEarly(server));
  const spectators1000Ms = await step("1,000 spectators", broadcastTime(server, 1000, typical.slice(0, 5)));
  await server.miniflare.dispose();

  const metered = await serve("metered", await bundleWorker("bench/service/workers/metered.ts"));
  const plain = await costOfGame(metered, typical, false);
  const withWebhooks = await costOfGame(metered, typical, true);
  const roomReadsPer100Finished = await roomReadsOfFinished(metered, 100);
  const archiveRows = { 1000: await archiveRowsRead(metered, 1000), 100000: await archiveRowsRead(metered, 100_000) };
  await metered.miniflare.dispose();

  return {
    floorRatio: round(gounki.movesPerSecond / floor.movesPerSecond),
    boardgameIoRatio: round(gounki.movesPerSecond / flatFile.movesPerSecond),
    ...plain,
    gounki,
    floor,
    boardgameIo: { flatFile, inMemory },
    withWebhooks,
    ply900Ratio,
    spectators1000Ms,
    pngMs,
    roomReadsPer100Finished,
    archiveRows,
  };
}
