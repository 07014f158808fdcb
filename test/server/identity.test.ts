// A person is one player. Their key opens their seats, and a seat's link is only a pass to one game.
import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { SWEEP_INTERVAL } from "../../src/server/player/state.ts";
import { Seats } from "../../src/server/room/seats.ts";
import { verdict } from "../support/client.ts";
import { call, create, emptySite, evictObject, settled, skip, socketTo, start, until } from "./harness.ts";
import { acquainted, DAILY, meet, newPlayer, once, opponentsOf, postChallenge } from "./people.ts";
import { newAddress, postbox } from "./postbox.ts";
import { settle } from "./whole-site.ts";

beforeEach(() => emptySite());

const withKey = ({ key }, table, method, path, body?, headers?) =>
  call(method, table.path + path, { token: key, body, headers });

const replaceLink = async (table, color = "white") =>
  (await table.as(color, "POST", "/seat/token", undefined, once())).body.token;

const deafRooms = () =>
  vi.spyOn(Seats.prototype, "syncPlayer").mockRejectedValue(new Error("Nothing can be stored just now"));

describe("a player's key", () => {
  test("opens their seat on every route and on the socket, and nobody else's", async () => {
    const [zoe, sam, stranger] = [await newPlayer(), await newPlayer("Sam"), await newPlayer()];
    const table = await meet(zoe, sam, DAILY);
    const socket = await socketTo(table, sam.key);
    const answers = [
      await withKey(zoe, table, "POST", "/moves", { move: "b2-b3", ply: 0 }),
      await withKey(zoe, table, "POST", "/messages", { text: "Hello" }),
      await withKey(zoe, table, "PUT", "/pause", {}),
      await withKey(zoe, table, "GET", "/explored"),
      await withKey(zoe, table, "PUT", "/webhook", { url: "https://example.org/" }),
      await withKey(zoe, table, "POST", "/email/check"),
    ];
    expect(answers.map(verdict)).toEqual(Array(6).fill("200"));
    await until(() => socket.messages.some(({ seat }) => seat?.color === "black" && seat.messages.length === 1));

    const refused = [
      await withKey(stranger, table, "GET", "/seat"),
      await withKey(stranger, table, "POST", "/moves", { move: "a7-a6", ply: 1 }),
      await withKey({ key: `${sam.key.slice(0, -4)}0000` }, table, "POST", "/resign"),
      await withKey(zoe, table, "POST", "/resign?color=black"),
    ];
    expect(refused.map(verdict)).toEqual(Array(4).fill("401 unauthorized"));
    expect((await socketTo(table, stranger.key)).closed).toBe(4401);
  });

  test("that opens both seats moves for the side to move, and must name the side for any other change", async () => {
    const zoe = await newPlayer();
    const table = await meet(zoe, zoe);
    const move = (text, ply) => withKey(zoe, table, "POST", "/moves", { move: text, ply });
    const moves = [await move("b2-b3", 0), await move("b2-b3", 0), await move("a7-a6", 1)];
    expect(moves.map(({ body }) => body.ply)).toEqual([1, 1, 2]);
    const colorOf = async (query) => (await withKey(zoe, table, "GET", `/seat${query}`)).body.color;
    expect([await colorOf(""), await colorOf("?color=black")]).toEqual(["white", "black"]);
    const unnamed = await withKey(zoe, table, "POST", "/resign");
    expect([verdict(unnamed), unnamed.body.detail]).toEqual([
      "400 invalid_request",
      expect.stringContaining("?color="),
    ]);
    expect(verdict(await withKey(zoe, table, "POST", "/resign?color=red"))).toBe("400 invalid_request");
    expect((await withKey(zoe, table, "POST", "/resign?color=black")).body.result.winner).toBe("white");
  });

  test("brings the games that wait with a move's answer, and a link does not", async () => {
    const [zoe, sam] = [await newPlayer(), await newPlayer()];
    const [untimed, timed, theirs, offered] = [
      await meet(zoe, sam),
      await meet(zoe, sam, DAILY),
      await meet(sam, zoe),
      await meet(sam, zoe, { clock: { perMove: 600_000 } }),
    ];
    await offered.as("white", "POST", "/offers", { kind: "draw" }).then(() => settled(offered));
    const [byKey, byLink] = [await meet(zoe, sam), await meet(sam, zoe)];
    const body = { move: "b2-b3", ply: 0, listWaiting: true };
    const { waiting } = (await withKey(zoe, byKey, "POST", "/moves", body)).body;
    expect(waiting.map(({ id }) => id)).toEqual([timed.id, offered.id, untimed.id]);
    expect(waiting.map(({ id }) => id)).not.toContain(theirs.id);
    expect((await byLink.as("white", "POST", "/moves", body)).body).not.toHaveProperty("waiting");
  });

  test("lists a quick game as the OpenAPI document says", async () => {
    const zoe = await newPlayer();
    await zoe.start({ quick: true, clock: { bank: 300, increment: 3 } });
    expect(await zoe.games()).toMatchObject([{ quick: true }]);
  });
});

