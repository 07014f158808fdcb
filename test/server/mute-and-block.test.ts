import { expect, test } from "vitest";
import { verdict } from "../support/client.ts";
import { call, create, evict, outside, settled, socketTo, start, until } from "./harness.ts";
import { acquainted, DAILY, meet, newPlayer, once, opponentsOf } from "./people.ts";
import { settle } from "./whole-site.ts";

const post = (player) => call("POST", "/api/challenges", { token: player.key, body: { ...DAILY, public: true } });
const challengeOf = async (player) => `/api/challenges/${(await post(player)).body.challenge.id}`;
const take = (path, player) => call("POST", `${path}/accept`, { token: player.key, body: {} });
const takeDown = (path, body = {}) => call("POST", `${path}/takedown`, { token: "operator-secret", body });

test("muted messages reach no seat, socket or channel, and their sender sees no difference", async () => {
  const sent = outside();
  const zoe = await newPlayer();
  await zoe.call("PUT", "/webhook", { url: "https://player.example.org/" });
  const table = await zoe.start();
  await table.as("white", "PUT", "/webhook", { url: "https://seat.example.org/" });
  await table.play("b2-b3");
  const asBlack = async () => [await table.read(), await table.seat("black")];
  const before = await asBlack();
  await table.as("white", "PUT", "/seat/mute");
  expect(await asBlack()).toEqual(before);
  await settled(table);
  await evict(table);

  const socket = await socketTo(table, table.tokens.white);
  await table.as("black", "POST", "/messages", { text: "rude" });
  await table.as("black", "POST", "/moves", { move: "a7-a6", ply: 1, message: "ruder" });
  await table.as("white", "POST", "/messages", { text: "bye" });
  await until(() => sent.filter(({ json }) => json.data.move === "a7-a6").length === 2);
  await until(() => JSON.stringify(socket.messages).includes("bye"));
  const seat = await table.seat("white");
  expect(JSON.stringify([sent, socket.messages, seat])).not.toContain("rude");
  expect([seat.opponentMuted, (await table.seat("black")).messages.length]).toEqual([true, 3]);
  expect((await table.as("white", "DELETE", "/seat/mute")).body.messages).toHaveLength(3);
  socket.close();
});

test("an opponent stays muted in a rematch", async () => {
  const table = await start();
  await table.as("white", "PUT", "/seat/mute");
  await table.as("black", "POST", "/resign");
  await table.agree("black", "rematch");
  await settled(table);
  const muted = [];
  for (const color of ["white", "black"]) {
    const { id, token } = (await table.seat(color)).rematch;
    muted.push((await call("GET", `/api/games/${id}/seat`, { token })).body.opponentMuted);
  }
  expect(muted).toEqual([true, false]);
});

test("a blocked player cannot take a challenge until unblocked, and is known only by a game", async () => {
  const [zoe, rene, other] = [await newPlayer(), await newPlayer("René"), await newPlayer()];
  const { id } = await zoe.start({}, rene);
  const path = await challengeOf(zoe);
  expect(verdict(await other.call("PUT", `/blocked/${id}`))).toBe("404 not_found");
  expect(verdict(await zoe.call("PUT", `/blocked/${(await zoe.start()).id}`))).toBe("409 no_player");
  await zoe.call("PUT", `/blocked/${id}`);
  expect((await zoe.call("PUT", `/blocked/${id}`)).body.blocked).toEqual([{ game: id, name: "René" }]);
  expect([(await take(path, rene)).body.code, (await take(path, other)).status]).toEqual(["challenge_refused", 201]);
  await zoe.call("DELETE", `/blocked/${id}`);
  expect((await take(path, rene)).status).toBe(201);
});

test("the operator removes a challenge with its name, bars its player, and lifts the bar", async () => {
  const [rude, zoe] = [await newPlayer("Rude"), await newPlayer()];
  const [first, second, zoes] = [await challengeOf(rude), await challengeOf(rude), await challengeOf(zoe)];
  const removed = { name: "", status: "closed", closedBecause: "operator" };
  await takeDown(first);
  expect([(await call("GET", first)).body, (await call("GET", second)).body]).toMatchObject([
    removed,
    { name: "Rude", status: "open" },
  ]);
  await takeDown(first, { bar: true });
  await takeDown(first);
  expect((await call("GET", second)).body).toMatchObject(removed);
  expect([(await post(rude)).body.code, (await take(zoes, rude)).body.code]).toEqual(["barred", "barred"]);
  await takeDown(first, { bar: false });
  expect([(await post(rude)).status, verdict(await take(first, zoe))]).toEqual([201, "410 challenge_closed"]);
});

