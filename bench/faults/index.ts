import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { buildProduct } from "../../scripts/build/product.ts";
import { bundleWorker } from "../../scripts/build/worker.ts";
import { readyOrigin } from "../../scripts/ready.ts";
import { fail } from "../../scripts/run.ts";
import type { ArchivePage, Created, Game, MyGames, PlayerView } from "../../src/api/index.ts";
import { eventually } from "../eventually.ts";
import { type Mail, openMailbox } from "../mailbox.ts";
import { randomGame } from "../service/load.ts";
import { Club } from "./club.ts";
import { checkLists } from "./lists.ts";
import { Players } from "./players.ts";
import { Race } from "./race.ts";
import { Season } from "./season.ts";

interface Delivery {
  type: string;
  data: { game: Game; move?: string };
}

/** What one receiver has had, by game and then by `webhook-id`. */
type Deliveries = Map<string, Map<string, Delivery>>;

const NEW_NAME = "Adèle";
const KILLS_A_REPORT = 50;
/**
 * One webhook serves all of a player's games in turn, and drops what passes its backlog. So no game runs further ahead
 * of it. With more, a game would wait behind the others' events for longer than `eventually` allows.
 */
const MOST_UNHEARD = 8;

const eventsIn = (deliveries: Deliveries, id: string): Delivery[] => [...(deliveries.get(id)?.values() ?? [])];

const endingIn = (deliveries: Deliveries, id: string): Game | undefined =>
  eventsIn(deliveries, id).find(({ type }) => type === "game.finished")?.data.game;

export interface Ordeal {
  kills: number;
  tables: number;
  /** How long D1 and mail fail, from the first restart on. */
  outageSeconds: number;
}

