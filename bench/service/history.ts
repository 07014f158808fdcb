// What a long past costs a player who has as many games in progress as they may.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DAY, MAX_GAMES_IN_PROGRESS, MINUTE } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { call, newPlayers, openTable } from "./load.ts";
import { readMeter } from "./metering.ts";

/** So many finished games are played. The older ones are copies of a row of theirs, and have no room. */
const PLAYED = 200;

/** Each copy has both seats' rows. Half are against the same person, and each of the others against a new one. */
async function addOlderGames({ miniflare }: Server, player: string, count: number): Promise<void> {
  const database = await miniflare.getD1Database("DB", "gounki");
  await database
    .prepare(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
      INSERT INTO seats SELECT printf('%016d', i), color, iif(player = ?2 OR i % 2, player, printf('%016d', i)), revision,
        printf('299%012d-%016d-w', i, i), json_set(summary, '$.finishedAt', strftime('%FT%TZ', 'now', (-i * 4) || ' hours'),
          '$.result.winner', iif(i % 3, 'black', 'white')), format, updated_at, acted_at, NULL, NULL, '', 0
      FROM n, (SELECT * FROM seats WHERE game = (SELECT game FROM seats WHERE sort_key > '2' ORDER BY sort_key LIMIT 1)) WHERE i <= ?1`)
    .bind(count, player)
    .run();
  // They are counted as an upgrade counts the games of an earlier release.
  const counting = readFileSync("migrations/0009_opponents.sql", "utf8").split("--> statement-breakpoint").slice(-3);
  const totals = readFileSync("migrations/0015_totals.sql", "utf8").split("--> statement-breakpoint").slice(-2);
  await database.batch(
    ["DELETE FROM opponents", "DELETE FROM totals", ...counting, ...totals].map((statement) =>
      database.prepare(statement.replaceAll("`sealed` IS NOT NULL", "`is_former` = 0")),
    ),
  );
}

export async function costOfHistory(server: Server, finished: number): Promise<object> {
  const { origin } = server;
  const [key, regular] = (await newPlayers(origin)) as [string, string];
  for (let game = 0; game < PLAYED; game++) {
    const { url, tokens } = await openTable(origin, [key, game % 2 ? regular : (await newPlayers(origin))[0]!], false);
    await call("POST", `${url}/resign`, {}, tokens[0]);
  }
  for (let game = 1; game < MAX_GAMES_IN_PROGRESS; game++) await openTable(origin, [key], false);
  await readMeter(server, DAY);
  await addOlderGames(server, /^pk_(.{16})/.exec(key)![1]!, finished - PLAYED);

  async function measure(work: () => Promise<unknown>): Promise<object> {
    await readMeter(server);
    await work();
    const { objectRequests, objectRowsRead, objectRowsWritten, d1RowsRead, d1RowsWritten } = await readMeter(
      server,
      MINUTE,
    );
    return { objectRequests, objectRowsRead, objectRowsWritten, d1RowsRead, d1RowsWritten };
  }
  async function replaceKey(): Promise<void> {
    const headers = { authorization: `Bearer ${key}`, "idempotency-key": crypto.randomUUID() };
    assert.equal((await fetch(`${origin}/api/me/key`, { method: "POST", headers })).status, 200);
  }
  const start = await measure(() => openTable(origin, [key], false));
  const page = await measure(() => call("GET", `${origin}/api/me/games?limit=100`, undefined, key));
  const read = (path: string): Promise<string> => call("GET", `${origin}/api/me/${path}`, undefined, key);
  const { id } = JSON.parse(await read("games?status=finished&limit=1")).games[0].opponent;
  const history = await measure(() => read("games?status=finished&limit=30"));
  const withOne = await measure(() => read(`games?status=finished&limit=30&opponent=${id}`));
  // The player is always White and never draws, so the last two find nothing, which is the worst case for a scan.
  const filtered: Record<string, object> = {};
  for (const filter of ["color=white", "outcome=lost", `outcome=lost&opponent=${id}`, "outcome=drawn", "color=black"])
    filtered[filter.replace(id, "…")] = await measure(() => read(`games?status=finished&limit=30&${filter}`));
  const totals = await measure(() => read("totals"));
  const opponents = await measure(() => read("opponents?limit=30"));
  await call("PATCH", `${origin}/api/me`, { name: "Written last" }, key);
  const playerBytes = (await readMeter(server)).objectBytes;
  return { start, page, history, withOne, filtered, totals, opponents, newKey: await measure(replaceKey), playerBytes };
}
