import { expect, test } from "vitest";
import { DAY } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { call, outside, skip, until } from "./harness.ts";
import { acquainted, DAILY, meet, newPlayer, once, opponentsOf } from "./people.ts";
import { newAddress, postbox } from "./postbox.ts";
import { settle } from "./whole-site.ts";

const invite = (player, opponent, terms = {}, headers?) =>
  call("POST", "/api/challenges", { token: player.key, body: { ...DAILY, opponent, ...terms }, headers });
const answer = (player, { id }, how) =>
  call("POST", `/api/challenges/${id}/${how}`, { token: player?.key, body: how === "accept" ? {} : undefined });
const waitingFor = async (player) => (await player.call("GET", "/invitations")).body.challenges;
const sentBy = async (player) => (await player.call("GET", "/games?challenges=true")).body.challenges.sent;

test("an invitation is for one game with one person, reaches their channels once, and is never public", async () => {
  const sent = outside();
  const { zoe, sam, samId, zoeId } = await acquainted();
  await sam.call("PUT", "/webhook", { url: "https://sam.example.org/" });
  const [terms, headers] = [{ clock: null, color: "black", public: true, maxGames: 9 }, once()];
  const { challenge } = (await invite(zoe, samId, terms, headers)).body;
  expect((await invite(zoe, samId, terms, headers)).body.challenge.id).toBe(challenge.id);
  expect(challenge).toMatchObject({ kind: "invitation", public: false, maxGames: 1, opponent: { id: samId } });
  expect(await waitingFor(sam)).toMatchObject([{ id: challenge.id, name: "Zoé", opponent: { id: zoeId } }]);
  expect([await waitingFor(zoe), (await zoe.call("GET", "")).body.challenges]).toEqual([[], []]);
  await until(() => sent.length > 0);
  expect(sent.map(({ json }) => [json.type, json.data.challenge.id])).toEqual([["invitation.received", challenge.id]]);

  for (const stranger of [await newPlayer(), undefined])
    expect(verdict(await answer(stranger, challenge, "accept"))).toBe("403 challenge_refused");
  expect(verdict(await answer(await newPlayer(), challenge, "decline"))).toBe("403 challenge_refused");
  const { game, seat } = (await answer(sam, challenge, "accept")).body;
  expect([seat.color, game.clock, game.players]).toEqual([
    "white",
    null,
    { white: { name: "Sam" }, black: { name: "Zoé" } },
  ]);
  expect([await waitingFor(sam), await sentBy(zoe)]).toEqual([[], []]);
  expect(verdict(await answer(sam, challenge, "accept"))).toBe("410 challenge_closed");
});

test("only an invitation may have no clock", async () => {
  expect(verdict(await invite(await newPlayer(), undefined, { clock: null }))).toBe("400 invalid_request");
});

test("one that is declined, withdrawn or two weeks old makes way for the next", async () => {
  const sent = outside();
  const { zoe, sam, samId, zoeId } = await acquainted();
  await zoe.call("PUT", "/webhook", { url: "https://zoe.example.org/", format: "text" });
  const endings = {
    declined: (challenge) => answer(sam, challenge, "decline"),
    owner: ({ id }) => call("DELETE", `/api/challenges/${id}`, { token: zoe.key }),
    lapsed: () => skip(14 * DAY),
  };
  for (const [because, end] of Object.entries(endings)) {
    skip(1000);
    const { challenge } = (await invite(zoe, samId)).body;
    skip(1000);
    expect([await invite(zoe, samId), await invite(sam, zoeId)].map(verdict)).toEqual(
      Array(2).fill("409 invitation_waits"),
    );
    await end(challenge);
    expect(verdict(await answer(sam, challenge, "accept"))).toBe("410 challenge_closed");
    await settle();
    expect([await waitingFor(sam), await sentBy(sam)]).toEqual([[], []]);
    expect((await sentBy(zoe)).map(({ closedBecause }) => closedBecause)).toEqual(because === "owner" ? [] : [because]);
  }
  expect(sent.filter(({ url }) => url.includes("zoe")).map(({ text }) => text.split("\n")[0])).toEqual([
    "Sam declined your invitation.",
  ]);
});

