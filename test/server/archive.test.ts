import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { parseRecords } from "../../src/engine/index.ts";
import { listGames } from "../../src/server/db/games.ts";
import { HeavyWork } from "../../src/server/heavy-work.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import { call, settled, skip, start } from "./harness.ts";

const NAME = 'A "B" \\ ]{<x>}\'; --';

test("the archive and its export page through listed games, newest first, ties included", async () => {
  const ids = [];
  for (let index = 0; index < 7; index++) {
    skip(index % 2 ? 0 : 1000);
    const table = await start({ listed: index !== 5, name: NAME });
    await table.as("black", "POST", index === 6 ? "/abort" : "/resign");
    await settled(table);
    if (index < 5) ids.push(`${Date.now()} ${table.id}`);
  }
  const expected = ids
    .sort()
    .reverse()
    .map((key) => key.split(" ")[1]);

  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const { body } = await call("GET", `/api/archive?limit=2&cursor=${cursor}`);
    listed.push(...body.games);
    cursor = body.next;
  }
  expect(listed.map(({ id }) => id)).toEqual(expected);
  expect(listed[0]).toMatchObject({
    players: { white: { name: NAME } },
    result: { winner: "white", reason: "resignation" },
    ply: 0,
  });

  const exported = [];
  for (let path = "/api/archive/export?limit=2"; path; ) {
    const { text, headers } = await call("GET", path);
    exported.push(...parseRecords(text));
    path = /org(.*)>; rel="next"/.exec(headers.get("link") ?? "")?.[1];
  }
  expect(exported.map(({ tags }) => [tags.Site.slice(-16), tags.White])).toEqual(expected.map((id) => [id, NAME]));
});

test("a heavy route is served by an object, and not by the Worker", async () => {
  const served = vi.spyOn(HeavyWork.prototype, "fetch");
  const { body } = await call("POST", "/api/replay", { body: "1. b2-b3" });
  expect([body.games[0].moves, served.mock.calls.length]).toEqual([["b2-b3"], 1]);
});

test("a page reads no more rows than it shows", async () => {
  await env.DB.exec(
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) INSERT INTO games SELECT printf('%016d', i), 1, i % 2, i, '', '', 'white', 'exit', 9, '{}', 1 FROM n",
  );
  const prepared = vi.spyOn(env.DB, "prepare");
  await listGames(env.DB, 20, "2500-0000000000000000");
  const { meta } = await env.DB.prepare(prepared.mock.calls[0][0]).bind(2500, "0000000000000000", 21).all();
  expect(meta.rows_read).toBe(21);
});

test.each([
  [60, "?limit=100", 100],
  [200, "?limit=100", 30],
  [1000, "?limit=100", 20],
  [1000, "?limit=3", 3],
])("of games of %i plies, the export %s has %i, and leads on from the last", async (ply, query, count) => {
  const table = await start();
  const { text: game } = await table.as("black", "POST", "/resign");
  await env.DB.prepare(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 101)
    INSERT OR REPLACE INTO games SELECT printf('e%015d', i), 1, 1, 9e14 - i, '', '', 'white', 'exit', ?, ?, 2 FROM n`,
  )
    .bind(ply, game)
    .run();
  const { text, headers } = await call("GET", `/api/archive/export${query}`);
  expect(parseRecords(text)).toHaveLength(count);
  expect(headers.get("link")).toContain(`cursor=${9e14 - count}-`);
});

test("a game's record replays to the same game, in any encoding", async () => {
  const table = await start({ name: NAME });
  const { position, result } = await table.play(...SHORT_GAME);
  const { text } = await call("GET", `${table.path}/record`);
  const utf16 = new Uint8Array(Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0)).buffer);
  for (const body of [text, utf16]) {
    const { games } = (await call("POST", "/api/replay", { body })).body;
    expect(games).toMatchObject([{ tags: { White: NAME, Black: "René" }, moves: SHORT_GAME, position, result }]);
  }
});

test("a bad record is refused by line, move and cause, and a huge one unread", async () => {
  const { body } = await call("POST", "/api/replay", { body: "1. b2-b3 a7-a6\n2. b3-b5" });
  expect(body).toMatchObject({ status: 422, code: "invalid_record", line: 2, move: "b3-b5", cause: "square_range" });
  expect(body.detail).toContain("line 2, b3-b5: each square gives a range of one");
  expect(verdict(await call("POST", "/api/replay", { body: " ".repeat(1_000_001) }))).toBe("413 too_large");
});
