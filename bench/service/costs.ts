import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { round } from "../statistics.ts";
import { call, openTable } from "./load.ts";

interface Counts {
  rowsWritten: number;
  roomRequests: number;
  d1RowsRead: number;
  roomBytes: number;
}

const readMeter = async ({ origin }: Server, skip = 0): Promise<Counts> =>
  JSON.parse(await call("GET", `${origin}/meter?skip=${skip}`));

export interface GameCost {
  /** From the first move until the game is archived. */
  rowsPerMove: number;
  requestsPerMove: number;
  rowsToOpen: number;
  roomBytes: number;
  archivedBytes: number;
}

/** A whole game at a move a day, so that each move also moves the alarm. */
export async function costOfGame(server: Server, moves: string[], webhooks: boolean): Promise<GameCost> {
  let received = 0;
  const receiver = createServer((_, response) => response.end(String(received++)));
  await new Promise<void>((resolve) => receiver.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;

  await readMeter(server);
  const table = await openTable(server.origin);
  for (const token of webhooks ? table.tokens : []) await call("PUT", `${table.url}/webhook`, { url }, token);
  const opening = await readMeter(server, DAY);
  const total = { rows: 0, requests: 0, bytes: 0 };
  for (const [ply, move] of moves.entries()) {
    await table.move(move, ply);
    while (webhooks && received < 2 * (ply + 1)) await sleep(2);
    await sleep(ply === moves.length - 1 ? 500 : webhooks ? 15 : 0);
    const { rowsWritten, roomRequests, roomBytes } = await readMeter(server, DAY);
    total.bytes = roomBytes;
    total.rows += rowsWritten;
    total.requests += roomRequests;
  }
  receiver.close();
  return {
    rowsPerMove: round(total.rows / moves.length),
    requestsPerMove: round(total.requests / moves.length),
    rowsToOpen: opening.rowsWritten,
    roomBytes: total.bytes,
    archivedBytes: (await call("GET", table.url)).length,
  };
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
  return (await readMeter(server)).roomRequests;
}
