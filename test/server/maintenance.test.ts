// What the cron trigger does by itself: the nightly backup, and waking the games after an outage.

import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { BACKUPS_KEPT, DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import worker, { Room } from "../../src/server/index.ts";
import { DAILY_BUDGET } from "../../src/server/maintenance/nightly.ts";
import { alarmOf, asOperator, emptySite, evict, roomOf, skip, start } from "./harness.ts";
import { DAILY, finish, newPlayer } from "./people.ts";
import { loseObjects, restore } from "./whole-site.ts";

const storedKeys = async () => (await env.BACKUPS.list()).keys.map(({ name }) => name);

beforeEach(async () => {
  await emptySite();
  for (const key of await storedKeys()) await env.BACKUPS.delete(key);
  vi.setSystemTime((Math.floor(Date.now() / DAY) + 1) * DAY + 4 * HOUR);
});
afterAll(() => emptySite());

/** Beats for long enough to wake every object after the silence that a test's jump in time is, and then to back up. */
async function beats(count = 6) {
  for (let beat = 0; beat < count; beat++, skip(5 * MINUTE)) await worker.scheduled(undefined, env);
}

async function nights(count) {
  for (let night = 0; night < count; night++) {
    vi.setSystemTime((Math.floor(Date.now() / DAY) + 1) * DAY + 4 * HOUR);
    await beats();
  }
}

const report = async () => (await asOperator("GET", "/api/status")).body.backups;

async function download({ id, chunks }) {
  const pages = [];
  for (let chunk = 0; chunk < chunks; chunk++) {
    const { bytes } = await asOperator("GET", `/api/backup/stored/${id}/${chunk}`);
    pages.push(
      ...String(gunzipSync(bytes))
        .split("\n")
        .flatMap((line) => (line ? JSON.parse(line) : [])),
    );
  }
  return pages;
}

test("a site backs itself up once a night, from its first game, and keeps the last seven", async () => {
  await beats();
  expect(await storedKeys()).toEqual([]);
  await start();
  await beats(12);
  expect(await report()).toMatchObject({ stored: [{ chunks: 1, isOfLostSite: false }], isOverdue: false });
  await nights(BACKUPS_KEPT + 1);
  const ages = (await report()).stored.map(({ id }) => Math.floor((Date.now() - id) / DAY));
  expect([ages, (await storedKeys()).length]).toEqual([[0, 1, 2, 3, 4, 5, 6], 2 * BACKUPS_KEPT]);
});

test("the backups of a site that has lost its objects outlast those that follow, until one is restored", async () => {
  const zoe = await newPlayer();
  const table = await zoe.start();
  await table.play("b2-b3");
  await nights(2);
  const { stored: good } = await report();
  await loseObjects();
  await nights(2);
  expect((await report()).stored.map(({ id }) => id)).toEqual(good.map(({ id }) => id));
  await start();
  await nights(BACKUPS_KEPT + 1);
  const lost = (await report()).stored.filter(({ isOfLostSite }) => isOfLostSite);
  expect(lost.map(({ id }) => id)).toEqual(good.map(({ id }) => id));

  await restore(await download(lost[0]));
  expect([(await table.play("a7-a6")).ply, await zoe.games()]).toMatchObject([2, [{ id: table.id }]]);
  await nights(1);
  expect((await report()).stored).toHaveLength(BACKUPS_KEPT);
});

test("a large site spreads a backup over days, and one that is unfinished displaces nothing", async () => {
  await start();
  await beats();
  const { stored } = await report();
  for (let count = 0; count < 45; count++) await start();
  const { calls } = DAILY_BUDGET;
  DAILY_BUDGET.calls = 20;
  onTestFinished(() => void Object.assign(DAILY_BUDGET, { calls }));
  const read = vi.spyOn(Room.prototype, "backUp");
  for (const total of [20, 40]) {
    await nights(1);
    expect([read.mock.calls.length, await report()]).toEqual([total, { stored, isUnderWay: true, isOverdue: false }]);
  }
  await nights(1);
  const rooms = (await download((await report()).stored[0])).flatMap(({ objects }) => objects);
  expect(rooms).toHaveLength(46);
});

test("a backup that keeps failing is overdue, and the last good one stays", async () => {
  await start();
  await beats();
  const { stored } = await report();
  vi.spyOn(Room.prototype, "backUp").mockRejectedValue(new Error("broken"));
  await nights(3);
  expect(await report()).toMatchObject({ stored, isOverdue: true });
});

test("after an outage, a game that has lost its alarm gets it back, and a finished one is left asleep", async () => {
  const [table, over] = [await start(DAILY), await finish(await start(), "white")];
  await beats();
  for (const game of [table, over]) {
    await runInDurableObject(roomOf(game), (_, { storage }) => storage.deleteAlarm());
    await evict(game);
  }
  await beats(1);
  expect(await alarmOf(table)).toBeNull();
  skip(HOUR);
  await beats(1);
  expect([await alarmOf(table), await alarmOf(over)]).toEqual([expect.any(Number), null]);
});
