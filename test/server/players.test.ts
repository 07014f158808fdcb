import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MAX_GAMES_IN_PROGRESS } from "../../src/game/limits.ts";
import { roomAt } from "../../src/server/room/room.ts";
import { verdict } from "../support/client.ts";
import { call, ORIGIN, outside, settled, skip, socketTo, start, until, wake } from "./harness.ts";
import { DAILY, newPlayer, once } from "./people.ts";

const idsOf = (games) => games.map(({ id }) => id);
const seatOf = (table, color = "white") => ({ id: table.id, token: table.tokens[color] });

describe("the list", () => {
  test("a key makes a seat its player's, with their name, and other bearers are ignored", async () => {
    const [zoe, rene] = [await newPlayer(), await newPlayer("René")];
    const table = await zoe.start({}, rene);
    expect(await zoe.games()).toMatchObject([
      {
        id: table.id,
        color: "white",
        yourTurn: true,
        players: { white: { name: "Zoé" } },
        seat: { token: table.tokens.white },
      },
    ]);
    expect(await rene.games()).toMatchObject([
      { color: "black", yourTurn: false, seat: { token: table.tokens.black } },
    ]);
    const asking = (token) => call("POST", "/api/games", { token, body: {} }).then(verdict);
    expect([await asking("junk"), await asking("pk_junk"), await asking(`${zoe.key.slice(0, -4)}0000`)]).toEqual([
      "201",
      "401 unauthorized",
      "401 unauthorized",
    ]);
  });

  test("those that wait come first by deadline, then the others, then the finished, a page at a time", async () => {
    const zoe = await newPlayer();
    const [finished, theirs, untimed] = [await zoe.start(), await zoe.start(DAILY), await zoe.start()];
    const [late, soon] = [await zoe.start(DAILY), await zoe.start({ clock: { perMove: 7200 } })];
    skip(HOUR);
    await finished.as("black", "POST", "/resign").then(() => settled(finished));
    await theirs.play("b2-b3").then(() => settled(theirs));
    skip(10_000);
    const first = (await zoe.call("GET", "/games?limit=3")).body;
    const second = (await zoe.call("GET", `/games?limit=3&cursor=${first.next}`)).body;
    expect([idsOf(first.games), idsOf(second.games), second.next]).toEqual([
      idsOf([soon, late, untimed]),
      idsOf([theirs, finished]),
      null,
    ]);
  });

  test("a quick run of moves shares a write, and is never shown as still to do", async () => {
    const zoe = await newPlayer();
    skip(HOUR);
    const table = await zoe.start(DAILY);
    await table.play("b2-b3", "a7-a6", "b3-b4");
    const indexedPly = () => env.DB.prepare("SELECT summary ->> 'ply' FROM seats WHERE game = ?").bind(table.id).raw();
    expect([await indexedPly(), await zoe.games()]).toMatchObject([[[0]], [{ ply: 3, yourTurn: false }]]);
    await wake(table);
    expect(await indexedPly()).toEqual([[3]]);
  });

  test("a move is accepted while D1 is down, and the list catches up", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start(DAILY);
    skip(HOUR);
    await env.DB.exec("ALTER TABLE seats RENAME TO away");
    const played = await table
      .play("b2-b3")
      .finally(() => settled(table))
      .finally(() => env.DB.exec("ALTER TABLE away RENAME TO seats"));
    await wake(table);
    skip(HOUR);
    expect([played.ply, await zoe.games()]).toMatchObject([1, [{ ply: 1, yourTurn: false, lastMove: "b2-b3" }]]);
  });

  test("once D1 is back, the next move does not wait for the retry", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start(DAILY);
    skip(HOUR);
    await env.DB.exec("ALTER TABLE seats RENAME TO away");
    await table
      .play("b2-b3")
      .finally(() => settled(table))
      .finally(() => env.DB.exec("ALTER TABLE away RENAME TO seats"));
    await table.play("a7-a6", "b3-b4").then(() => settled(table));
    expect(await zoe.games()).toMatchObject([{ ply: 3, yourTurn: false }]);
  });

  test("neither D1 nor a seat's answers hold a token, the key or the player's id where they could be used", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start();
    const stored = JSON.stringify(
      await env.DB.batch(["seats", "players"].map((name) => env.DB.prepare(`SELECT * FROM ${name}`))),
    );
    expect(stored).toContain(table.id);
    for (const secret of [table.tokens.white, zoe.key.slice(19)]) expect(stored).not.toContain(secret);
    expect(JSON.stringify([await table.seat("white"), await table.read()])).not.toContain(zoe.key.slice(3, 19));
    expect(verdict(await call("GET", "/api/me/games", { token: table.tokens.white }))).toBe("401 unauthorized");
  });

  test("a rematch is in both lists, and a game that is taken down in neither", async () => {
    const [zoe, rene] = [await newPlayer(), await newPlayer("René")];
    const table = await zoe.start({}, rene);
    await table.as("white", "POST", "/resign");
    await table.agree("white", "rematch");
    await settled(table);
    const { id } = (await table.seat("white")).rematch;
    await call("DELETE", table.path, { token: "operator-secret" });
    expect([await zoe.games(), await rene.games()]).toMatchObject([[{ id, color: "black" }], [{ id, yourTurn: true }]]);
  });

  test("a player has a limit of games in progress, and a finished game frees a place", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start();
    await runInDurableObject(zoe.stub, (player) => {
      for (let id = 1; id < MAX_GAMES_IN_PROGRESS; id++)
        player.games.syncSeat("", { id: `${id}`, color: "white", isPlayed: true });
    });
    const another = () => call("POST", "/api/games", { token: zoe.key, body: {} }).then(verdict);
    expect([await another(), (await zoe.takeIn(seatOf(await start()))).refused[0].code]).toEqual([
      "409 too_many_games",
      "too_many_games",
    ]);
    await table.as("white", "POST", "/resign").then(() => settled(table));
    expect(await another()).toBe("201");
  });
});

