import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { DAY, MINUTE } from "../../src/game/limits.ts";
import { addToAllowance } from "../../src/server/db/settings.ts";
import { networksOf, RATE_LIMITS } from "../../src/server/http/rate-limits.ts";
import { MAX_ATTEMPTS, Outbox } from "../../src/server/objects/outbox.ts";
import { Room } from "../../src/server/room/room.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import { call, settled, skip, start, until } from "./harness.ts";
import { acquainted, DAILY, newPlayer, once } from "./people.ts";

// The clock stands at the start of a day, so that no count turns over by itself.
beforeEach(() => void vi.setSystemTime(Math.ceil(Date.now() / DAY) * DAY));

const from = (address: string) => ({ "cf-connecting-ip": address });
const statuses = async (count, request) =>
  (await Promise.all(Array.from({ length: count }, (_, index) => request(index)))).map(({ status }) => status);
const allowanceRows = async () =>
  (await env.DB.prepare("SELECT * FROM settings WHERE name LIKE 'allowance %'").all()).results;

/** Other isolates have served a network's whole allowance, which this one learns by making requests. */
async function spendElsewhere(group, address, request) {
  await addToAllowance(env.DB, `${group} ${address}`, RATE_LIMITS[group].day);
  return until(async () => {
    const answer = await request();
    return answer.status === 429 && answer;
  });
}

test("junk is slowed, and leaves a seat and the operator their way", async () => {
  const headers = from("203.0.113.1");
  const table = await start(DAILY);
  const junk = () => call("PUT", `${table.path}/pause`, { token: "junk", headers });
  expect(new Set(await statuses(120, junk))).toEqual(new Set([401]));
  expect(verdict(await junk())).toBe("429 rate_limited");
  expect(verdict(await call("DELETE", table.path, { token: "junk", headers }))).toBe("429 rate_limited");
  expect((await table.as("white", "PUT", "/pause", {}, headers)).status).toBe(200);
  expect((await table.as("white", "POST", "/seat/token", undefined, { ...headers, ...once() })).status).toBe(200);
  expect((await call("DELETE", table.path, { token: env.OPERATOR_TOKEN, headers })).status).toBe(200);
});

test("junk that an object refuses for the Worker is counted apart too", async () => {
  const headers = from("203.0.113.9");
  const table = await start(DAILY);
  const setEmail = (token) =>
    call("PUT", `${table.path}/email`, { token, headers, body: { address: "a@example.org" } });
  expect(new Set(await statuses(120, () => setEmail("junk")))).toEqual(new Set([401]));
  expect([verdict(await setEmail("junk")), verdict(await setEmail(table.tokens.white))]).toEqual([
    "429 rate_limited",
    "202",
  ]);
});

test.each([
  ["a /56 has one limit", (index) => `2001:db8:1:${index.toString(16)}::1`, 120],
  ["a /48 has two", (index) => `2001:db8:2:${index.toString(16)}00::1`, 240],
])("even in a burst, %s", async (_, address, served) => {
  const replay = (index) => call("POST", "/api/replay", { body: "1. b2-b3", headers: from(address(index)) });
  expect((await statuses(250, replay)).filter((status) => status !== 429)).toHaveLength(served);
});

test("an address is read in any of its spellings", () => {
  expect(networksOf("2001:db8::1")).toEqual(networksOf("2001:0db8:0:ff:a:b:c:d"));
  expect(networksOf("2001:db8::1")[0]).not.toEqual(networksOf("2001:db8:0:100::1")[0]);
  expect(networksOf("::ffff:203.0.113.1")).not.toEqual(networksOf("::ffff:203.0.113.2"));
});

test("reads are limited, pages included, apart from moves and for a minute", async () => {
  const headers = from("203.0.113.2");
  const table = await start();
  const read = () => call("GET", table.path, { headers });
  const limits = RATE_LIMITS.read;
  RATE_LIMITS.read = { minute: 3 };
  try {
    expect((await statuses(4, read)).sort()).toEqual([200, 200, 200, 429]);
    expect((await call("GET", `/g/${table.id}`, { headers })).headers.get("retry-after")).toBe("60");
    expect((await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 }, headers)).status).toBe(200);
    skip(MINUTE);
    expect((await read()).status).toBe(200);
  } finally {
    RATE_LIMITS.read = limits;
  }
});

