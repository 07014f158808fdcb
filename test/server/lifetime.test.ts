import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/game/limits.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import {
  alarmOf,
  archived,
  call,
  create,
  dump,
  evict,
  outside,
  ring,
  roomOf,
  settled,
  skip,
  socketTo,
  start,
  until,
  wake,
  withoutArchive,
} from "./harness.ts";

const DAILY = { clock: { perMove: DAY / 1000 } };

test("the alarm ends a game on time with nobody looking", async () => {
  const table = await start(DAILY);
  const { deadline } = await table.play("b2-b3", "a7-a6");
  for (let rings = 0; rings < 6 && (await archived(table)).length === 0; rings++) {
    await evict(table).then(() => wake(table));
  }
  expect(await archived(table)).toMatchObject([
    { winner: "black", reason: "timeout", finished_at: Date.parse(deadline) },
  ]);
});

test("a move after the deadline loses, though the alarm is late", async () => {
  const table = await start(DAILY);
  await table.play("b2-b3", "a7-a6");
  skip(DAY);
  expect(verdict(await table.as("white", "POST", "/moves", { move: "b3-b4", ply: 2 }))).toBe("409 game_over");
  expect((await table.read()).result).toEqual({ winner: "black", reason: "timeout" });
});

test("an idle game sets no alarm, and is never erased", async () => {
  const table = await start();
  await wake(table);
  expect(await alarmOf(table)).toBeNull();
  skip(1000 * DAY);
  expect((await table.play("b2-b3")).status).toBe("playing");
});

test("an invite says that it has expired, even once its room is gone", async () => {
  const table = await create({ listed: true });
  await wake(table);
  expect([verdict(await table.join()), (await archived(table))[0].listed]).toEqual(["410 invite_expired", 0]);
  await wake(table);
  expect([await dump(table), verdict(await table.join())]).toEqual([{}, "410 invite_expired"]);
});

test("a room waits for D1, however long, and then erases itself; the game stays readable", async () => {
  const table = await start();
  const paths = [
    table.path,
    `${table.path}/record`,
    `/g/${table.id}`,
    `/g/${table.id}.svg?ply=3`,
    `/embed/${table.id}`,
  ];
  const readAll = () => Promise.all(paths.map(async (path) => (await call("GET", path)).text));
  await withoutArchive(async () => {
    expect((await table.play(...SHORT_GAME)).status).toBe("finished");
    await settled(table);
    skip(100 * DAY);
    for (let attempt = 0; attempt < 20; attempt++) await wake(table);
    expect((await dump(table)).state.match.id).toBe(table.id);
  });
  const before = await readAll();
  for (let rings = 0; rings < 4 && (await dump(table)).state; rings++) await wake(table);
  expect([await dump(table), await alarmOf(table), (await archived(table)).length]).toEqual([{}, null, 1]);
  expect(await readAll()).toEqual(before);
  expect((await socketTo(table)).messages[0].game.ply).toBe(13);
  expect(verdict(await table.as("white", "GET", "/seat"))).toBe("401 unauthorized");
});

test("a room keeps its secrets for ninety days", async () => {
  const table = await start();
  const { finishedAt } = (await table.as("white", "POST", "/resign")).body;
  await settled(table);
  skip(89 * DAY);
  await ring(table);
  expect([(await table.seat("white")).color, await alarmOf(table)]).toEqual([
    "white",
    Date.parse(finishedAt) + 90 * DAY,
  ]);
});

test("a blanked name leaves the archive and the cache too", async () => {
  const table = await start();
  const cached = () => call("GET", table.path, { headers: { "cache-control": "" } });
  await table.as("white", "POST", "/resign");
  expect((await cached()).headers.get("cache-control")).toBe("public, max-age=60");
  await table.as("white", "DELETE", "/seat/name");
  await settled(table);
  expect(JSON.stringify([await archived(table), (await cached()).body])).not.toContain("Zoé");
  expect((await archived(table))[0].black).toBe("René");
});

