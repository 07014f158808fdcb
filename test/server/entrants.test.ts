// Who an entrant is, what they are called, and what counts when they stay away.
import { beforeEach, expect, test } from "vitest";
import { DAY } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { club } from "./club.ts";
import { asOperator, call, outside, skip } from "./harness.ts";
import { meet, newPlayer, once, postChallenge } from "./people.ts";
import { loseSite, settle } from "./whole-site.ts";

beforeEach(() => loseSite());

const namesIn = ({ entrants }) => entrants.map(({ name }) => name);
const ownTournaments = async (player) => (await player.call("GET", "/games?challenges=true")).body.tournaments.own;

/** A club of three whose first edition Ann has won, with the second open. */
async function afterFirstEdition() {
  const made = await club(3);
  const [ann, bo, cy] = made.entrants;
  await made.start();
  for (const pair of [
    [ann, bo],
    [ann, cy],
    [bo, cy],
  ])
    await made.beat(...pair);
  await made.as(made.organiser, "POST", "/editions");
  return made;
}

test("entrants who never came score nothing from each other", async () => {
  const { start, entrants, table, read } = await club(3);
  await start();
  for (const { id, yourTurn } of await entrants[0].games())
    if (yourTurn)
      await call("POST", `/api/games/${id}/moves`, { token: entrants[0].key, body: { move: "b2-b3", ply: 0 } });
  skip(2 * DAY);
  await settle();
  expect([(await read()).status, (await table()).sort()]).toEqual(["finished", ["Ann 4", "Bo 0", "Cy 0"]]);
});

test("an early leaver's games count for nobody's points, but still for the ratings", async () => {
  const { start, beat, as, entrants, table, read } = await club(4);
  const [ann, , , leaver] = entrants;
  await start();
  await beat(leaver, ann);
  await as(leaver, "DELETE", `/entrants/${leaver.entrant}`);
  const { groups, ratings } = await read();
  expect([
    (await table()).every((row) => row.endsWith(" 0")),
    groups[0].games.filter((game) => game.void).length,
  ]).toEqual([true, 6]);
  expect(ratings[0]).toMatchObject({ entrant: leaver.entrant, games: 2 });
});

test.each([false, true])(
  "a past entrant who enters from a new phone is one rated person again (both entered: %s)",
  async (both) => {
    const { entrants, enter, read, as } = await afterFirstEdition();
    const [[ann], phone] = [entrants, await newPlayer("Ann")];
    const [rated, { ratings }] = [ann.entrant, await read()];
    await enter(phone);
    if (both) await enter(ann);
    await phone.call("POST", "/merge", { key: ann.key });
    const { body } = await as(phone, "GET", "");
    expect([body.entrants.map(({ id }) => id), body.you.entrant, body.ratings]).toEqual([[rated], rated, ratings]);
  },
);

test("rows that have started stay apart, and their games count for one rating, except against each other", async () => {
  const { entrants, as, read } = await afterFirstEdition();
  const [ann, bo] = entrants;
  await ann.call("POST", "/merge", { key: bo.key });
  const { you, groups } = (await as(ann, "GET", "?edition=1")).body;
  expect([[you.entrant, ...you.others].sort(), groups[0].standings.length]).toEqual([
    [ann.entrant, bo.entrant].sort(),
    3,
  ]);
  await ann.call("DELETE", "");
  expect((await read()).ratings.map(({ name, games }) => [name, games])).toEqual([
    ["Ann", 4],
    ["Cy", 4],
  ]);
});

test("a name belongs to its edition, one that was taken down stays so, and a second of a kind gets a number", async () => {
  const { id, entrants, enter, read, as } = await afterFirstEdition();
  const [ann, bo, cy] = entrants;
  await asOperator("POST", `/api/tournaments/${id}/takedown`, { entrant: bo.entrant });
  await enter(ann, { name: "Léa" });
  await enter(bo, { name: "Rude" });
  const { tournament } = (await enter(cy, { name: " LE\u0301A " })).body;
  expect([namesIn(tournament), tournament.you.hasSharedName]).toEqual([["Léa", "", "LE\u0301A (2)"], true]);
  expect(namesIn((await as(cy, "PATCH", `/entrants/${cy.entrant}`, { name: "Léa M" })).body)).toEqual([
    "Léa",
    "",
    "Léa M",
  ]);
  expect(verdict(await as(ann, "PATCH", `/entrants/${cy.entrant}`, { name: "Mine" }))).toBe("403 not_organiser");
  const first = await read("?edition=1");
  expect([namesIn(first), first.ratings.map(({ name }) => name)]).toEqual(Array(2).fill(["Ann", "", "Cy"]));
});