test("of two invitations sent at the same moment, one stays", async () => {
  for (let round = 0; round < 5; round++) {
    const { zoe, sam, samId, zoeId } = await acquainted();
    const answers = await Promise.all([invite(zoe, samId), invite(sam, zoeId)]);
    expect(answers.map(verdict)).toContain("201");
    await settle();
    expect([...(await waitingFor(zoe)), ...(await waitingFor(sam))]).toHaveLength(1);
  }
});

test("an invitation follows both people through merges, and begins paused for one on vacation", async () => {
  const { zoe, sam, samId } = await acquainted();
  await invite(zoe, samId);
  const [zoesPhone, samsPhone] = [await newPlayer("Zoé"), await newPlayer("Sam")];
  await zoesPhone.call("POST", "/merge", { key: zoe.key });
  await samsPhone.call("POST", "/merge", { key: sam.key });
  await zoesPhone.call("PUT", "/pause", {});
  await settle();
  expect(await sentBy(zoesPhone)).toHaveLength(1);
  const { game, seat } = (await answer(samsPhone, (await waitingFor(samsPhone))[0], "accept")).body;
  expect(game.pausedUntil[seat.color === "white" ? "black" : "white"]).not.toBeNull();
});

test("an invitation comes by mail, with its terms and the sender's name as text", async () => {
  const mail = postbox();
  const { zoe, sam, samId } = await acquainted(["<b>Zoé", "Sam"]);
  await sam.call("PUT", "/email", { address: newAddress() });
  const token = /confirm=(\w+)/.exec((await until(() => mail.sent.pop())).text)[1];
  await call("POST", "/api/mail/confirm", { body: { token } });
  await invite(zoe, samId);
  const { subject, text, html } = await until(() => mail.sent.find((letter) => letter.text.includes("invites")));
  expect([subject, text.split("\n")[0]]).toEqual([
    "Gounki: <b>Zoé invites you to a game",
    "<b>Zoé invites you to a game. 1 day a move · Random colours.",
  ]);
  expect(html).not.toContain("<b>");
});

test("a decline stays however many invitations close after it, and a withdrawal shows to the invitee", async () => {
  const { zoe, sam, samId } = await acquainted();
  const ann = await newPlayer("Ann");
  await meet(zoe, ann);
  await settle();
  const annId = (await opponentsOf(zoe)).find(({ name }) => name === "Ann").id;
  const declined = (await invite(zoe, samId)).body.challenge;
  await answer(sam, declined, "decline");
  let last: { id: string };
  for (let count = 0; count < 7; count++) {
    last = (await invite(zoe, annId)).body.challenge;
    await settle();
    await call("DELETE", `/api/challenges/${last.id}`, { token: zoe.key });
  }
  await settle();
  expect(await sentBy(zoe)).toMatchObject([{ id: declined.id, closedBecause: "declined" }]);
  const { received, withdrawn } = (await ann.call("GET", "/games?challenges=true")).body.challenges;
  expect([received, withdrawn]).toMatchObject([[], [{ id: last.id, opponent: { name: "Zoé" } }]]);
});

test("an invitation that met a block shows once it stands in the way of another", async () => {
  const { zoe, sam, samId, zoeId } = await acquainted();
  await zoe.call("PATCH", `/opponents/${samId}`, { blocked: true });
  const hidden = (await invite(sam, zoeId)).body.challenge;
  await settle();
  expect((await zoe.call("GET", "/games")).body.games[0].opponent).toEqual({ id: samId, blocked: true });
  await zoe.call("PATCH", `/opponents/${samId}`, { blocked: false });
  await invite(zoe, samId);
  await settle();
  expect(await waitingFor(zoe)).toMatchObject([{ id: hidden.id }]);
});

test("a challenge that closed by itself shows until its owner posts another", async () => {
  const zoe = await newPlayer();
  const post = async () => (await call("POST", "/api/challenges", { token: zoe.key, body: DAILY })).body.challenge;
  const closed = async () => (await zoe.call("GET", "/games?challenges=true")).body.challenges.closed;
  const { id } = await post();
  skip(16 * DAY);
  await settle();
  expect(await closed()).toMatchObject([{ id, closedBecause: "away" }]);
  skip(1000);
  await post();
  expect(await closed()).toEqual([]);
});
