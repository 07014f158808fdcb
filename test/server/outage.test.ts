import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { HOUR, MINUTE } from "../../src/game/limits.ts";
import { findOutages } from "../../src/server/db/settings.ts";
import worker, { Heartbeat } from "../../src/server/index.ts";
import { forgetReport } from "../../src/server/outage/report.ts";
import { verdict } from "../support/client.ts";
import { alarmOf, call, evict, evictObject, failWrites, heartbeat, ring, roomOf, skip, start } from "./harness.ts";

const beat = () => worker.scheduled(undefined, env);
const read = async (table) => (await call("GET", table.path)).body;
const move = (table) => table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 });
const declare = (body) => call("POST", "/api/outages", { token: "operator-secret", body });
const ago = (milliseconds) => new Date(Date.now() - milliseconds).toISOString();
const halfHourGame = () => start({ clock: { perMove: 1800 } });

/** Makes an object's storage refuse as it does past a quota. */
async function breakWrites(stub) {
  await failWrites(stub, "No more rows today");
  await runInDurableObject(stub, (_, { storage }) => {
    vi.spyOn(storage, "setAlarm").mockRejectedValue(new Error("No more rows today"));
  });
}

beforeEach(async () => {
  vi.setSystemTime(Date.now());
  await runInDurableObject(heartbeat(), (_, { storage }) => storage.deleteAll());
  await evictObject(heartbeat());
  await env.DB.exec("DELETE FROM settings WHERE name = 'outages'");
  forgetReport();
  await beat();
});

test("while the site is up, neither a visit nor a move in a new isolate wakes the heartbeat", async () => {
  const table = await halfHourGame();
  await read(table);
  skip(4 * MINUTE);
  await beat();
  await expect.poll(async () => (await findOutages(env.DB))?.asOf).toBe(Date.now());
  const asked = vi.spyOn(Heartbeat.prototype, "report");
  for (const request of [read, move]) {
    forgetReport();
    await request(table);
  }
  expect([(await read(table)).ply, asked.mock.calls]).toEqual([1, []]);
  skip(6 * MINUTE);
  await read(table);
  expect(asked).toHaveBeenCalledOnce();
});

test.each([
  ["a visitor", async () => undefined],
  ["the room's alarm", ring],
  ["the cron trigger", beat],
])("a deadline that passes while the site is down loses nothing, if %s comes first", async (_, first) => {
  const table = await halfHourGame();
  skip(HOUR);
  await evict(table);
  await first(table);
  const game = await read(table);
  expect(game).toMatchObject({ status: "playing", credited: 3600, deadline: ago(-30 * MINUTE) });
  await beat();
  await evict(table);
  expect(await read(table)).toEqual(game);
  expect((await move(table)).status).toBe(200);
});

test.each([
  ["a quiet hour, with the room's alarm late", 5, beat],
  ["an hour with no cron trigger", 10, () => runDurableObjectAlarm(heartbeat())],
  ["a silence of 15 minutes", 15, beat],
])("%s is no outage", async (_, minutes, cause) => {
  const table = await halfHourGame();
  for (let passed = 0; passed < 60; passed += minutes) {
    skip(minutes * MINUTE);
    await cause();
  }
  expect((await read(table)).status).toBe("finished");
});

test("while writes fail a game is readable and says so, a move gets 503, and nobody loses", async () => {
  const table = await halfHourGame();
  const { headers } = await call("GET", table.path);
  await breakWrites(roomOf(table));
  await breakWrites(heartbeat());
  expect(verdict(await call("GET", "/api/health"))).toBe("503 unavailable");
  expect(verdict(await move(table))).toBe("503 unavailable");
  // A reminder is due after the first skip, and the deadline is past after the second.
  for (const minutes of [20, 40]) {
    skip(minutes * MINUTE);
    await ring(table);
    const answer = await call("GET", table.path, { headers: { "if-none-match": headers.get("etag") } });
    expect(answer.body).toMatchObject({ status: "playing", ply: 0, unavailable: true });
    expect((await table.as("white", "GET", "/seat")).status).toBe(200);
    expect(verdict(await move(table))).toBe("503 unavailable");
  }
  vi.restoreAllMocks();
  const game = await read(table);
  expect(game).toMatchObject({ status: "playing", credited: 3600 });
  expect(game.unavailable).toBeUndefined();
  expect(await alarmOf(table)).toBeGreaterThan(Date.now());
  expect((await call("GET", "/api/health")).status).toBe(200);
});

test("nobody loses while Cloudflare turns visitors away, though alarms ring and write", async () => {
  const table = await halfHourGame();
  await read(table);
  vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response("error code: 1027", { status: 429 }));
  for (let passed = 0; passed < 60; passed += 10) {
    skip(10 * MINUTE);
    await ring(table);
    await beat();
  }
  expect(await alarmOf(table)).toBe(Date.now() + 5 * MINUTE);
  vi.restoreAllMocks();
  expect(await read(table)).toMatchObject({ status: "playing", credited: 3600 });
});

test("the operator declares an outage, which counts once", async () => {
  const table = await halfHourGame();
  skip(10 * MINUTE);
  await read(table);
  for (let time = 0; time < 2; time++) {
    expect((await declare({ from: ago(4 * MINUTE) })).body).toEqual({ from: ago(4 * MINUTE), until: ago(0) });
    expect((await read(table)).credited).toBe(240);
  }
  for (const body of [{ from: ago(-HOUR) }, { from: ago(HOUR), until: ago(-HOUR) }, { from: ago(1000 * HOUR) }]) {
    expect(verdict(await declare(body))).toBe("422 bad_outage");
  }
});

test("an address at which the site no longer answers is given up for the one that a room offers", async () => {
  const [retired, current] = ["https://old.example.org", "https://new.example.org"];
  const probed = [];
  let serving = retired;
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
    probed.push(new URL(url).origin);
    return new Response("", {
      status: 404,
      headers: url.startsWith(serving) ? { "content-type": "application/problem+json" } : {},
    });
  });
  async function probesOfABeat(after) {
    skip(after);
    probed.length = 0;
    await beat();
    return [...new Set(probed)];
  }
  await heartbeat().report(retired);
  serving = current;
  expect([await probesOfABeat(25 * HOUR), await probesOfABeat(5 * MINUTE)]).toEqual([[retired], []]);
  await heartbeat().report(current);
  skip(5 * MINUTE);
  await heartbeat().report(retired);
  expect(await probesOfABeat(5 * MINUTE)).toEqual([current]);
});
