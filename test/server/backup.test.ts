import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { ROWS_A_PAGE } from "../../src/api/backup.ts";
import { DAY } from "../../src/game/limits.ts";
import { addRows, readRows } from "../../src/server/db/backup.ts";
import { roomAt } from "../../src/server/room/room.ts";
import { verdict } from "../support/client.ts";
import { call, evict, ORIGIN, outside, ring, roomOf, settled, skip, start } from "./harness.ts";

const isIndexed = async ({ id }) => !!(await env.DB.prepare("SELECT 1 FROM rooms WHERE id = ?").bind(id).first());

async function backUp(table) {
  const saved = { json: (await roomAt(env, table.id).backUp()).json, savedAt: Date.now(), restore: 1, origin: ORIGIN };
  return () => roomAt(env, table.id).restore(saved);
}

async function lose(table) {
  await runInDurableObject(roomOf(table), (_, { storage }) => storage.deleteAll());
  await evict(table);
}

test("the site itself refuses a backup or a restore under a short token, and its status says so", async () => {
  const token = env.OPERATOR_TOKEN;
  for (const method of ["GET", "POST"]) {
    const answer = await call(method, "/api/backup", { token });
    expect([verdict(answer), answer.body.detail]).toEqual(["400 invalid_request", expect.stringContaining("20 char")]);
  }
  expect((await call("GET", "/api/status", { token })).body.misconfigured[0]).toContain("OPERATOR_TOKEN");
});

test("a game restored after a month has the time that it had, and sends no reminder", async () => {
  const sent = outside();
  const [timed, untimed] = [await start({ clock: { perMove: 86_400 } }), await start()];
  for (const table of [timed, untimed]) {
    await table.as("white", "PUT", "/webhook", { url: "https://example.org/" });
    const { deadline } = await table.read();
    const restore = await backUp(table);
    await lose(table);
    skip(30 * DAY);
    expect(await restore()).toBe("written");
    const game = await table.read();
    expect(game.status).toBe("playing");
    if (deadline) expect((Date.parse(game.deadline) - Date.parse(deadline)) / DAY).toBeCloseTo(30, 2);
    await settled(table);
    await table.as("white", "DELETE", "/webhook");
  }
  expect(sent).toEqual([]);
});

test("a room is indexed until it is erased, and an older copy does not reopen its game", async () => {
  const table = await start();
  expect(await isIndexed(table)).toBe(true);
  const restore = await backUp(table);
  await table.as("white", "POST", "/resign");
  await settled(table);
  skip(100 * DAY);
  await ring(table);
  expect([await isIndexed(table), await restore()]).toEqual([false, "kept"]);
  expect((await table.read()).status).toBe("finished");
});

test("a table is copied page by page, and a repeat adds nothing", async () => {
  const rows = Array.from({ length: ROWS_A_PAGE + 1 }, (_, index) => ({ address: `"'${index}`, proof: "007" }));
  expect([await addRows(env.DB, "proofs", rows), await addRows(env.DB, "proofs", rows)]).toEqual([rows.length, 0]);
  const first = await readRows(env.DB, "proofs", 0);
  const second = await readRows(env.DB, "proofs", first.last);
  expect([[...first.rows, ...second.rows], second.last]).toEqual([rows, undefined]);
});