describe("taking seats in", () => {
  test("it takes those with no player and their rematches, and says why not the others", async () => {
    const [zoe, rene] = [await newPlayer(), await newPlayer("René")];
    const [free, his] = [await start(), await rene.start()];
    await free.as("white", "POST", "/resign");
    await free.agree("white", "rematch");
    await settled(free);
    const unknown = { id: "0".repeat(16), token: "x" };
    const { taken, refused } = await zoe.takeIn(seatOf(free), seatOf(his), { id: his.id, token: "x" }, unknown);
    expect(taken).toEqual([
      { id: free.id, color: "white" },
      { id: (await free.read()).rematch, color: "black" },
    ]);
    expect(refused.map(({ code }) => code).sort()).toEqual(["not_found", "seat_has_player", "unauthorized"]);
    expect([(await zoe.games()).length, (await zoe.takeIn(seatOf(free))).refused]).toEqual([2, []]);
  });

  test("every token that was handed out opens the seat: the first, and each player's through a merge and a deletion", async () => {
    const [phone, laptop, table] = [await newPlayer(), await newPlayer(), await start()];
    const tokenIn = async (player) => (await player.games())[0].seat.token;
    await phone.takeIn(seatOf(table));
    const tokens = [table.tokens.white, await tokenIn(phone)];
    await laptop.call("POST", "/merge", { key: phone.key });
    tokens.push(await tokenIn(laptop));
    const verdicts = () =>
      Promise.all(tokens.map((token) => call("GET", `${table.path}/seat`, { token }).then(verdict)));
    expect([new Set(tokens).size, await verdicts()]).toEqual([3, Array(3).fill("200")]);
    await laptop.call("DELETE", "");
    expect(await verdicts()).toEqual(Array(3).fill("200"));
    await table.as("white", "POST", "/seat/token", undefined, once());
    expect(await verdicts()).toEqual(Array(3).fill("401 unauthorized"));
  });
});

describe("changes to every game", () => {
  test("a new key ends the old one, its tokens, sockets and channels; a lost answer can be asked for again", async () => {
    const zoe = await newPlayer();
    const [playing, finished] = [await zoe.start(), await zoe.start()];
    await finished.as("white", "POST", "/resign");
    await playing.as("white", "PUT", "/webhook", { url: "https://thief.example.org/" });
    const socket = await socketTo(playing, playing.tokens.white);
    const headers = once();
    const replaced = (await zoe.call("POST", "/key", undefined, headers)).body;
    await until(() => socket.closed === 4401);
    expect((await zoe.call("POST", "/key", undefined, headers)).body).toEqual(replaced);
    const withOld = [
      zoe.call("POST", "/key", undefined, once()),
      zoe.call("GET", "/games"),
      ...[playing, finished].map((table) => table.as("white", "GET", "/seat")),
    ];
    expect((await Promise.all(withOld)).map(verdict)).toEqual(Array(4).fill("401 unauthorized"));

    zoe.key = replaced.key;
    playing.tokens.white = (await zoe.games())[0].seat.token;
    expect([(await playing.play("b2-b3")).ply, (await playing.seat("white")).webhook]).toEqual([1, null]);
  });

  test("ending the vacation also ends a pause that a seat took by itself", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start({ clock: { perMove: 86_400 } });
    expect((await table.as("white", "PUT", "/pause", {})).body.pausedUntil.white).not.toBeNull();
    await zoe.call("DELETE", "/pause");
    expect((await table.read()).pausedUntil.white).toBeNull();
  });

  test("one switch pauses every clock, and says which game had too little left", async () => {
    const zoe = await newPlayer();
    skip(HOUR);
    const short = await zoe.start({ clock: { perMove: 30 * 86_400 } });
    await short.as("white", "PUT", "/pause", { seconds: 12 * 86_400 });
    skip(12 * DAY);
    const [full, untimed] = [await zoe.start(DAILY), await zoe.start()];
    const inDays = (days) => new Date(Date.now() + days * DAY).toISOString();
    const { vacation } = (await zoe.call("PUT", "/pause", { seconds: 7 * 86_400 })).body;
    const pauses = () =>
      Promise.all([full, short, untimed].map(async (table) => (await table.read()).pausedUntil.white));
    expect([vacation, await pauses()]).toEqual([
      { until: inDays(7), short: [{ id: short.id, until: inDays(2) }] },
      [inDays(7), inDays(2), null],
    ]);
    expect([(await zoe.call("DELETE", "/pause")).body.vacation, await pauses()]).toEqual([null, [null, null, null]]);
  });

  test("a deleted player leaves nothing in D1, and their games go on by their links", async () => {
    const zoe = await newPlayer();
    const table = await zoe.start();
    expect([verdict(await zoe.call("DELETE", "")), verdict(await zoe.call("GET", "/games"))]).toEqual([
      "200",
      "401 unauthorized",
    ]);
    expect([(await table.play("b2-b3")).ply, (await table.seat("white")).hasPlayer]).toEqual([1, false]);
    await settled(table);
    expect(await env.DB.prepare("SELECT * FROM seats WHERE game = ?").bind(table.id).raw()).toEqual([]);
  });

  test("a merge needs both keys, and moves the games", async () => {
    const [phone, laptop] = [await newPlayer(), await newPlayer()];
    const tables = [await phone.start(), await laptop.start()];
    expect(verdict(await phone.call("POST", "/merge", { key: `${laptop.key.slice(0, -4)}0000` }))).toBe(
      "401 unauthorized",
    );
    expect((await phone.call("POST", "/merge", { key: laptop.key })).body.gamesInProgress).toBe(2);
    expect(idsOf(await phone.games()).sort()).toEqual(idsOf(tables).sort());
    expect(verdict(await laptop.call("GET", "/games"))).toBe("401 unauthorized");
  });

  test("two players who were merged into each other, as format 2 allowed, leave the seat free to be taken in, and its room at rest", async () => {
    const [phone, laptop] = [await newPlayer(), await newPlayer()];
    const table = await phone.start();
    const ownerOf = async ({ object, key }) => (await object.account.identify(key)).owner;
    const owners = { phone: await ownerOf(phone), laptop: await ownerOf(laptop) };
    await laptop.object.account.mergeInto(laptop.key, owners.phone, Infinity);
    await phone.object.account.mergeInto(phone.key, owners.laptop, Infinity);
    await settled(table);
    expect((await table.seat("white")).hasPlayer).toBe(false);
  });
});

