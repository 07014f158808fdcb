import { beforeEach, expect, test } from "vitest";
import { MAX_OPEN_CHALLENGES } from "../../src/game/limits.ts";
import { call, skip } from "./harness.ts";
import { acquainted, newPlayer, once, postChallenge } from "./people.ts";
import { loseSite } from "./whole-site.ts";

const find = (player, headers?) => player.call("POST", "/find", undefined, headers);
const listed = async () => (await call("GET", "/api/challenges")).body.challenges;

beforeEach(() => loseSite());

test("people who ask at the same moment get one game in pairs, and no wish is left over but the odd one's", async () => {
  const people = await Promise.all(Array.from({ length: 7 }, (_, index) => newPlayer(`Person ${index}`)));
  const answers = await Promise.all(people.map((person) => find(person)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 201, 201, 201]);
  const counts = await Promise.all(people.map(async (person) => (await person.games()).length));
  expect([counts.sort(), (await listed()).length]).toEqual([[0, 1, 1, 1, 1, 1, 1], 1]);
});

test("a wish is the same each time, counts against no limit, and ends by leading to its game", async () => {
  const [zoe, sam] = [await newPlayer(), await newPlayer("Sam")];
  for (let count = 0; count < MAX_OPEN_CHALLENGES; count++) await postChallenge(zoe);
  const wishes = await Promise.all([find(zoe), find(zoe), find(zoe)]);
  const [id, ...others] = new Set(wishes.map(({ body }) => body.challenge.id));
  const { game } = (await find(sam)).body;
  expect([others, await listed()]).toEqual([[], []]);
  const { body } = await call("GET", `/api/challenges/${id}`, { token: zoe.key });
  expect(body).toMatchObject({ kind: "wish", status: "closed", closedBecause: "taken", game: game.id });
});

test("a repeat gets the same game or the same wish, and a game from another's challenge ends one's own wish", async () => {
  const [zoe, sam] = [await newPlayer(), await newPlayer("Sam")];
  const [first, second] = [once(), once()];
  const { challenge } = (await find(zoe, first)).body;
  await postChallenge(sam, { public: true });
  const { seat } = (await find(zoe, second)).body;
  expect((await find(zoe, second)).body.seat).toEqual(seat);
  expect((await find(zoe, first)).body.challenge).toMatchObject({ id: challenge.id, status: "closed" });
  expect([(await zoe.games()).length, (await listed()).map(({ name }) => name)]).toEqual([1, ["Sam"]]);
});

test("a person comes before a bot, the oldest first, and nobody gets a short clock unseen", async () => {
  const posted = { Bot: { bot: true }, Hourly: { clock: { perMove: 3600 } }, Older: {}, Newer: {} };
  for (const [name, terms] of Object.entries(posted)) {
    await postChallenge(await newPlayer(name), { ...terms, public: true, color: "white" });
    skip(1000);
  }
  const zoe = await newPlayer();
  const met = [];
  for (const _ of Object.keys(posted)) met.push((await find(zoe)).body.game?.players.white.name);
  expect(met).toEqual(["Older", "Newer", "Bot", undefined]);
});

test.each(["zoe", "sam"])("a block keeps two people apart when %s asks first", async (first) => {
  const { zoe, sam, samId } = await acquainted();
  await zoe.call("PATCH", `/opponents/${samId}`, { blocked: true });
  for (const person of first === "zoe" ? [zoe, sam] : [sam, zoe]) expect((await find(person)).status).toBe(200);
  expect((await zoe.call("GET", "/games?challenges=true")).body.challenges.public).toEqual([]);
});

test("someone who waits behind 60 bots is found", async () => {
  const waiting = await newPlayer("Early");
  await postChallenge(waiting, { public: true });
  for (let bot = 0; bot < 12; bot++) {
    const owner = await newPlayer("Bot");
    for (let count = 0; count < MAX_OPEN_CHALLENGES; count++) await postChallenge(owner, { public: true, bot: true });
  }
  const { game } = (await (await newPlayer("Late")).call("POST", "/find")).body;
  expect(
    Object.values(game.players)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["Early", "Late"]);
});
