import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { DAY, HOUR, MAX_OPEN_CHALLENGES } from "../../src/game/limits.ts";
import { listChallenges } from "../../src/server/db/challenges.ts";
import { Room } from "../../src/server/room/room.ts";
import { verdict } from "../support/client.ts";
import { call, evictObject, outside, ring, settled, skip, until } from "./harness.ts";
import { DAILY, newPlayer, once, postChallenge } from "./people.ts";

async function challenge(terms = {}, owner = undefined) {
  owner ??= await newPlayer();
  const posted = await call("POST", "/api/challenges", { token: owner.key, body: { ...DAILY, ...terms } });
  const path = `/api/challenges/${posted.body.challenge?.id}`;
  return {
    ...posted.body.challenge,
    posted,
    owner,
    path,
    read: async () => (await call("GET", path)).body,
    take: (taker?, headers?) => call("POST", `${path}/accept`, { token: taker?.key, body: {}, headers }),
  };
}

const listed = async () => (await call("GET", "/api/challenges?limit=50")).body.challenges.map(({ id }) => id);

async function abort({ game, seat }) {
  await call("POST", `/api/games/${game.id}/abort`, { token: seat.token });
  await settled(game);
}

test("a taker gets a game with the owner at once, who has it in their list and hears of it", async () => {
  const sent = outside();
  const it = await challenge({ color: "black", bot: true });
  await it.owner.call("PUT", "/webhook", { url: "https://zoe.example.org/" });
  const rene = await newPlayer("René");
  const { game, seat } = (await it.take(rene)).body;
  expect([game.status, game.players, seat.color]).toEqual([
    "playing",
    { white: { name: "René" }, black: { name: "Zoé", bot: true } },
    "white",
  ]);
  expect([await it.owner.games(), await rene.games()]).toMatchObject([
    [{ id: game.id, color: "black" }],
    [{ seat: { token: seat.token } }],
  ]);
  await until(() => sent.length > 0);
  expect(sent[0].json).toMatchObject({ type: "game.joined", data: { by: "white", color: "black" } });
});

test("twelve takers for three places make three games, and one that ends frees its place", async () => {
  const it = await challenge({ maxGames: 3, public: true });
  expect(await listed()).toContain(it.id);
  const answers = await Promise.all(Array.from({ length: 12 }, () => it.take()));
  expect(answers.map(verdict).sort()).toEqual([...Array(3).fill("201"), ...Array(9).fill("409 challenge_full")]);
  expect([(await it.owner.games()).length, (await it.read()).status, (await listed()).includes(it.id)]).toEqual([
    3,
    "full",
    false,
  ]);
  await abort(answers.find(({ status }) => status === 201).body);
  expect([(await listed()).includes(it.id), verdict(await it.take())]).toEqual([true, "201"]);
});

test("nobody takes their own, or holds two games from one, and a repeat gets the same seat", async () => {
  const [it, rene, headers] = [await challenge(), await newPlayer("René"), once()];
  const { body } = await it.take(rene, headers);
  expect([
    verdict(await it.take(it.owner)),
    verdict(await it.take(rene)),
    (await it.take(rene, headers)).body.seat,
  ]).toEqual(["409 already_playing", "409 already_playing", body.seat]);
  await abort(body);
  expect(verdict(await it.take(rene))).toBe("201");
});

test("a place whose room failed to open is kept, and the room opens later", async () => {
  const [it, headers] = [await challenge({ maxGames: 1 }), once()];
  skip(HOUR);
  vi.spyOn(Room.prototype, "start").mockRejectedValueOnce(new Error("down"));
  expect([verdict(await it.take(undefined, headers)), verdict(await it.take())]).toEqual([
    "500 internal",
    "409 challenge_full",
  ]);
  await evictObject(it.owner.stub);
  skip(HOUR);
  await runDurableObjectAlarm(it.owner.stub);
  const [{ id }] = await until(async () => it.owner.games().then((games) => games.length > 0 && games));
  expect((await it.take(undefined, headers)).body.game.id).toBe(id);
});