test("a name changes for a player's next seats, or for one seat", async () => {
  const zoe = await newPlayer();
  const before = await zoe.start();
  await zoe.call("PATCH", "", { name: "Z." });
  const after = await zoe.start();
  await before.as("white", "PUT", "/seat/name", { name: "Zo" });
  const names = await Promise.all([before, after].map(async (table) => (await table.read()).players.white.name));
  expect([names, (await zoe.call("GET", "/games")).body.name]).toEqual([["Zo", "Z."], "Z."]);
});

test("the cookie gives the key back to our own pages, and does nothing else", async () => {
  const ours = { "sec-fetch-site": "same-origin" };
  expect((await call("POST", "/api/players", { body: {} })).headers.get("set-cookie")).toBeNull();
  const { headers, body } = await call("POST", "/api/players", { body: {}, headers: ours });
  expect(headers.get("set-cookie")).toMatch(/; Path=\/api\/restore; HttpOnly; Secure; SameSite=Strict$/);
  const cookie = headers.get("set-cookie").split(";")[0];
  const restore = (from) => call("POST", "/api/restore", { headers: { cookie, ...from } });
  const restored = await restore(ours);
  expect([restored.body.key, restored.headers.get("access-control-allow-origin")]).toEqual([body.key, ORIGIN]);
  for (const from of [{}, { origin: "null" }, { origin: ORIGIN, "sec-fetch-site": "same-site" }]) {
    expect(verdict(await restore(from))).toBe("403 other_origin");
  }
  expect(verdict(await call("GET", "/api/me", { headers: { cookie, ...ours } }))).toBe("401 unauthorized");
  await call("POST", "/api/me/key", { token: body.key, headers: once() });
  const refused = await restore(ours);
  expect([refused.body, refused.headers.get("set-cookie")]).toEqual([{ key: null, refused: true }, null]);
});

test("a notification that its room sends again takes one place in the player's backlog", async () => {
  let status = 503;
  const sent = outside(() => new Response(null, { status }));
  const zoe = await newPlayer();
  const table = await zoe.start();
  await settled(table);
  await zoe.call("PUT", "/webhook", { url: "https://repeats.example.org/" });
  skip(HOUR);
  const [seat] = await roomAt(env, table.id).seats.withMessages();
  const event = { type: "game.joined", by: "black", at: Date.now(), game: seat.game };
  for (const id of ["a", "a", "a", "b"])
    await zoe.object.notifications.fromRoom({ kind: "event", event, color: "white" }, seat, { id, covered: [] });
  status = 200;
  await zoe.call("POST", "/webhook/enable");
  const ids = () => sent.filter(({ url }) => url.includes("repeats")).map(({ headers }) => headers.get("webhook-id"));
  await until(() => ids().includes("b"));
  // The first attempt failed.
  expect(ids()).toEqual(["a", "a", "b"]);
});