test("creating stops for the day, unless the operator raises the allowance", async () => {
  const create = () => call("POST", "/api/games", { headers: from("203.0.113.3") });
  const refused = await spendElsewhere("create", "203.0.113.3", create);
  expect(refused.headers.get("retry-after")).toBe("86400");
  expect((await call("POST", "/api/games")).status).toBe(201);
  env.ALLOWANCE_FACTOR = "2";
  expect((await create().finally(() => delete env.ALLOWANCE_FACTOR)).status).toBe(201);
  expect((await create()).status).toBe(429);
  skip(DAY);
  expect((await create()).status).toBe(201);
});

test("once a network has spent the day's moves, its games can finish, and no new one begins", async () => {
  const [greedy, table] = [await start(), await start()];
  const headers = from("203.0.113.4");
  const refused = await spendElsewhere("play", "203.0.113.4", () =>
    greedy.as("white", "DELETE", "/webhook", undefined, headers),
  );
  expect(refused.headers.get("retry-after")).toBe("3600");
  for (const [ply, move] of SHORT_GAME.entries()) {
    expect((await table.as(ply % 2 ? "black" : "white", "POST", "/moves", { move, ply }, headers)).status).toBe(200);
  }
  expect((await call("POST", "/api/games", { headers })).status).toBe(429);
});

test("only long pages are rationed", async () => {
  const list = (limit) => call("GET", `/api/archive?limit=${limit}`, { headers: from("203.0.113.5") });
  await spendElsewhere("list", "203.0.113.5", () => list(100));
  expect((await list(50)).status).toBe(200);
});

test("a light visitor is not written down, a request counts for each game that it reaches, and old days go", async () => {
  await addToAllowance(env.DB, "create 203.0.113.6", 25);
  skip(3 * DAY);
  const before = await allowanceRows();
  const player = await newPlayer();
  await player.start();
  expect(await allowanceRows()).toEqual(before);
  await player.takeIn(...Array(30).fill({ id: "0".repeat(16), token: "x" }));
  await expect.poll(async () => (await allowanceRows()).map(({ value }) => value)).toEqual(["30"]);
});

test("a request that an object serves for the Worker counts for each game too", async () => {
  const { zoe, sam, samId } = await acquainted();
  for (let game = 0; game < 31; game++) await zoe.start({}, sam);
  const answer = await zoe.call("PATCH", `/opponents/${samId}`, { muted: true }, from("203.0.113.77"));
  expect([answer.status, answer.headers.get("gounki-weight")]).toEqual([200, null]);
  await expect.poll(async () => (await allowanceRows()).map(({ value }) => value)).toContain("31");
});

test("a list asks the room of a row that has just changed, unless its reader is watching that game", async () => {
  const player = await newPlayer();
  const table = await player.start();
  await settled(table);
  const read = vi.spyOn(Room.prototype, "read");
  async function roomsAsked(query) {
    read.mockClear();
    return [(await player.games(query)).length, read.mock.calls.length];
  }
  expect([await roomsAsked(""), await roomsAsked(`?watching=${table.id}`)]).toEqual([
    [1, 1],
    [1, 0],
  ]);
});

test("a receiver that never answers is waited for seven times, over two days", () => {
  const outbox = new Outbox({}, undefined, () => ({ name: "hook" }));
  outbox.add({});
  const began = Date.now();
  let attempts = 1;
  for (; outbox.queues.hook.attempts + 1 < MAX_ATTEMPTS; attempts++) {
    outbox.retryLater("hook", { silent: true });
    vi.setSystemTime(outbox.queues.hook.head.due);
  }
  expect([attempts, Math.round((Date.now() - began) / DAY)]).toEqual([7, 2]);
});
