// What a class of 30 behind one address uses in a live event of 45 minutes at 5+3. The rate limits are on.
import assert from "node:assert/strict";
import { once } from "node:events";
import type { Game, Tournament } from "../../src/api/index.ts";
import { MINUTE, REPEAT_WAIT, SECOND } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { percentile, round } from "../statistics.ts";
import { call, randomGame } from "./load.ts";
import { divided, readMeter, sum } from "./metering.ts";
import { FREE_QUOTAS, type Reading, usageOf } from "./usage.ts";

const PUPILS = 30;
const LENGTH = 45 * MINUTE;
/** Every game gets a move this often. */
const THINKING = 5 * SECOND;

interface Pupil {
  key: string;
  entrant: string;
  /** The socket of the page that they have open: the event's while they wait, and then their game's. */
  socket: WebSocket;
  /** When they became free, by this process's clock. There is none while they play. */
  freeAt?: number;
  last?: { opponent: Pupil; endedAt: number };
}

interface Board {
  id: string;
  pupils: [white: Pupil, black: Pupil];
  moves: string[];
  ply: number;
}

async function openSocket(url: string, greeting?: object): Promise<WebSocket> {
  const socket = new WebSocket(`${url.replace("http", "ws")}/live`);
  await once(socket, "message");
  if (greeting) socket.send(JSON.stringify({ type: "auth", ...greeting }));
  return socket;
}

/** Each pupil makes the requests that their pages would. Any refusal ends the run. */
export async function costOfLesson(server: Server): Promise<object> {
  const api = `${server.origin}/api`;
  const ask = async <Answer>(method: string, url: string, body?: object, key?: string): Promise<Answer> =>
    JSON.parse(await call(method, url, body, key));
  const newKey = async (name: string): Promise<string> =>
    (await ask<{ key: string }>("POST", `${api}/players`, { name })).key;

  let { now } = await readMeter(server);
  const teacher = await newKey("Teacher");
  const endsAt = new Date(now + LENGTH).toISOString();
  const terms = { name: "Lesson", format: "rolling", quick: true, clock: { bank: 300, increment: 3 }, endsAt };
  const { id, code } = (await ask<{ tournament: Tournament }>("POST", `${api}/tournaments`, terms, teacher)).tournament;
  const url = `${api}/tournaments/${id}`;

  const pupils: Pupil[] = [];
  const boards = new Map<string, Board>();
  const [toSeat, waits]: [Board[], number[]] = [[], []];
  const projector = await openSocket(url);
  projector.onmessage = ({ data }) => {
    for (const game of (JSON.parse(data).tournament as Tournament).groups[0]?.games ?? []) {
      if (boards.has(game.id)) continue;
      const [white, black] = [game.white, game.black].map((one) => pupils.find(({ entrant }) => entrant === one)!);
      const board: Board = { id: game.id, pupils: [white!, black!], moves: randomGame(boards.size), ply: 0 };
      waits.push(performance.now() - Math.max(white!.freeAt!, black!.freeAt!));
      boards.set(game.id, board);
      toSeat.push(board);
    }
  };

  async function waitInHall(key: string): Promise<Pick<Pupil, "socket" | "freeAt">> {
    const freeAt = performance.now();
    await call("GET", url, undefined, key);
    return { freeAt, socket: await openSocket(url, { token: key }) };
  }
  const watched = new Map<Board, WebSocket>();
  async function sitDown(board: Board): Promise<void> {
    const game = `${api}/games/${board.id}`;
    watched.set(board, await openSocket(game));
    for (const pupil of board.pupils) {
      pupil.socket.close();
      await call("GET", `${server.origin}/g/${board.id}`);
      await call("GET", `${api}/me/games`, undefined, pupil.key);
      Object.assign(pupil, { freeAt: undefined, socket: await openSocket(game, { token: pupil.key }) });
    }
  }
  async function playMove(board: Board): Promise<void> {
    const { id, ply, moves, pupils: sides } = board;
    const move = { move: moves[ply], ply };
    const { result } = await ask<Game>("POST", `${api}/games/${id}/moves`, move, sides[board.ply++ % 2]!.key);
    if (!result) return;
    watched.get(board)!.close();
    watched.delete(board);
    for (const [side, pupil] of sides.entries()) {
      pupil.socket.close();
      pupil.last = { opponent: sides[1 - side]!, endedAt: now };
      pupil.freeAt = performance.now();
      Object.assign(pupil, await waitInHall(pupil.key));
    }
  }

  while (pupils.length < PUPILS) {
    await call("GET", `${api}/codes/${code}`);
    await call("GET", `${server.origin}/t/${id}`);
    const key = await newKey(`Pupil ${pupils.length + 1}`);
    const { entrant } = await ask<{ entrant: { id: string } }>("POST", `${url}/entrants`, {}, key);
    pupils.push({ key, entrant: entrant.id, ...(await waitInHall(key)) });
  }
  for (const pupil of pupils) pupil.freeAt = performance.now();
  await call("POST", `${url}/start`, {}, teacher);

  const readings: Reading[] = [];
  const waiting = (): Pupil[] => pupils.filter(({ freeAt }) => freeAt !== undefined);
  const fits = (one: Pupil, other: Pupil): boolean =>
    one !== other && (one.last?.opponent !== other || now - one.last.endedAt > REPEAT_WAIT.quick + THINKING);
  do {
    readings.push(await readMeter(server));
    await Promise.all(toSeat.splice(0).map(sitDown));
    const isPairing = now + THINKING < Date.parse(endsAt);
    const leftOut = waiting().filter((one) => isPairing && waiting().some((other) => fits(one, other)));
    assert.equal(leftOut.length, 0, "Pupils who could have been paired are waiting");
    // A page's pings are stamped by the real clock, which this run outpaces.
    for (const pupil of waiting()) {
      pupil.socket.send(JSON.stringify({ type: "auth", token: pupil.key }));
      pupil.freeAt = performance.now();
    }
    readings.push(await readMeter(server, THINKING));
    now = readings.at(-1)!.now;
    await Promise.all([...watched.keys()].map(playMove));
  } while (watched.size + toSeat.length > 0 || now < Date.parse(endsAt));
  readings.push(await readMeter(server, MINUTE));

  const { status, groups } = await ask<Tournament>("GET", url);
  assert.deepEqual([status, groups[0]!.games.filter((game) => game.void)], ["finished", []]);
  for (const { socket } of [...pupils, { socket: projector }]) socket.close();
  const used = divided(sum(readings), 1);
  return {
    games: boards.size,
    moves: [...boards.values()].reduce((total, { ply }) => total + ply, 0),
    used,
    shareOfFreeDay: usageOf((quota) => round(used[quota] / FREE_QUOTAS[quota])),
    pairingMs: { p50: round(percentile(waits, 50)), most: round(Math.max(...waits)) },
  };
}
