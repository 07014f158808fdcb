import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { pushPayload } from "../../src/server/channels/push.ts";
import { headsOf } from "../../src/server/objects/outbox.ts";
import { playerWithKey } from "../../src/server/player/player.ts";
import { verdict } from "../support/client.ts";
import { call, documentsOf, evictObject, ORIGIN, outside, ring, settled, skip, until } from "./harness.ts";
import { DAILY, newPlayer } from "./people.ts";
import { newAddress, postbox } from "./postbox.ts";

/** Lets time pass without a sign from the player, and rings their alarm only if it is due. */
async function wait({ stub }, time = 0) {
  skip(time);
  await until(async () => {
    const alarm = await runInDurableObject(stub, (_, { storage }) => storage.getAlarm());
    if ((alarm ?? Infinity) <= Date.now()) await runDurableObjectAlarm(stub);
    const { json } = await runInDurableObject(stub, (_, { storage: { sql } }) =>
      sql.exec("SELECT json FROM documents WHERE name = 'state'").one(),
    );
    return headsOf(JSON.parse(json).queues).every(({ due }) => due > Date.now());
  });
}

async function post(owner, terms = {}) {
  const { id } = (await call("POST", "/api/challenges", { token: owner.key, body: { ...DAILY, ...terms } })).body
    .challenge;
  return {
    id,
    take: () => call("POST", `/api/challenges/${id}/accept`, { body: {} }),
    async after(time) {
      await wait(owner, time);
      const { status, closedBecause } = (await call("GET", `/api/challenges/${id}`)).body;
      return closedBecause ?? status;
    },
  };
}

test("an absence closes every challenge, and a program hears of each", async () => {
  const [sent, owner] = [outside(), await newPlayer()];
  await owner.call("PUT", "/webhook", { url: "https://away.example.org/" });
  const [first, second] = [await post(owner), await post(owner)];
  await evictObject(owner.stub);
  expect([await first.after(14 * DAY), await first.after(DAY), await second.after(0)]).toEqual([
    "open",
    "away",
    "away",
  ]);
  expect(sent.filter(({ url }) => url.includes("away.")).map(({ json }) => json)).toMatchObject(
    [first, second].map(({ id }) => ({ type: "challenge.closed", data: { challenge: { id, closedBecause: "away" } } })),
  );
});

test("a person hears of it once, by mail and in a chat", async () => {
  const [chat, { sent }, owner] = [outside(), postbox(), await newPlayer()];
  await owner.call("PUT", "/webhook", { url: "https://chat.example.org/", format: "discord", lang: "fr" });
  await owner.call("PUT", "/email", { address: newAddress() });
  await wait(owner);
  await call("POST", "/api/mail/confirm", { body: { token: /confirm=(\w+)/.exec(sent.pop().text)[1] } });
  await post(owner);
  await (await post(owner)).after(15 * DAY);
  expect(sent.map(({ text }) => text)).toEqual([expect.stringContaining("away for two weeks")]);
  expect(chat.map(({ json }) => json.content)).toEqual([expect.stringContaining("deux semaines d’absence")]);
});

test("a push about it leads to the home page", () => {
  const payload = pushPayload({ kind: "closing", because: "timeouts", challenge: {} }, { lang: "en" }, ORIGIN, {
    viaPlayer: true,
  });
  expect(JSON.parse(new TextDecoder().decode(payload))).toMatchObject({
    notification: { navigate: `${ORIGIN}/`, body: expect.stringContaining("your time ran out") },
  });
});

test("timeouts are told too, but not the owner's own closing", async () => {
  const [sent, owner] = [outside(), await newPlayer()];
  await owner.call("PUT", "/webhook", { url: "https://late.example.org/" });
  await call("DELETE", `/api/challenges/${(await post(owner)).id}`, { token: owner.key });
  const it = await post(owner, { color: "white" });
  const games = [(await it.take()).body.game, (await it.take()).body.game];
  skip(DAY);
  for (const game of games) await ring(game).then(() => settled(game));
  await wait(owner);
  expect(sent.flatMap(({ json }) => json.data.challenge?.closedBecause ?? [])).toEqual(["timeouts"]);
});

test.each([
  ["a list", (owner) => owner.games(), "open"],
  ["a request with the key", (owner) => owner.call("GET", ""), "open"],
  [
    "a move",
    (_, table) => call("POST", `${table.path}/moves`, { token: table.tokens.white, body: { move: "b2-b3", ply: 0 } }),
    "open",
  ],
  [
    "the opponent's message",
    (_, table) => call("POST", `${table.path}/messages`, { token: table.tokens.black, body: { text: "Hello" } }),
    "away",
  ],
])("%s on the tenth day decides the sixteenth", async (_, act, status) => {
  const owner = await newPlayer();
  const table = await owner.start();
  const it = await post(owner);
  await it.after(10 * DAY);
  expect((await act(owner, table)).status ?? 200).toBeLessThan(300);
  await settled(table);
  skip(MINUTE);
  await settled(table);
  expect([await it.after(6 * DAY), await it.after(10 * DAY)]).toEqual([status, "away"]);
});

test("listing writes once a day for an owner, and never for anyone else", async () => {
  const [owner, former] = [await newPlayer(), await newPlayer()];
  await post(owner);
  await call("DELETE", `/api/challenges/${(await post(former)).id}`, { token: former.key });
  skip(DAY + HOUR);
  const stored = () => Promise.all([owner, former].map(({ stub }) => documentsOf(stub)));
  const before = await stored();
  for (const player of [owner, former]) await player.games();
  const after = await stored();
  expect([after[0].state.seenAt, after[1]]).toEqual([Date.now(), before[1]]);
  skip(HOUR);
  await owner.games();
  expect(await stored()).toEqual(after);
});

test("a vacation pauses a challenge, and is no absence", async () => {
  const owner = await newPlayer();
  const it = await post(owner, { public: true });
  await playerWithKey(env, owner.key).account.setVacation(owner.key, Date.now() + 14 * DAY);
  expect([await it.after(13 * DAY), verdict(await it.take())]).toEqual(["paused", "409 challenge_paused"]);
  expect((await call("GET", "/api/challenges")).body.challenges.map(({ id }) => id)).not.toContain(it.id);
  expect([await it.after(DAY), await it.after(13 * DAY), await it.after(DAY)]).toEqual(["open", "open", "away"]);
});

test("ending a vacation early opens the challenge at once, even one posted meanwhile", async () => {
  const owner = await newPlayer();
  await playerWithKey(env, owner.key).account.setVacation(owner.key, Date.now() + DAY);
  const it = await post(owner);
  expect(await it.after(0)).toBe("paused");
  await playerWithKey(env, owner.key).account.setVacation(owner.key, null);
  expect(verdict(await it.take())).toBe("201");
});
