import assert from "node:assert/strict";
import type { Game, MyGames } from "../../src/api/index.ts";
import { chooseMove } from "../../src/computer/index.ts";
import { formatMove, parsePosition, replay } from "../../src/engine/index.ts";
import { DAY, PRIVATE_LIFE } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { percentile, round, timed } from "../statistics.ts";
import { call, newPlayers, openTable } from "./load.ts";
import { divided, freeMoves, readMeter, startReceiver, subscribeToPush, sum } from "./metering.ts";
import type { Reading } from "./usage.ts";

type Seats = "plain" | "webhooks" | "players" | "playersWithPush";

/** A whole game through the API alone, at a move a day, so that each move also moves the alarm. */
export async function costOfGame(server: Server, moves: string[], seats: Seats): Promise<object> {
  const receiver = await startReceiver();
  const keys = seats.startsWith("players") ? await newPlayers(server.origin) : [];
  if (seats === "playersWithPush") for (const key of keys) await subscribeToPush(server, key, receiver);
  await readMeter(server, DAY);

  const table = await openTable(server.origin, keys);
  const { url } = receiver;
  if (seats === "webhooks") for (const token of table.tokens) await call("PUT", `${table.url}/webhook`, { url }, token);
  const opening = await readMeter(server, DAY);
  const days: Reading[] = [];
  for (const [ply, move] of moves.entries()) {
    await table.move(move, ply);
    days.push(await readMeter(server, DAY));
  }
  const erasure = await readMeter(server, PRIVATE_LIFE);
  receiver.close();
  const notifications = { plain: 0, players: 0, webhooks: 2, playersWithPush: 1 }[seats] * moves.length;
  assert.ok(receiver.received >= notifications, `Only ${receiver.received} of ${notifications} notifications arrived`);
  return {
    perMove: divided(sum(days), moves.length),
    opening: divided(opening, 1),
    ...freeMoves(divided(sum([opening, ...days, erasure]), moves.length)),
    roomBytes: keys.length > 0 ? undefined : days.at(-1)!.objectBytes,
    archivedBytes: (await call("GET", table.url)).length,
  };
}

/** One move of a player's and the computer's reply, at its highest level, over several games. */
export async function costOfComputer(server: Server): Promise<object> {
  const [key] = await newPlayers(server.origin);
  const days: Reading[] = [];
  const times: number[] = [];
  for (let count = 0; count < 5; count++) {
    const terms = { computer: 4, color: "white", clock: { perMove: 3 * 86_400 } };
    let { game }: { game: Game } = JSON.parse(await call("POST", `${server.origin}/api/games`, terms, key));
    const url = `${server.origin}/api/games/${game.id}`;
    await readMeter(server, DAY);
    while (!game.result) {
      await call(
        "POST",
        `${url}/moves`,
        { move: formatMove(parsePosition(game.position), chooseMove(parsePosition(game.position), 3)), ply: game.ply },
        key,
      );
      days.push(await readMeter(server, DAY));
      game = JSON.parse(await call("GET", url));
      await readMeter(server);
    }
    // An object's clock stands still while it computes, so the same searches are timed here.
    for (const { position } of replay(game.start, game.moves).filter(({ ply }) => ply % 2 && ply < game.ply))
      times.push(await timed(async () => chooseMove(position, 4)));
  }
  return {
    moveAndReply: divided(sum(days), days.length),
    searchMs: [50, 100].map((share) => round(percentile(times, share))),
  };
}

/** The whole list of a player who has `size` games in progress, in pages of 100. */
export async function costOfList(server: Server, size: number): Promise<object> {
  const keys = await newPlayers(server.origin);
  for (let game = 0; game < size; game++) await openTable(server.origin, keys, false);
  async function list(cursor = ""): Promise<string> {
    const page = await call("GET", `${server.origin}/api/me/games?limit=100${cursor}`, undefined, keys[0]);
    const { next }: MyGames = JSON.parse(page);
    return page + (next ? await list(`&cursor=${next}`) : "");
  }
  await readMeter(server, DAY);
  const bytes = Buffer.byteLength(await list());
  const { workerRequests, objectRequests, d1RowsRead } = await readMeter(server);
  const times: number[] = [];
  for (let run = 0; run < 9; run++) times.push(await timed(list));
  return { workerRequests, objectRequests, d1RowsRead, bytes, ms: round(percentile(times, 50)) };
}

/** Rows read for the first page and for one in the middle, once the archive holds `size` games. */
export async function archiveRowsRead(server: Server, size: number): Promise<number[]> {
  const database = await server.miniflare.getD1Database("DB", "gounki");
  await database
    .prepare(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
      INSERT OR IGNORE INTO games SELECT printf('%016d', i), 1, i % 2, i, 'a', 'b', 'white', 'exit', 40, '{}', 1 FROM n`)
    .bind(size)
    .run();
  const rows: number[] = [];
  for (const query of ["", `?cursor=${size / 2}-${"0".repeat(16)}`]) {
    await readMeter(server);
    await call("GET", `${server.origin}/api/archive${query}`);
    rows.push((await readMeter(server)).d1RowsRead);
  }
  return rows;
}

/** How many of so many reads of a finished game reach its room. */
export async function roomReadsOfFinished(server: Server, reads: number): Promise<number> {
  const table = await openTable(server.origin);
  await call("POST", `${table.url}/resign`, {}, table.tokens[0]);
  await readMeter(server);
  for (let read = 0; read < reads; read++) await call("GET", table.url);
  return (await readMeter(server)).objectRequests;
}
