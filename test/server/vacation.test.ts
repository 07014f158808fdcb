import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { call, create, settled, skip, start } from "./harness.ts";
import { DAILY, newPlayer, takeChallengeOf } from "./people.ts";

const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();
const pauseAll = (player, days) => player.call("PUT", "/pause", { seconds: days * 86_400 });
const shortOf = async (player) => (await player.call("GET", "")).body.vacation.short;

/** Each begins a week's vacation, and then brings the player a game. */
const WAYS = {
  async "an earlier invite"(player, leave) {
    const table = await create(DAILY, player.key);
    await leave();
    await table.join();
  },
  "a new game": (player, leave) => leave().then(() => player.start(DAILY)),
  "a challenge": (player, leave) => leave().then(async () => takeChallengeOf(await newPlayer(), player)),
  async "a merge"(player, leave) {
    const other = await newPlayer();
    await other.start(DAILY);
    await leave();
    await player.call("POST", "/merge", { key: other.key });
  },
  async "a seat taken in"(player, leave) {
    const table = await start(DAILY);
    await leave();
    await player.takeIn({ id: table.id, token: table.tokens.white });
  },
  async "a rematch"(player, leave) {
    const table = await player.start(DAILY);
    await table.as("white", "POST", "/resign");
    await leave();
    await table.agree("white", "rematch");
    await settled(table);
  },
};

test.each(Object.keys(WAYS))("on vacation, a game that comes by %s is paused", async (way) => {
  skip(HOUR);
  const zoe = await newPlayer();
  await WAYS[way](zoe, () => pauseAll(zoe, 7));
  const [{ id, color }] = await zoe.games();
  const { status, pausedUntil } = (await call("GET", `/api/games/${id}`)).body;
  expect([status, pausedUntil[color], await shortOf(zoe)]).toEqual(["playing", inDays(7), []]);
});

test("a game in which the player moves, or which forbids vacations, is named until it is paused or over", async () => {
  skip(HOUR);
  const zoe = await newPlayer();
  await pauseAll(zoe, 7);
  const [moved, strict] = [await zoe.start(DAILY), await zoe.start({ ...DAILY, rules: { vacation: false } })];
  await moved.play("b2-b3").then(() => settled(moved));
  expect(await shortOf(zoe)).toEqual([strict, moved].map(({ id }) => ({ id, until: null })));
  await moved.as("white", "PUT", "/pause", { seconds: 7 * 86_400 }).then(() => settled(moved));
  await strict.as("white", "POST", "/resign").then(() => settled(strict));
  expect(await shortOf(zoe)).toEqual([]);
});

test("a vacation leaves a game's own longer pause, and can be made shorter in the others", async () => {
  skip(HOUR);
  const zoe = await newPlayer();
  const tables = [await zoe.start(DAILY), await zoe.start(DAILY)];
  const pauses = () => Promise.all(tables.map(async (table) => (await table.read()).pausedUntil.white));
  await tables[0].as("white", "PUT", "/pause", { seconds: 10 * 86_400 });
  await pauseAll(zoe, 12);
  expect(await pauses()).toEqual([inDays(12), inDays(12)]);
  await pauseAll(zoe, 3);
  expect(await pauses()).toEqual([inDays(10), inDays(3)]);
});
