import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildProduct } from "../../scripts/build/product.ts";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { fail } from "../../scripts/run.ts";
import { type Server, type ServerOptions, startServer } from "../../src/local/server.ts";
import { openMailbox } from "../mailbox.ts";
import { round } from "../statistics.ts";
import { type FullSite, fillSite, VARIABLES } from "./at-the-limits.ts";
import { archiveRowsRead, costOfComputer, costOfGame, costOfList, roomReadsOfFinished } from "./costs.ts";
import { cpuOfRoutes } from "./cpu.ts";
import { costOfCrowd } from "./crowd.ts";
import { costOfHistory } from "./history.ts";
import { broadcastTime, lateOverEarly } from "./latencies.ts";
import { costOfLesson } from "./lesson.ts";
import { randomGame, type Throughput } from "./load.ts";
import { startReceiver } from "./metering.ts";
import { startBoardgameIo } from "./rival.ts";
import { costOfRoutes } from "./routes.ts";
import { compare, gounki, startFloor } from "./throughput.ts";
import { costOfTournament, growthOfSeason, timeOfRatings } from "./tournament.ts";
import { costOfVisits } from "./visits.ts";

const GAMES = 32;
const PLIES = 60;

const whole = Array.from({ length: 20 * GAMES }, (_, seed) => randomGame(seed));
const games = whole
  .filter((moves) => moves.length > PLIES)
  .slice(0, GAMES)
  .map((moves) => moves.slice(0, PLIES));
const typical = whole.toSorted((a, b) => Math.abs(a.length - PLIES) - Math.abs(b.length - PLIES))[0]!;

const folder = mkdtempSync(join(tmpdir(), "gounki-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

async function step<Value>(name: string, work: Promise<Value>): Promise<Value> {
  console.error(name, JSON.stringify(await work));
  return work;
}

type Work = (server: Server) => Promise<object>;

type Options = Partial<Pick<ServerOptions, "variables" | "rateLimits">>;

async function serving(script: string | undefined, work: Work, options?: Options): Promise<object> {
  const dataDir = mkdtempSync(join(folder, "data-"));
  const server = await startServer({
    port: 0,
    dataDir,
    rateLimits: false,
    script,
    onLog: () => undefined,
    ...options,
  });
  return work(server).finally(() => server.miniflare.dispose());
}

const metered = async (work: Work, options?: Options): Promise<object> =>
  serving(await bundleWorker("bench/service/workers/metered.ts"), work, options);

async function atTheLimits(work: (server: Server, site: FullSite) => Promise<object>): Promise<object> {
  const [mailbox, receiver] = [await openMailbox(), await startReceiver(500)];
  const filled: Work = async (server) => work(server, await fillSite(server, typical, mailbox, receiver.url));
  return metered(filled, { variables: { ...VARIABLES, SMTP_URL: mailbox.url } }).finally(() => {
    mailbox.close();
    receiver.close();
  });
}

const speed = (withRival: boolean): Promise<object> =>
  serving(undefined, async (server) => {
    const systems = {
      gounki: gounki(server, false),
      floor: await startFloor(join(folder, "floor")),
      gounkiWithSockets: gounki(server, true),
      ...(withRival && { flatFile: await startBoardgameIo(join(folder, "rival")), inMemory: await startBoardgameIo() }),
    };
    const { flatFile, inMemory, ...ours } = await step("moves", compare(systems, games));
    const over = ({ movesPerSecond }: Throughput): number => round(ours.gounki!.movesPerSecond / movesPerSecond);
    return {
      floorRatio: over(ours.floor!),
      ...ours,
      ...(flatFile && { boardgameIoRatio: over(flatFile), boardgameIo: { flatFile, inMemory } }),
      ply900Ratio: await step("ply 900 over ply 10", lateOverEarly(server)),
      spectators1000Ms: await step("1,000 spectators", broadcastTime(server, 1000, typical.slice(0, 5))),
    };
  });

const cpu = (): Promise<object> => atTheLimits(cpuOfRoutes);

const routes = (): Promise<object> => atTheLimits(costOfRoutes);

const costs = (): Promise<object> =>
  metered(async (server) => ({
    plain: await step("no player or channel", costOfGame(server, typical, "plain")),
    withWebhooks: await step("webhooks", costOfGame(server, typical, "webhooks")),
    withPlayers: await step("players", costOfGame(server, typical, "players")),
    withPlayersAndPush: await step("players with push", costOfGame(server, typical, "playersWithPush")),
    computer: await step("the computer", costOfComputer(server)),
    list: {
      20: await step("a list of 20", costOfList(server, 20)),
      200: await step("a list of 200", costOfList(server, 200)),
    },
    roomReadsPer100Finished: await roomReadsOfFinished(server, 100),
    archiveRows: { 1000: await archiveRowsRead(server, 1000), 100000: await archiveRowsRead(server, 100_000) },
  }));

const visits = async (): Promise<object> => ({
  holding: {
    15: await step(
      "a browser with 15 games",
      metered((server) => costOfVisits(server, typical, 15)),
    ),
    50: await step(
      "a browser with 50 games",
      metered((server) => costOfVisits(server, typical, 50)),
    ),
  },
});

const history = async (): Promise<object> => ({
  finished: {
    200: await step(
      "200 finished games",
      metered((server) => costOfHistory(server, 200)),
    ),
    20000: await step(
      "20,000 finished games",
      metered((server) => costOfHistory(server, 20_000)),
    ),
  },
});

const tournament = async (): Promise<object> => ({
  tournament: await metered(costOfTournament),
  season: await serving(undefined, growthOfSeason),
  ratings: await timeOfRatings(),
});

const lesson = async (): Promise<object> => ({ lesson: await metered(costOfLesson, { rateLimits: true }) });

const crowd = async (): Promise<object> => ({ crowd: await metered(costOfCrowd) });

/** Runs the parts named. With none it runs them all, and the rival too. */
export async function benchmark(names: string[]): Promise<object> {
  const parts = new Map(
    Object.entries({
      speed: () => speed(names.length === 0),
      cpu,
      costs,
      routes,
      visits,
      history,
      tournament,
      lesson,
      crowd,
    }),
  );
  const all = [...parts.keys()];
  const chosen = (names.length > 0 ? names : all).map(
    (name) => parts.get(name) ?? fail(`There is no part "${name}". The parts are: ${all.join(", ")}.`),
  );
  await buildProduct();
  const report = {};
  for (const part of chosen) Object.assign(report, await part());
  return report;
}