test("nothing that a muted person writes arrives, from any game, under any name or player", async () => {
  const sent = outside();
  const { zoe, sam, samId, table: past } = await acquainted();
  const going = await meet(zoe, sam);
  const waiting = await create({}, zoe.key);
  await zoe.call("PUT", "/webhook", { url: "https://player.example.org/" });
  await waiting.as("white", "PUT", "/webhook", { url: "https://seat.example.org/" });
  expect((await zoe.call("PATCH", `/opponents/${samId}`, { muted: true })).body).toMatchObject({
    muted: true,
    blocked: false,
  });

  const alias = await newPlayer("rude alias");
  await alias.call("POST", "/merge", { key: sam.key });
  await waiting.join({ name: "" }, { authorization: `Bearer ${alias.key}` });
  const tokenOf = async ({ id }) => (await alias.games(`?game=${id}`))[0].seat.token;
  for (const table of [past, going, waiting]) {
    table.tokens.black = await tokenOf(table);
    // The seat leaves its player in one game, which must not end the mute.
    if (table === going)
      table.tokens.black = (await table.as("black", "POST", "/seat/token", undefined, once())).body.token;
    await table.as("black", "PUT", "/seat/name", { name: "rude name" });
    await table.as("black", "POST", "/messages", { text: "rude words" });
    await table.as("black", "POST", "/offers", { kind: table === past ? "rematch" : "draw" });
  }
  const [{ id: zoeId }] = await opponentsOf(alias);
  await call("POST", "/api/challenges", { token: alias.key, body: { ...DAILY, opponent: zoeId } });
  await post(alias);
  await settle();

  const seats = await Promise.all([past, going, waiting].map((table) => table.seat("white")));
  const lists = await Promise.all(
    ["/games?challenges=true", "/opponents", "/export"].map((path) => zoe.call("GET", path)),
  );
  expect(JSON.stringify([sent, seats, lists.map(({ text }) => text)])).not.toContain("rude");
  expect(seats.map(({ opponentMutedAs }) => opponentMutedAs)).toEqual(["Sam", "Sam", "Sam"]);
  expect(sent.filter(({ json }) => /offer|invitation/.test(json.type))).toHaveLength(5);

  const [{ id, muted }] = await opponentsOf(zoe);
  await zoe.call("PATCH", `/opponents/${id}`, { muted: false });
  expect([muted, (await past.seat("white")).messages.length, (await opponentsOf(zoe))[0].name]).toEqual([
    true,
    1,
    "rude name",
  ]);
});

test("a muted person can still remove their name", async () => {
  const { zoe, samId, table } = await acquainted();
  await zoe.call("PATCH", `/opponents/${samId}`, { muted: true });
  await table.as("black", "DELETE", "/seat/name");
  await settled(table);
  expect((await opponentsOf(zoe))[0].name).toBe("");
});

test("a blocked person gets no game in any way, and their invitations and offers seem to wait", async () => {
  const sent = outside();
  const { zoe, sam, samId, zoeId, table } = await acquainted();
  await zoe.call("PUT", "/webhook", { url: "https://player.example.org/" });
  await zoe.call("PUT", `/blocked/${table.id}`);
  expect(await opponentsOf(zoe)).toMatchObject([{ muted: false, blocked: true }]);
  const invite = (player, opponent) =>
    call("POST", "/api/challenges", { token: player.key, body: { ...DAILY, opponent } });

  const { challenge } = (await invite(sam, zoeId)).body;
  const { offer } = (await table.as("black", "POST", "/offers", { kind: "rematch" })).body;
  await settle();
  expect([challenge.status, offer.kind]).toEqual(["open", "rematch"]);
  expect([sent, (await zoe.call("GET", "/invitations")).body.challenges, (await zoe.games())[0].offer]).toEqual([
    [],
    [],
    null,
  ]);

  const joinAs = async (host, { key }) => (await create({}, host.key)).join({}, { authorization: `Bearer ${key}` });
  const attempts = [
    await take(`/api/challenges/${challenge.id}`, zoe),
    await table.as("white", "POST", `/offers/${offer.id}/accept`),
    await invite(zoe, samId),
    await take(await challengeOf(sam), zoe),
    await take(await challengeOf(zoe), sam),
    await joinAs(zoe, sam),
    await joinAs(sam, zoe),
  ];
  expect(attempts.map(verdict)).toEqual(attempts.map(() => "403 challenge_refused"));
  await zoe.call("PATCH", `/opponents/${samId}`, { blocked: false });
  expect([(await zoe.call("GET", "")).body.blocked, verdict(await joinAs(zoe, sam))]).toEqual([[], "200"]);
});

test("a muted person's name can be hidden, and their tournament's title is", async () => {
  const { zoe, sam, samId } = await acquainted(["Zoé", "Lout"]);
  const home = async () => (await zoe.call("GET", "/games?challenges=true")).body;
  await call("POST", "/api/tournaments", {
    token: sam.key,
    body: { ...DAILY, name: "Insults", maxEntrants: 4, public: true },
  });
  await settle();
  expect(JSON.stringify(await home())).toMatch(/Lout.*Insults/);
  const { body } = await zoe.call("PATCH", `/opponents/${samId}`, { hideName: true });
  expect(body).toMatchObject({ name: "", muted: true });
  expect(JSON.stringify(await home())).not.toMatch(/Lout|Insults/);
  await zoe.call("PATCH", `/opponents/${samId}`, { muted: false });
  await settle();
  expect(JSON.stringify(await home())).toMatch(/Lout.*Insults/);

  const table = await start();
  expect((await table.as("white", "PUT", "/seat/mute/name")).body).toMatchObject({
    opponentMuted: true,
    opponentMutedAs: "",
  });
});