/** Plays games while the server is killed and its services fail, then checks that nothing was lost or doubled. */
export async function runOrdeal({ kills, tables, outageSeconds }: Ordeal): Promise<Record<string, number>> {
  const folder = mkdtempSync(join(tmpdir(), "gounki-faults-"));
  const scriptPath = join(folder, "worker.js");
  writeFileSync(scriptPath, await bundleWorker("bench/faults/faulty-worker.ts"));

  const outage = { from: 0, until: 0 };
  const toSeats: Deliveries = new Map();
  const toPlayer: Deliveries = new Map();
  const mailbox = await openMailbox(() => Date.now() < outage.until);
  const { mails } = mailbox;
  const receiver = createServer(async (request, response) => {
    const delivery = (await json(request).catch(() => undefined)) as Delivery | undefined;
    if (!delivery) return;
    const deliveries = request.url === "/player" ? toPlayer : toSeats;
    const ofGame = deliveries.get(delivery.data.game.id) ?? new Map<string, Delivery>();
    deliveries.set(delivery.data.game.id, ofGame.set(String(request.headers["webhook-id"]), delivery));
    response.end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;

  const players = new Players();
  const env = { ...process.env, TMPDIR: folder, NODE_COMPILE_CACHE: join(folder, "compiled") };
  const load = (): ChildProcess =>
    spawn(process.execPath, ["--disable-warning=ExperimentalWarning", "bench/faults/server.ts"], {
      env,
      detached: true,
      stdio: ["pipe", "pipe", 2],
    });
  let server!: ChildProcess;
  let next = load();
  async function start(): Promise<void> {
    // D1 comes back first, or no mail would get as far as failing by itself.
    const variables = {
      SMTP_URL: mailbox.url,
      D1_DOWN_FROM: `${outage.from}`,
      D1_DOWN_UNTIL: `${(outage.from + outage.until) / 2}`,
    };
    // Always the same port, so that a retry cannot reach some other program that took it.
    const port = players.origin ? Number(new URL(players.origin).port) : 0;
    const options = { port, dataDir: join(folder, "data"), rateLimits: false, scriptPath, variables };
    [server, next] = [next, load()];
    server.stdin!.write(JSON.stringify(options));
    players.origin = await readyOrigin(server);
  }
  async function kill(): Promise<void> {
    process.kill(-server.pid!, "SIGKILL");
    await once(server, "close");
  }

  const played = new Map<string, string[]>();
  const abandoned: string[] = [];
  const unheard = (deliveries: Deliveries): number =>
    [...played.keys()].filter((id) => !endingIn(deliveries, id)).length;
  let playing = true;
  let hasPassed = false;
  let race: Race;
  let club: Club;
  let season: Season;
  let killingSeconds = 0;
  try {
    await start();
    const email = await confirmedAddress(players, mails);
    await players.enrol(`${url}/player`);
    race = await Race.post(players);
    club = await Club.found(players);
    season = await Season.start(players);
    let seed = 0;
    const games = Array.from({ length: tables }, async () => {
      while (playing) {
        const moves = randomGame(seed++);
        const table = await players.open(url, { perMove: 3600 }, email);
        await players.play(table, moves, (ply) => ply - eventsIn(toPlayer, table.id).length < MOST_UNHEARD);
        played.set(table.id, moves);
      }
    });
    const crashes = async (): Promise<void> => {
      const began = Date.now();
      for (let round = 0; round < kills; round++) {
        // Each life acknowledges moves that it could lose, and ends at another point of its work.
        const enough = players.moves + tables;
        abandoned.push((await players.open(url, { perMove: 5 })).id);
        await eventually("moves since the restart", () => players.moves >= enough);
        await sleep((round * 61) % 150);
        await kill();
        if (round === 0) Object.assign(outage, { from: Date.now(), until: Date.now() + outageSeconds * 1000 });
        players.restart = start();
        await players.restart;
        if ((round + 1) % KILLS_A_REPORT === 0) {
          const behind = `${unheard(toSeats)} endings owed to the seats, ${unheard(toPlayer)} to the player`;
          console.error(`${round + 1} kills in ${Math.round((Date.now() - began) / 1000)} s, ${behind}`);
        }
      }
      killingSeconds = Math.round((Date.now() - began) / 1000);
      playing = false;
    };
    // A game that stops halfway has no ending to put its rows right, and a new name must outlast D1's outage too.
    const stopsHalfway = async (): Promise<void> => {
      const table = await players.open(url, { perMove: 3600 });
      await eventually("the outage", () => outage.from);
      await players.play(table, randomGame(0).slice(0, 3));
      await players.call("PATCH", "/me", { name: NEW_NAME }, players.keys[0]);
    };
    const races = async (): Promise<void> => {
      while (playing) await race.round();
    };
    const editions = async (): Promise<void> => {
      while (playing) await club.edition();
    };
    const seasonGames = async (): Promise<void> => {
      while (playing) await season.playGame();
    };
    await Promise.all([...games, crashes(), stopsHalfway(), races(), editions(), seasonGames()]);

    await checkEvents("the seats", toSeats, played, abandoned);
    await checkEvents("the player", toPlayer, played, abandoned);
    const { webhook } = await players.call<PlayerView>("GET", "/me", undefined, players.keys[1]);
    assert.equal(webhook!.dropped, 0, "The player's webhook got every event, yet counts some as dropped");
    for (const id of played.keys()) {
      await eventually(`the last mail of ${id}`, () =>
        mails.some(({ text }) => text.includes(id) && /^(You won|You lost|Draw)/.test(text)),
      );
    }
    await eventually("the archive", async () => (await archivedIds(players)).length >= played.size);
    assert.deepEqual((await archivedIds(players)).sort(), [...played.keys()].sort());
    await checkLists(players);
    await race.check();
    await club.check();
    await season.check();
    await eventually("the new name in the list", async () => {
      const { name } = await players.call<MyGames>("GET", "/me/games", undefined, players.keys[0]);
      return name === NEW_NAME;
    });
    hasPassed = true;
  } finally {
    playing = false;
    if (server.exitCode === null && server.signalCode === null) await kill();
    next.kill("SIGKILL");
    mailbox.close();
    receiver.close().closeAllConnections();
    if (hasPassed) rmSync(folder, { recursive: true, force: true });
    else console.error(`The data of this run is kept in ${folder}`);
  }
  return {
    kills,
    killingSeconds,
    games: played.size,
    moves: [...played.values()].flat().length,
    events: [...toSeats.values(), ...toPlayer.values()].reduce((sum, { size }) => sum + size, 0),
    deadlines: abandoned.length,
    placesTaken: race.games.length,
    editions: club.editions,
    seasonGames: season.games.length,
    requestsRetried: players.retries,
    mails: mails.length,
    mailsRefused: mailbox.refused,
  };
}

/** Reading a game would end it on time, so only the receiver is asked. */
async function checkEvents(
  receiver: string,
  deliveries: Deliveries,
  played: Map<string, string[]>,
  abandoned: string[],
): Promise<void> {
  const ending = (id: string): Game | undefined => endingIn(deliveries, id);
  for (const id of abandoned) {
    assert.equal((await eventually(`the deadline of ${id}`, () => ending(id))).result!.reason, "aborted");
  }
  for (const [id, moves] of played) {
    // If the ending never comes, the comparison shows which events did.
    await eventually(`the events of ${id}`, () => ending(id)).catch(() => undefined);
    assert.deepEqual(
      eventsIn(deliveries, id).map(({ type, data }) => data.move ?? type),
      ["game.joined", ...moves, "game.finished"],
      `The events of ${id}, as they reached ${receiver}`,
    );
  }
}

async function confirmedAddress(players: Players, mails: Mail[]): Promise<object> {
  const { game, seat } = await players.call<Created>("POST", "/games", {});
  await players.call("PUT", `/games/${game.id}/email`, { address: "white@example.org" }, seat.token);
  const token = await eventually("the confirmation", () => /confirm=(\w+)/.exec(mails[0]?.text ?? "")?.[1]);
  return players.call("POST", `/games/${game.id}/email/confirm`, { token });
}

async function archivedIds(players: Players, cursor = ""): Promise<string[]> {
  const { games, next } = await players.call<ArchivePage>("GET", `/archive?cursor=${cursor}`);
  return [...games.map(({ id }) => id), ...(next ? await archivedIds(players, next) : [])];
}

export async function benchmark([count = "20"]: string[]): Promise<object> {
  if (!/^[1-9]\d*$/.test(count)) fail(`The number of kills must be a whole number above 0, not "${count}".`);
  await buildProduct();
  return runOrdeal({ kills: Number(count), tables: 16, outageSeconds: 24 });
}