test("whoever the organiser removed or blocks cannot enter, and a removal is told and named as one", async () => {
  const sent = outside();
  const { entrants, organiser, as, enter, start } = await club(4);
  const [[ann, bo], blocked] = [entrants, await newPlayer()];
  await organiser.call("PUT", `/blocked/${(await meet(organiser, blocked)).id}`);
  await ann.call("PUT", "/webhook", { url: "https://ann.example.org/" });
  await as(organiser, "DELETE", `/entrants/${ann.entrant}`);
  const phone = await newPlayer();
  await phone.call("POST", "/merge", { key: ann.key });
  expect([await enter(phone), await enter(blocked)].map(verdict)).toEqual(Array(2).fill("403 entrant_removed"));
  expect([(await as(phone, "GET", "")).body.you.removed, sent.map(({ json }) => json.type)]).toEqual([
    true,
    ["tournament.removed"],
  ]);

  await start();
  expect(verdict(await as(bo, "DELETE", `/entrants/${bo.entrant}?ifOpen=true`))).toBe("409 tournament_started");
  const { body } = await as(organiser, "DELETE", `/entrants/${bo.entrant}`);
  const [{ result, color }] = await bo.games();
  expect([body.entrants[0].removed, result.removed, namesIn({ entrants: body.removed })]).toEqual([
    true,
    color,
    ["Ann", "Bo"],
  ]);
});

test("cancelling an edition leaves the link on the one that runs, and the next is still heard of", async () => {
  const sent = outside();
  const { entrants, organiser, as, start, read } = await club(3);
  await start();
  await entrants[0].call("PUT", "/webhook", { url: "https://ann.example.org/" });
  for (let round = 0; round < 4; round++) {
    await as(organiser, "POST", "/editions");
    await as(organiser, "POST", "/cancel");
  }
  await settle();
  expect([await read(), ...(await ownTournaments(entrants[0]))]).toMatchObject(
    Array(2).fill({ edition: 1, status: "playing" }),
  );
  // Cancelling again and again is no way to write to people without end.
  expect(sent.map(({ json }) => json.data.tournament.edition)).toEqual([2, 3]);
});

test("a deleted player's name goes from an edition that never started", async () => {
  const { entrants, organiser, as, read } = await club(2);
  await as(organiser, "POST", "/cancel");
  await entrants[0].call("DELETE", "");
  expect(JSON.stringify(await read())).not.toContain("Ann");
});

test("an organiser hears that their new link ended the chat, and can hand the club to an entrant", async () => {
  const { entrants, organiser, as } = await club(3);
  const [ann] = entrants;
  await as(organiser, "PUT", "/webhook", { url: "https://club.example.org/" });
  const { key, ended } = (await organiser.call("POST", "/key", undefined, once())).body;
  organiser.key = key;
  expect([ended, (await as(organiser, "GET", "")).body.webhookEnded]).toEqual([["tournamentWebhook"], true]);
  await as(organiser, "PUT", "/organiser", { entrant: ann.entrant });
  await organiser.call("DELETE", "");
  expect([(await as(ann, "POST", "/start")).body.status, (await ownTournaments(ann))[0].organises]).toEqual([
    "playing",
    true,
  ]);
});

test("a barred organiser's tournament leaves the list, and cannot start", async () => {
  const { organiser, start } = await club(3, { public: true });
  await asOperator("POST", `/api/challenges/${(await postChallenge(organiser)).id}/takedown`, { bar: true });
  expect([(await call("GET", "/api/challenges?tournaments=true")).body.tournaments, verdict(await start())]).toEqual([
    [],
    "403 barred",
  ]);
});

test("an organiser can be barred after their tournament's takedown, and let back; an entrant is barred in their place", async () => {
  const { id, organiser, entrants } = await club(2);
  const [ann] = entrants;
  const takeDown = async (body) => (await asOperator("POST", `/api/tournaments/${id}/takedown`, body)).body.barred;
  const terms = { name: "Another", clock: { perMove: 86_400 } };
  const tries = async ({ key }) => (await call("POST", "/api/tournaments", { token: key, body: terms })).status;
  expect([await takeDown({ entrant: ann.entrant, bar: true }), await tries(ann), await tries(organiser)]).toEqual([
    true,
    403,
    201,
  ]);
  expect([await takeDown({}), await tries(organiser)]).toEqual([undefined, 201]);
  expect([await takeDown({ bar: true }), await tries(organiser)]).toEqual([true, 403]);
  expect([await takeDown({ bar: false }), await tries(organiser)]).toEqual([false, 201]);
});

test("an organiser who plays too can hand it to themselves, and nothing is left undone", async () => {
  const { as, organiser } = await club(1);
  const { entrant } = (await as(organiser, "POST", "/entrants", {})).body;
  const { body } = await as(organiser, "PUT", "/organiser", { entrant: entrant.id });
  await settle();
  expect(body.you).toEqual({ organiser: true, entrant: entrant.id });
});
