// What a post costs whose thousand readers all have it open, and all vote.
import { once } from "node:events";
import type { Created, Game } from "../../src/api/index.ts";
import type { Server } from "../../src/local/server.ts";
import { eventually } from "../eventually.ts";
import { percentile, round, timed } from "../statistics.ts";
import { openBoards } from "./latencies.ts";
import { call } from "./load.ts";
import { divided, readMeter } from "./metering.ts";

const READERS = 1000;
const AT_ONCE = 20;

export async function costOfCrowd(server: Server): Promise<object> {
  const terms = { color: "black", crowd: { seconds: 3600 } };
  const { game, seat }: Created = JSON.parse(await call("POST", `${server.origin}/api/games`, terms));
  const url = `${server.origin}/api/games/${game.id}`;
  const boards = await openBoards(url, READERS);
  let [messages, counted] = [0, 0];
  for (const board of boards) board.onmessage = () => messages++;
  boards.at(-1)!.addEventListener("message", ({ data }) => {
    counted = (JSON.parse(data).game as Game).crowd!.votes.reduce((sum, { count }) => sum + count, 0);
  });

  await readMeter(server);
  const times: number[] = [];
  async function voteFrom(first: number): Promise<void> {
    for (let reader = first; reader < READERS; reader += AT_ONCE) {
      const body = { move: game.legalMoves[reader % 7], ply: 0 };
      const network = { "cf-connecting-ip": `10.0.${reader >> 8}.${reader & 255}` };
      times.push(await timed(() => call("PUT", `${url}/votes/${crypto.randomUUID()}`, body, "", network)));
    }
  }
  const elapsed = await timed(() => Promise.all(Array.from({ length: AT_ONCE }, (_, first) => voteFrom(first))));
  await eventually("the whole tally", () => counted === READERS);
  const perVote = divided(await readMeter(server), READERS);
  const messagesPerBoard = round(messages / READERS);
  const close = (): Promise<string> => call("POST", `${url}/votes/close`, { ply: 0 }, seat.token);
  const closeMs = round(await timed(() => Promise.all([...boards.map((board) => once(board, "message")), close()])));
  for (const board of boards) board.close();
  const votesPerSecond = Math.round((READERS / elapsed) * 1000);
  return { perVote, votesPerSecond, p50: round(percentile(times, 50)), messagesPerBoard, closeMs };
}