describe("whoever holds a seat's link", () => {
  test("cannot take the seat by replacing it: the key still opens it, and ends the thief's link", async () => {
    const [zoe, thief] = [await newPlayer(), await newPlayer("Thief")];
    const table = await zoe.start();
    const changes = [{ id: "a", type: "add", line: ["f2-f3"] }];
    await withKey(zoe, table, "PATCH", "/explored", { changes, ply: 0 });
    const stolen = await replaceLink(table);
    expect((await thief.takeIn({ id: table.id, token: stolen })).refused).toEqual([
      { id: table.id, code: "seat_has_player" },
    ]);
    expect(await zoe.games()).toMatchObject([{ lost: false, yourTurn: true, seat: { token: stolen } }]);
    expect((await withKey(zoe, table, "GET", "/explored")).body.lines).toEqual([["f2-f3"]]);

    const { token } = (await withKey(zoe, table, "POST", "/seat/token", undefined, once())).body;
    const opens = (secret) => call("GET", `${table.path}/seat`, { token: secret }).then(verdict);
    expect([await opens(table.tokens.white), await opens(stolen), await opens(token)]).toEqual([
      "401 unauthorized",
      "401 unauthorized",
      "200",
    ]);
  });

  test("cannot undo a loss by replacing it", async () => {
    const { zoe, sam, table } = await acquainted();
    await replaceLink(table, "black");
    await settle();
    expect([await opponentsOf(zoe), await opponentsOf(sam)]).toMatchObject([[{ won: 1 }], [{ lost: 1 }]]);
  });

  test("closes only the sockets of that link by replacing it", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start();
    const [byKey, byLink] = [await socketTo(table, zoe.key), await socketTo(table, table.tokens.white)];
    await replaceLink(table);
    await until(() => byLink.closed === 4401);
    await table.as("black", "POST", "/messages", { text: "Still there?" });
    await until(() => byKey.messages.at(-1).seat?.messages.length === 1);
    await zoe.call("POST", "/key", undefined, once());
    await until(() => byKey.closed === 4401);
  });

  test("can have the player's link mailed to the player, and learns nothing by it", async () => {
    const { sent } = postbox();
    const [zoe, address] = [await newPlayer(), newAddress()];
    const [table, alone] = [await zoe.start(), await start()];
    const ask = (game) => game.as("white", "POST", "/seat/recovery");
    await zoe.call("PUT", "/email", { address, mode: "reminders" });
    expect([verdict(await ask(table)), verdict(await ask(alone))]).toEqual(Array(2).fill("409 no_channel"));
    const tokenIn = (name) =>
      until(() => sent.map(({ text }) => new RegExp(`${name}=(\\w+)`).exec(text)?.[1]).find(Boolean));
    await call("POST", "/api/mail/confirm", { body: { token: await tokenIn("confirm") } });

    expect((await ask(table)).body).toEqual({ minutes: 30 });
    const recovered = await call("POST", "/api/mail/recover", { body: { token: await tokenIn("recover") } });
    expect(recovered.body.key).toBe(zoe.key);
    for (let count = 1; count < 5; count++) await ask(table);
    expect(verdict(await ask(table))).toBe("429 rate_limited");
  });
});

