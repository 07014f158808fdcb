import { Agent, request } from "node:http";
import type { Created, Joined, PlayerLink } from "../../src/api/index.ts";
import { pick, seededRandom } from "../../src/computer/random.ts";
import { formatMove, legalMoves, parsePosition, play, START } from "../../src/engine/index.ts";
import { referee } from "../../src/engine/rules.ts";
import { percentile, round, timed } from "../statistics.ts";

const agent = new Agent({ keepAlive: true });

/** Lighter than fetch, which matters when the load shares its cores with the server. */
export function call(
  method: string,
  url: string,
  body?: object | string,
  token = "",
  more: Record<string, string> = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const headers = { ...(token && { authorization: `Bearer ${token}` }), "content-type": "application/json", ...more };
    const outgoing = request(url, { method, agent, headers }, (response) => {
      let text = "";
      response.on("data", (chunk) => (text += chunk));
      response.on("end", () => (response.statusCode! < 300 ? resolve(text) : reject(new Error(text))));
    });
    outgoing.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

/** A whole game of random legal moves. */
export function randomGame(seed: number): string[] {
  const random = seededRandom(seed);
  let position = parsePosition(START);
  const judge = referee(position);
  const written: string[] = [];
  for (;;) {
    const move = pick(legalMoves(position), random);
    written.push(formatMove(position, move));
    position = play(position, move);
    if (judge(move, position)) return written;
  }
}

export type Mover = (move: string, ply: number) => Promise<unknown>;

/** Something whose speed is measured. `open` begins a game on it. */
export interface System {
  open(): Promise<Mover>;
  close(): unknown;
}

export interface Table {
  id: string;
  url: string;
  tokens: string[];
  move: Mover;
}

/** The keys of two new players. */
export const newPlayers = (origin: string): Promise<string[]> =>
  Promise.all(
    ["Ada", "Ben"].map(async (name) => {
      const { key }: PlayerLink = JSON.parse(await call("POST", `${origin}/api/players`, { name }));
      return key;
    }),
  );

/** A game with both seats taken, by the players whose `keys` are given, at three days a move or with no clock. */
export async function openTable(origin: string, keys: string[] = [], hasClock = true): Promise<Table> {
  const terms = { color: "white", clock: hasClock ? { perMove: 259_200 } : null };
  const { game, seat, invite }: Created = JSON.parse(await call("POST", `${origin}/api/games`, terms, keys[0]));
  const url = `${origin}/api/games/${game.id}`;
  const joined: Joined = JSON.parse(await call("POST", `${url}/join`, { invite: invite!.token }, keys[1]));
  const tokens = [seat.token, joined.seat.token];
  return {
    id: game.id,
    url,
    tokens,
    move: (move, ply) => call("POST", `${url}/moves`, { move, ply }, tokens[ply % 2]),
  };
}

export interface Throughput {
  movesPerSecond: number;
  p50: number;
  p99: number;
}

/** Plays all the games at once, each move as soon as the one before is answered. Opening a game is not timed. */
export async function playAll(games: string[][], open: () => Promise<Mover>): Promise<Throughput> {
  const movers = await Promise.all(games.map(open));
  const times: number[] = [];
  const elapsed = await timed(() =>
    Promise.all(
      games.map(async (moves, index) => {
        for (const [ply, move] of moves.entries()) times.push(await timed(() => movers[index]!(move, ply)));
      }),
    ),
  );
  return {
    movesPerSecond: Math.round((times.length / elapsed) * 1000),
    p50: round(percentile(times, 50)),
    p99: round(percentile(times, 99)),
  };
}