test("a rematch that nobody answers does not keep a game out of the cache", async () => {
  const table = await start();
  await table.as("white", "POST", "/resign");
  await table.as("white", "POST", "/offers", { kind: "rematch" });
  const caching = async () => (await call("GET", table.path)).headers.get("cache-control");
  expect(await caching()).toBe("no-cache");
  skip(2 * DAY);
  expect(await caching()).toBe("public, max-age=3600");
});

test("a replaced link ends all that it gave, and a lost answer can be asked for again", async () => {
  const sent = outside();
  const table = await start();
  const socket = await socketTo(table, table.tokens.black);
  await table.as("black", "PUT", "/webhook", { url: "https://thief.example.org/" });
  await table.as("black", "PUT", "/conditionals", { lines: [["b2-b3", "a7-a6"]], ply: 0 });
  const replace = (key) => table.as("black", "POST", "/seat/token", undefined, { "idempotency-key": key });
  const key = crypto.randomUUID();
  const { body } = await replace(key);
  await until(() => socket.closed === 4401);
  skip(MINUTE);
  expect([(await replace(key)).body, verdict(await replace(crypto.randomUUID()))]).toEqual([body, "401 unauthorized"]);

  table.tokens.black = body.token;
  expect((await table.play("b2-b3")).ply).toBe(1);
  await settled(table);
  expect([await table.seat("black"), sent]).toMatchObject([{ webhook: null, conditionals: [] }, []]);
});

test("a rematch seats both players on fresh tokens, with their notifications", async () => {
  const sent = outside();
  const table = await start(DAILY);
  await table.as("white", "PUT", "/webhook", { url: "https://zoe.example.org/" });
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch");
  await settled(table);
  const { rematch } = await table.seat("white");
  expect(rematch).toMatchObject({ id: (await table.read()).rematch, color: "black" });
  const seatIn = (token) => call("GET", `/api/games/${rematch.id}/seat`, { token });
  expect(verdict(await seatIn(table.tokens.white))).toBe("401 unauthorized");
  expect((await seatIn(rematch.token)).body.webhook.host).toBe("zoe.example.org");
  await expect
    .poll(() => sent.map(({ json }) => json.type).sort())
    .toEqual(["game.finished", "game.joined", "game.offer", "game.rematch"]);
});

test("once a rematch's link is replaced, the first game hands out no dead token", async () => {
  const table = await start();
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch");
  await settled(table);
  const { id, token } = (await table.seat("white")).rematch;
  await call("POST", `/api/games/${id}/seat/token`, { token, headers: { "idempotency-key": crypto.randomUUID() } });
  await settled({ id });
  expect([(await table.seat("white")).rematch, (await table.seat("black")).rematch.id]).toEqual([null, id]);
});

test("opening a room twice begins one game", async () => {
  const table = await start();
  const id = table.id.split("").reverse().join("");
  const seats = { white: { name: "A", token: "a" }, black: { name: "B", token: "b" } };
  const opening = {
    terms: { id, start: (await table.read()).start, clock: null, listed: false },
    seats,
    origin: "https://x",
  };
  await roomOf({ id }).start(opening);
  await call("POST", `/api/games/${id}/moves`, { token: "a", body: { move: "b2-b3", ply: 0 } });
  await roomOf({ id }).start(opening);
  expect((await call("GET", `/api/games/${id}`)).body).toMatchObject({ status: "playing", moves: ["b2-b3"] });
});

test("an operator takes a game down everywhere, for good", async () => {
  const table = await start({ listed: true });
  await table.as("white", "POST", "/resign");
  await settled(table);
  const socket = await socketTo(table);
  const remove = (path) => call("DELETE", path, { token: "operator-secret" });
  expect([verdict(await remove(table.path)), verdict(await remove("/api/games/0000000000000000"))]).toEqual([
    "200",
    "404 not_found",
  ]);
  await until(() => socket.closed);
  await evict(table);
  for (const path of [table.path, `/g/${table.id}`, `/g/${table.id}.png`]) {
    expect((await call("GET", path)).status).toBe(410);
  }
  expect(JSON.stringify([await dump(table), await archived(table)])).not.toContain("Zoé");
  expect((await call("GET", "/api/archive")).text).not.toContain(table.id);
});