describe("a replaced key", () => {
  test("reads nothing while D1 takes no writes", async () => {
    const { zoe, table } = await acquainted();
    const playing = await zoe.start();
    skip(HOUR);
    const tables = ["players", "seats"];
    for (const name of tables) {
      await env.DB.exec(`CREATE TRIGGER no_${name} BEFORE UPDATE ON ${name} BEGIN SELECT RAISE(FAIL, 'full'); END`);
    }
    const { key, pending } = (await zoe.call("POST", "/key", undefined, once())).body;
    const paths = [
      "/api/me/games",
      "/api/me/export",
      "/api/me/invitations",
      `${table.path}/seat`,
      `${playing.path}/seat`,
    ];
    const verdicts = (token) => Promise.all(paths.map((path) => call("GET", path, { token }).then(verdict)));
    expect([pending, await verdicts(zoe.key), await verdicts(key)]).toEqual([
      false,
      Array(5).fill("401 unauthorized"),
      Array(5).fill("200"),
    ]);
  });

  test("is pending until every game has heard, through a restart, and the new one works meanwhile", async () => {
    const zoe = await newPlayer();
    const tables = await Promise.all(Array.from({ length: 45 }, () => create({}, zoe.key)));
    skip(HOUR);
    const deaf = deafRooms();
    const replaced = (await zoe.call("POST", "/key", undefined, once())).body;
    expect([replaced.pending, verdict(await withKey(replaced, tables[0], "GET", "/seat"))]).toEqual([true, "200"]);
    deaf.mockRestore();
    await evictObject(zoe.stub);
    await settle();
    const old = await Promise.all(tables.map((table) => withKey(zoe, table, "GET", "/seat").then(verdict)));
    expect([(await call("GET", "/api/me", { token: replaced.key })).body.pending, old]).toEqual([
      false,
      Array(45).fill("401 unauthorized"),
    ]);
  });
});

test.each([
  ["", "Zoé"],
  ["Laptop", "Laptop"],
])("a merge into a player named %j keeps the vacation, and the name %s", async (own, name) => {
  const [phone, laptop] = [await newPlayer("Zoé"), await newPlayer(own)];
  const tables = [await phone.start(DAILY), await laptop.start(DAILY)];
  const { until: end } = (await phone.call("PUT", "/pause", { seconds: (3 * DAY) / 1000 })).body.vacation;
  expect((await laptop.call("POST", "/merge", { key: phone.key })).body).toMatchObject({
    name,
    vacation: { until: end },
  });
  await settle();
  for (const table of tables)
    expect(Date.parse((await table.read()).pausedUntil.white)).toBeCloseTo(Date.parse(end), -3);
});

test("a merge that cannot begin in its turn ends nobody", async () => {
  const [phone, laptop] = [await newPlayer(), await newPlayer()];
  const { owner } = await laptop.object.account.identify(laptop.key);
  await expect(phone.object.account.mergeInto(phone.key, owner, Date.now() - 1)).rejects.toThrow("unavailable");
  expect(verdict(await phone.call("GET", ""))).toBe("200");
});

test("a run of changes causes one more sweep over a player's games, which brings the last of them", async () => {
  const { zoe, sam, samId } = await acquainted();
  const table = await meet(zoe, sam);
  await Promise.all(Array.from({ length: 19 }, () => create({}, zoe.key)));
  skip(HOUR);
  const told = vi.spyOn(Seats.prototype, "syncPlayer");
  for (let change = 0; change < 10; change++)
    await zoe.call("PATCH", `/opponents/${samId}`, { muted: change % 2 === 0, blocked: change === 9 });
  expect([told.mock.calls.length, (await zoe.call("GET", "")).body.pending]).toEqual([20, true]);
  skip(SWEEP_INTERVAL);
  await runDurableObjectAlarm(zoe.stub);
  await until(async () => !(await zoe.call("GET", "")).body.pending);
  expect([told.mock.calls.length, await table.seat("white")]).toMatchObject([
    40,
    { opponentMuted: false, opponentBlocked: true },
  ]);
});

test("an Idempotency-Key with another body is refused for challenges and tournaments, as for games", async () => {
  const { zoe, sam, samId } = await acquainted();
  const { id } = await postChallenge(sam);
  for (const [path, body, other] of [
    ["/api/challenges", DAILY, { maxGames: 2 }],
    ["/api/challenges", { ...DAILY, opponent: samId }, { color: "white" }],
    [`/api/challenges/${id}/accept`, { name: "A" }, { name: "B" }],
    ["/api/tournaments", { ...DAILY, name: "Club" }, { name: "Class" }],
  ]) {
    const headers = once();
    const post = (changes) => call("POST", path, { token: zoe.key, headers, body: { ...body, ...changes } });
    expect([await post(), await post(), await post(other)].map(verdict), path).toEqual([
      "201",
      "201",
      "422 key_reused",
    ]);
  }
});

test("a rematch's link is replaced with nothing left to do, although its first game is gone", async () => {
  const table = await start();
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch");
  await settle();
  const { id, token } = (await table.seat("white")).rematch;
  await call("DELETE", table.path, { token: "operator-secret" });
  expect((await call("POST", `/api/games/${id}/seat/token`, { token, headers: once() })).status).toBe(200);
  await settle();
});
