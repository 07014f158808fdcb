import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { LATEST_FORMAT } from "../../src/server/formats.ts";
import * as exported from "../../src/server/index.ts";
import { OBJECT_CLASSES } from "../../src/server/objects/list.ts";
import { StoredObject } from "../../src/server/objects/stored-object.ts";
import { isUnavailable } from "../../src/server/problem.ts";
import { verdict } from "../support/client.ts";
import {
  asOperator,
  call,
  documentsOf,
  evictObject,
  failWrites,
  outside,
  roomOf,
  settled,
  skip,
  start,
  until,
} from "./harness.ts";
import { DAILY, newPlayer } from "./people.ts";

const alarmOf = (stub) => runInDurableObject(stub, (_, { storage }) => storage.getAlarm());

test("every class that holds data is in the list, with its binding", () => {
  const stored = Object.entries(exported).filter(([, value]) => value.prototype instanceof StoredObject);
  const listed = Object.values(OBJECT_CLASSES).filter(({ binding }) => env[binding]);
  expect(listed.map(({ className }) => className).sort()).toEqual(stored.map(([name]) => name).sort());
});

test.each([
  ["disk I/O error", undefined],
  ["Exceeded allowed rows written in Durable Objects free tier.", true],
])("after one room fails with %j, another's `unavailable` is %s", async (message, unavailable) => {
  const [broken, other] = [await start(), await start()];
  await Promise.all([broken, other].map(settled));
  await failWrites(roomOf(broken), message);
  expect(verdict(await broken.as("white", "POST", "/resign"))).toBe("503 unavailable");
  expect([(await broken.read()).unavailable, (await other.read()).unavailable]).toEqual([true, unavailable]);
  expect((await other.play("b2-b3")).unavailable).toBeUndefined();
});

test("a room that cannot be told holds up no other, is tried less and less often, and shows in the status", async () => {
  const zoe = await newPlayer();
  const [broken, other] = [await zoe.start(DAILY), await zoe.start(DAILY)];
  skip(HOUR);
  await failWrites(roomOf(broken), "disk I/O error");
  expect((await zoe.call("PUT", "/pause", {})).body.pending).toBe(true);
  expect((await other.read()).pausedUntil.white).not.toBeNull();

  const failures = async () => (await zoe.stub.workload()).failing;
  async function ringAgain() {
    vi.setSystemTime(await alarmOf(zoe.stub));
    await runDurableObjectAlarm(zoe.stub);
  }
  const began = Date.now();
  for (let attempts = 1; attempts <= 10; attempts++) {
    // An alarm that will ring a little early is left alone, so one ring may find nothing due.
    await until(async () => (await failures())[0]?.attempts >= attempts || void (await ringAgain()));
  }
  expect(Date.now() - began).toBeGreaterThan(2 * HOUR);
  const { workloads } = (await asOperator("GET", `/api/status/players?cursor=${zoe.key.slice(3, 18)}`)).body;
  expect(workloads[0].failing).toMatchObject([{ lane: "syncRooms" }]);

  vi.restoreAllMocks();
  await until(async () => (await failures()).length === 0 || void (await ringAgain()));
  expect([(await zoe.call("GET", "")).body.pending, !!(await broken.read()).pausedUntil.white]).toEqual([false, true]);
});

test("a backup from a later release is refused", async () => {
  const page = { format: LATEST_FORMAT + 1, part: "rooms", savedAt: 0, objects: [], rows: [] };
  expect(verdict(await asOperator("POST", "/api/backup", page))).toBe("400 invalid_request");
  const beginning = await asOperator("PUT", "/api/backup/restore", { backup: "later", format: page.format });
  expect([verdict(beginning), verdict(await call("GET", "/api/health"))]).toEqual(["400 invalid_request", "200"]);
});