test("only its owner closes a challenge, and deleting them closes it and takes their name", async () => {
  const [it, stranger] = [await challenge({ public: true }), await newPlayer()];
  const other = await challenge({}, it.owner);
  expect(verdict(await call("DELETE", it.path, { token: stranger.key }))).toBe("401 unauthorized");
  expect((await call("DELETE", it.path, { token: it.owner.key })).body).toMatchObject({
    status: "closed",
    closedBecause: "owner",
  });
  expect([verdict(await it.take()), (await listed()).includes(it.id)]).toEqual(["410 challenge_closed", false]);
  await it.owner.call("DELETE", "");
  expect([await it.read(), await other.read()]).toMatchObject(Array(2).fill({ status: "closed", name: "" }));
  expect(verdict(await other.take())).toBe("410 challenge_closed");
});

test.each([
  ["white", "closed"],
  ["black", "open"],
])("two games that time out on White's move, with the owner %s, leave it %s", async (color, status) => {
  const it = await challenge({ color });
  const games = [(await it.take()).body.game, (await it.take()).body.game];
  skip(DAY);
  for (const game of games) await ring(game).then(() => settled(game));
  expect(await it.read()).toMatchObject({ status, games: 0 });
});

test("a challenge needs a clock, and a player has only so many", async () => {
  const owner = await newPlayer();
  expect(verdict((await challenge({ clock: null }, owner)).posted)).toBe("400 invalid_request");
  const headers = once();
  for (const _ of [1, 2]) await call("POST", "/api/challenges", { token: owner.key, body: DAILY, headers });
  for (let count = 1; count < MAX_OPEN_CHALLENGES; count++) expect((await challenge({}, owner)).status).toBe("open");
  expect(verdict((await challenge({}, owner)).posted)).toBe("409 too_many_challenges");
});

test("a public challenge refuses a name that is a link", async () => {
  const post = async (name) => verdict((await challenge({ public: true }, await newPlayer(name))).posted);
  expect([await post("pills.example"), await post("Jean.Luc")]).toEqual(["422 name_is_link", "201"]);
});

test("a rename reaches open challenges, but puts no link in a public one", async () => {
  const owner = await newPlayer();
  const ids = [(await postChallenge(owner, { public: true })).id, (await postChallenge(owner)).id];
  async function namesAfter(name) {
    await owner.call("PATCH", "", { name });
    return Promise.all(ids.map(async (id) => (await call("GET", `/api/challenges/${id}`)).body.name));
  }
  expect(await namesAfter("Zed")).toEqual(["Zed", "Zed"]);
  expect(await namesAfter("pills.com")).toEqual(["Zed", "pills.com"]);
  expect(await namesAfter("\u3164")).toEqual(["", ""]);
});

test("read with a key, a challenge leads a taker to their game, and knows its owner", async () => {
  const [owner, taker] = [await newPlayer(), await newPlayer()];
  const path = `/api/challenges/${(await postChallenge(owner, { maxGames: 1 })).id}`;
  const { game } = (await call("POST", `${path}/accept`, { token: taker.key, body: {} })).body;
  const seen = [];
  for (const token of [taker.key, owner.key, (await newPlayer()).key, "pk_ended", undefined]) {
    const { body } = await call("GET", path, { token });
    seen.push([body.status, body.game, body.own].join());
  }
  expect(seen).toEqual([`full,${game.id},`, "full,,true", "full,,", "full,,", "full,,"]);
});

test("a player's list can bring their own challenges and the public ones of others", async () => {
  const [mine, theirs, hidden] = [
    await challenge({ public: true }),
    await challenge({ public: true }),
    await challenge(),
  ];
  const { challenges } = (await mine.owner.call("GET", "/games?challenges=true")).body;
  const shown = challenges.public.map(({ id }) => id);
  expect([challenges.own.map(({ id }) => id), [mine, theirs, hidden].map(({ id }) => shown.includes(id))]).toEqual([
    [mine.id],
    [false, true, false],
  ]);
});

test("the public list is one query, on its index, and pages", async () => {
  for (const _ of [1, 2]) await challenge({ public: true });
  const prepared = vi.spyOn(env.DB, "prepare");
  const first = await listChallenges(env.DB, 1);
  const queries = prepared.mock.calls.map(([query]) => query);
  const plan = await env.DB.prepare(`EXPLAIN QUERY PLAN ${queries[0]}`).bind(2).raw();
  expect([queries.length, plan.map((step) => step.at(-1))]).toEqual([
    1,
    [expect.stringContaining("challenges_listed"), expect.stringContaining("SEARCH players")],
  ]);
  expect((await listChallenges(env.DB, 1, first.next)).rows[0].challenge.id).toBe((await listed())[1]);
});
