import { once } from "node:events";
import type { Server } from "../../src/local/server.ts";
import { longGame } from "../long-game.ts";
import { percentile, round, timed } from "../statistics.ts";
import { openTable } from "./load.ts";

const SAMPLES = 45;

/** The median move from ply 900 on, over that from ply 10 on: in an object that is awake, and one just evicted. */
export async function lateOverEarly({ origin, miniflare }: Server): Promise<{ awake: number; woken: number }> {
  const moves = longGame();
  const games = await Promise.all(
    [10, 900].map(async (first) => {
      const table = await openTable(origin);
      for (let ply = 0; ply < first; ply++) await table.move(moves[ply]!, ply);
      return { table, ply: first, awake: [] as number[], woken: [] as number[] };
    }),
  );
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const game of games) {
      const move = (): Promise<unknown> => game.table.move(moves[game.ply]!, game.ply++);
      game.awake.push(await timed(move));
      await miniflare.unsafeEvictDurableObject("gounki", "Room", { name: game.table.id });
      game.woken.push(await timed(move));
    }
  }
  const ratio = (kind: "awake" | "woken"): number =>
    round(percentile(games[1]![kind], 50) / percentile(games[0]![kind], 50));
  return { awake: ratio("awake"), woken: ratio("woken") };
}

/** So many sockets to a game, each of which has had its first message. */
export async function openBoards(url: string, count: number): Promise<WebSocket[]> {
  const sockets: WebSocket[] = [];
  while (sockets.length < count) {
    const batch = Array.from({ length: 50 }, () => new WebSocket(`${url.replace("http", "ws")}/live`));
    await Promise.all(batch.map((socket) => once(socket, "message")));
    sockets.push(...batch);
  }
  return sockets;
}

/** Milliseconds from sending a move until the last spectator has it: the slowest of a few moves. */
export async function broadcastTime({ origin }: Server, spectators: number, moves: string[]): Promise<number> {
  const table = await openTable(origin);
  const sockets = await openBoards(table.url, spectators);
  const times: number[] = [];
  for (const [ply, move] of moves.entries()) {
    times.push(
      await timed(() => Promise.all([...sockets.map((socket) => once(socket, "message")), table.move(move, ply)])),
    );
  }
  for (const socket of sockets) socket.close();
  return round(Math.max(...times));
}