/** Stores an object again as format 2 did, with these tasks waiting in one lane. */
async function storeAsFormat2(stub, lane, jobs, edit = () => ({})) {
  const { queues: _, ...state } = (await documentsOf(stub)).state;
  const [head, ...behind] = jobs.map((job, index) => ({ key: `msg_${index}`, job, due: 0 }));
  const lanes = { [lane]: { head, attempts: 0, first: 0, end: behind.length } };
  const documents = [
    ["state", { ...state, ...edit(state), lanes }],
    ...behind.map((job, index) => [`job ${lane} ${index}`, job]),
  ];
  await runInDurableObject(stub, (_, { storage: { sql } }) => {
    for (const [name, value] of documents)
      sql.exec("REPLACE INTO documents VALUES (?, 2, ?)", name, JSON.stringify(value));
  });
  await evictObject(stub);
}

test("a player's tasks of format 2 are carried out", async () => {
  const zoe = await newPlayer();
  const table = await zoe.start(DAILY);
  const { challenge } = (await call("POST", "/api/challenges", { token: zoe.key, body: DAILY })).body;
  const { rules: _, ...old } = challenge;
  const id = crypto.randomUUID().slice(-12).padEnd(16, "0");
  const opening = {
    terms: { id, start: (await table.read()).start, clock: null, listed: false },
    seats: { white: { name: "A", token: "a" }, black: { name: "B", token: "b" } },
  };
  const jobs = [
    { kind: "mirror" },
    { kind: "absence" },
    { kind: "sweep", seats: [{ id: table.id, color: "white" }] },
    { kind: "challenge", revision: 9, challenge: { ...old, games: 3 } },
    { kind: "open", opening },
  ];
  const until = Date.now() + DAY;
  await storeAsFormat2(zoe.stub, "sweep", jobs, ({ owner, challenges }) => ({
    name: "Zed",
    challenges: challenges.map(({ games, ...rest }) => ({ ...rest, places: games })),
    muted: [table.id],
    blocked: [],
    owner: { ...owner, revision: 99, vacation: { serial: 98, until } },
  }));
  expect((await zoe.call("GET", "")).body.muted).toEqual([table.id]);
  await expect.poll(async () => (await call("GET", `/api/games/${id}`)).body.status).toBe("playing");
  expect((await zoe.call("GET", "/games")).body.name).toBe("Zed");
  expect(Date.parse((await table.read()).pausedUntil.white)).toBe(until);
  expect((await call("GET", `/api/challenges/${challenge.id}`)).body).toEqual({ ...challenge, games: 3 });
});

test("a room's tasks of format 2 are carried out", async () => {
  const sent = outside();
  const zoe = await newPlayer();
  const { challenge } = (await call("POST", "/api/challenges", { token: zoe.key, body: { ...DAILY, color: "white" } }))
    .body;
  const { game } = (await call("POST", `/api/challenges/${challenge.id}/accept`)).body;
  await zoe.call("PUT", "/webhook", { url: "https://old.example.org/" });
  await settled(game);
  await env.DB.prepare("DELETE FROM rooms WHERE id = ?").bind(game.id).run();
  const player = zoe.key.slice(3, 19);
  const { rules: _, ...old } = game;
  const notice = {
    kind: "event",
    color: "white",
    event: { type: "game.joined", by: "black", at: Date.now(), game: old },
  };
  const jobs = [
    { kind: "enrol" },
    { kind: "report", color: "white", player },
    { kind: "forward", color: "white", player, notice, covered: [] },
    { kind: "freePlace" },
  ];
  await storeAsFormat2(roomOf(game), "enrol", jobs, () => ({
    source: undefined,
    challenge: { id: challenge.id, player },
  }));
  await call("GET", `/api/games/${game.id}`);
  await expect.poll(async () => (await call("GET", `/api/challenges/${challenge.id}`)).body.games).toBe(0);
  expect(await env.DB.prepare("SELECT id FROM rooms WHERE id = ?").bind(game.id).first("id")).toBe(game.id);
  expect(sent.filter(({ url }) => url.includes("old")).map(({ json }) => json.data.game)).toEqual([
    { ...game, rules: { ...game.rules, warnings: false } },
  ]);
});

test("a call to a method that this release lacks is answered with 503, as during a deploy", async () => {
  const zoe = await newPlayer();
  await expect(zoe.object.account.forget()).rejects.toSatisfy(isUnavailable);
  await expect(zoe.object.bequests.read()).rejects.toSatisfy(isUnavailable);
});
