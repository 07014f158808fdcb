// The requests of ordinary use that take the most CPU, and the common ones.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Miniflare } from "miniflare";
import { formatPlayed, START } from "../../src/engine/index.ts";
import { longGame } from "../long-game.ts";
import { call, newPlayers, openTable, type Table } from "./load.ts";

export interface Isolate {
  name: string;
  origin: string;
  /** Miniflare's own address, which takes mail. */
  entry: string;
}

type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;
type Send = (isolate: Isolate) => Promise<unknown>;
type Prepare = (site: Isolate, database: Database) => Send | Promise<Send>;

const get =
  (path: string, token?: string): Send =>
  ({ origin }) =>
    call("GET", origin + path, undefined, token);

async function played({ origin }: Isolate, moves: string[]): Promise<Table> {
  const table = await openTable(origin);
  for (const [ply, move] of moves.entries()) await table.move(move, ply);
  return table;
}

/** Puts a hundred listed copies of a finished game at the head of the archive. */
export async function fillArchive(database: Database, game: string): Promise<void> {
  await database
    .prepare(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 101)
      INSERT OR REPLACE INTO games (id, version, listed, finished_at, reason, ply, game, format)
      SELECT printf('%016d', i), 1, 1, i, 'exit', ?, ?, 2 FROM n`)
    .bind(JSON.parse(game).ply, game)
    .run();
}

function replay(moves: string[]): Send {
  const record = formatPlayed({ tags: {}, result: null }, START, moves);
  return ({ origin }) => call("POST", `${origin}/api/replay`, record);
}

/** An answer that quotes the mail of the first turn, and plays its move. Sent again, it is read again, and changes nothing. */
async function mailedReply(site: Isolate): Promise<Send> {
  const { origin, entry } = site;
  const sent = `${entry}/cdn-cgi/local/explorer/api/local/email/sending`;
  const seen = new Set<string>();
  async function nextMail(): Promise<{ text: string; replyTo: string }> {
    for (let tries = 0; tries < 200; tries++, await sleep(20)) {
      const all: { messageId: string }[] = JSON.parse(await call("GET", sent)).result;
      const id = all.find(({ messageId }) => !seen.has(messageId))?.messageId;
      if (!id) continue;
      seen.add(id);
      return JSON.parse(await call("GET", `${sent}?email_id=${encodeURIComponent(id)}`)).result;
    }
    assert.fail("No mail arrived");
  }
  const from = "ada@example.org";
  const table = await openTable(origin);
  await call("PUT", `${table.url}/email`, { address: from }, table.tokens[1]);
  const token = /#\w+=(\w+)/.exec((await nextMail()).text)?.[1];
  await call("POST", `${table.url}/email/confirm`, { token });
  await table.move("b2-b3", 0);
  const { replyTo: to, text } = await nextMail();
  const send: Send = ({ name }) => {
    const head = `From: ${from}\r\nTo: ${to}\r\nMessage-ID: <${crypto.randomUUID()}@example.org>`;
    const body = `${head}\r\n\r\na7-a6\r\n\r\n${text.replace(/^/gm, "> ")}`;
    const url = `${entry}/cdn-cgi/local/email?${new URLSearchParams({ from, to })}`;
    return call("POST", url, body, "", { "mf-route-override": name });
  };
  await send(site);
  assert.equal(JSON.parse(await call("GET", table.url)).ply, 2);
  return send;
}

export function ordinaryRequests(typical: string[]): Record<string, Prepare> {
  const long = longGame();
  let longTable: Table | undefined;
  const longest = async (site: Isolate): Promise<Table> => (longTable ??= await played(site, long));
  const ofGame =
    (path: (id: string) => string): Prepare =>
    async (site) =>
      get(path((await played(site, typical.slice(0, 20))).id));
  return {
    nothing: () => get("/api/contact"),
    create:
      () =>
      ({ origin }) =>
        call("POST", `${origin}/api/games`, { name: "Ada", clock: { perMove: 86_400 } }),
    async move(site) {
      const { id, tokens } = await openTable(site.origin);
      let ply = 0;
      return ({ origin }) =>
        call("POST", `${origin}/api/games/${id}/moves`, { move: long[ply], ply }, tokens[ply++ % 2]);
    },
    gamePage: ofGame((id) => `/g/${id}`),
    gamePng: ofGame((id) => `/g/${id}.png`),
    boardPng: () => get("/board.png?move=b2-b3"),
    longestPng: async (site) => get(`/g/${(await longest(site)).id}.png`),
    replay: () => replay(typical),
    longestReplay: () => replay(long),
    async export(site, database) {
      await fillArchive(database, await call("GET", (await played(site, typical)).url));
      return get("/api/archive/export");
    },
    exportOf100: () => get("/api/archive/export?limit=100"),
    async longestExport(site, database) {
      await fillArchive(database, await call("GET", (await longest(site)).url));
      return get("/api/archive/export?limit=100");
    },
    async listOf100({ origin }) {
      const keys = await newPlayers(origin);
      for (let game = 0; game < 100; game++) await openTable(origin, keys, false);
      // Until then, the list would check its freshest rows against their rooms.
      await sleep(4500);
      return get("/api/me/games?limit=100", keys[0]);
    },
    mailedReply,
  };
}
