// Seasons and live events.
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { DAY, FINISHED_GAMES_SHOWN, HOUR, MINUTE, SECOND } from "../../src/game/limits.ts";
import { verdict } from "../support/client.ts";
import { club } from "./club.ts";
import { call, documentsOf, outside, skip, socketTo, until } from "./harness.ts";
import { newPlayer } from "./people.ts";
import { backUp, loseSite, restore, settle } from "./whole-site.ts";

beforeEach(() => loseSite());

const SEASON = { format: "rolling", gamesAtOnce: 1, clock: { perMove: 7 * 86_400 } };
const EVENT = { format: "rolling", quick: true, clock: { bank: 300, increment: 3 } };

/** Each game in progress, as its players' names in the alphabet's order. */
async function going({ read }) {
  const { entrants, groups } = await read();
  const nameOf = (id) => entrants.find((entrant) => entrant.id === id).name;
  const games = groups[0].games.filter(({ result }) => !result);
  return games.map(({ white, black }) => [white, black].map(nameOf).sort().join(" ")).sort();
}

const rest = ({ as }, player, method = "PUT", by = player) => as(by, method, `/entrants/${player.entrant}/rest`);

test("a season pairs whoever is free, takes latecomers, waits before a repeat, and ends with its last game", async () => {
  const sent = outside();
  const season = await club(2, SEASON);
  const { as, organiser, entrants, beat, enter, read, table } = season;
  const [ann, bo] = entrants;
  await ann.call("PUT", "/webhook", { url: "https://ann.example.org/", format: "text" });
  await season.start();
  expect(await going(season)).toEqual(["Ann Bo"]);
  await until(() => sent.some(({ text }) => text.includes("Your tournament game against Bo has begun")));
  const cy = await newPlayer("Cy");
  await cy.call("PUT", "/pause", {});
  expect(verdict(await enter(cy))).toBe("201");
  await beat(ann, bo);
  expect(await going(season)).toEqual([]);

  await cy.call("DELETE", "/pause");
  await settle();
  expect(await going(season)).toEqual([expect.stringMatching(/^(Ann|Bo) Cy$/)]);
  const other = (await going(season))[0].startsWith("Ann") ? ann : bo;
  await rest(season, cy);
  await beat(other, cy);
  // Everyone else is resting, so these two need not wait.
  expect(await going(season)).toEqual(["Ann Bo"]);
  const games = (await read()).groups[0].games;
  expect(games.at(-1).white).toBe(games[0].black);

  expect((await as(organiser, "POST", "/finish")).body.status).toBe("playing");
  expect(verdict(await enter(await newPlayer()))).toBe("409 tournament_ended");
  await beat(ann, bo);
  expect([(await read()).status, (await table())[0]]).toEqual(["finished", other === ann ? "Ann 3" : "Ann 2"]);
  const next = (await as(organiser, "POST", "/editions")).body.tournament;
  expect(next.entrants.map(({ name, resting }) => [name, resting])).toEqual([
    ["Ann", false],
    ["Bo", false],
    ["Cy", true],
  ]);
});

test("two who have just met meet again after two days, and two who block each other never", async () => {
  const season = await club(3, SEASON);
  const [ann, bo, cy] = season.entrants;
  await cy.call("PUT", "/pause", { seconds: 14 * 86_400 });
  await season.start();
  await season.beat(ann, bo);
  skip(2 * DAY - HOUR);
  await settle();
  expect(await going(season)).toEqual([]);
  const [{ id }] = await ann.games();
  await ann.call("PUT", `/blocked/${id}`);
  skip(2 * HOUR);
  await settle();
  expect(await going(season)).toEqual([]);
  await ann.call("DELETE", `/blocked/${id}`);
  await settle();
  expect(await going(season)).toEqual(["Ann Bo"]);
});

test("whoever loses on time rests and is told, a game with no reply is void, and a removal calls off a game", async () => {
  const sent = outside();
  const season = await club(2, { ...SEASON, clock: { perMove: 86_400 } });
  const { as, organiser, entrants, read, enter } = season;
  for (const player of entrants) await player.call("PUT", "/webhook", { url: "https://hook.example.org/" });
  const [{ white }] = (await season.start()).body.groups[0].games;
  const late = entrants.find(({ entrant }) => entrant === white);
  skip(DAY);
  await settle();
  const { body } = await as(late, "GET", "");
  expect([body.you.restsBecause, body.groups[0].games[0].void, await season.table()]).toEqual([
    "time",
    true,
    ["Ann 0", "Bo 0"],
  ]);
  expect(sent.filter(({ json }) => json.type === "tournament.rested")).toHaveLength(1);

  const stranger = await newPlayer();
  expect(verdict(await rest(season, late, "DELETE", stranger))).toBe("403 not_organiser");
  await rest(season, late, "DELETE", organiser);
  await as(organiser, "DELETE", `/entrants/${late.entrant}`);
  expect((await read()).groups[0].games.at(-1)).toMatchObject({ void: true, result: { reason: "aborted" } });
  const { entrant } = late;
  expect(verdict(await enter(late))).toBe("403 entrant_removed");
  await as(organiser, "DELETE", `/entrants/${entrant}/removal`);
  expect([verdict(await enter(late)), await going(season)]).toEqual(["201", ["Ann Bo"]]);
});

test("a live event pairs only those who have it in view, and rests whoever does not come to the board", async () => {
  const event = await club(3, { ...EVENT, endsAt: new Date(Date.now() + HOUR).toISOString() });
  const { id, as, organiser, entrants, read } = event;
  const [ann, bo] = entrants;
  const { code } = (await as(organiser, "GET", "")).body;
  expect([(await call("GET", `/api/codes/${code.toLowerCase()}`)).body.id, (await read()).code]).toEqual([
    id,
    undefined,
  ]);
  skip(MINUTE);
  await event.start();
  expect(await going(event)).toEqual([]);
  const socket = await socketTo({ path: `/api/tournaments/${id}` });
  socket.send(JSON.stringify({ type: "auth", token: ann.key, visible: true }));
  await as(bo, "GET", "");
  const game = await until(() => socket.messages.at(-1).tournament.groups[0].games[0]);
  expect(await going(event)).toEqual(["Ann Bo"]);

  await socketTo({ path: `/api/games/${game.id}` }, ann.key);
  skip(MINUTE);
  await settle();
  const { entrants: after, groups } = await read();
  expect([after.map(({ resting }) => resting), groups[0].games[0].void]).toEqual([[false, true, false], true]);
  skip(HOUR);
  await settle();
  expect([(await read()).status, (await call("GET", `/api/codes/${code}`)).status]).toEqual(["finished", 404]);
});

test("in a live event, programs with no socket play by reading the table and moving", async () => {
  const event = await club(2, EVENT);
  const { entrants, read } = event;
  await event.start();
  const { id, white } = await until(async () => (await read()).groups[0].games[0]);
  const [first, second] = entrants[0].entrant === white ? entrants : entrants.toReversed();
  await call("POST", `/api/games/${id}/moves`, { token: first.key, body: { move: "b2-b3", ply: 0 } });
  await call("POST", `/api/games/${id}/moves`, { token: second.key, body: { move: "c7-c6", ply: 1 } });
  skip(2 * MINUTE);
  await call("POST", `/api/games/${id}/resign`, { token: second.key });
  await settle();
  const { entrants: after, groups } = await read();
  expect([after.map(({ resting }) => resting), groups[0].standings[0].points]).toEqual([[false, false], 1]);
});

test("a code lasts a day, and the organiser then gets another", async () => {
  const { as, organiser } = await club(0, EVENT);
  const { code } = (await as(organiser, "GET", "")).body;
  skip(DAY + SECOND);
  const { code: next } = (await as(organiser, "GET", "")).body;
  expect([(await call("GET", `/api/codes/${code}`)).status, (await call("GET", `/api/codes/${next}`)).status]).toEqual([
    404, 200,
  ]);
});

test("a correction reaches the games that have not begun, and the terms must fit the format", async () => {
  const season = await club(2, SEASON);
  const { as, organiser, entrants } = season;
  await season.start();
  const changes = {
    name: "Spring",
    description: "Be kind.",
    clock: { perMove: 86_400 },
    endsAt: "2099-01-01T00:00:00.000Z",
  };
  expect((await as(organiser, "PATCH", "", changes)).body).toMatchObject(changes);
  await season.beat(...entrants);
  expect((await entrants[0].games()).map(({ clock }) => clock.perMove / 86_400)).toEqual([1, 7]);
  const create = (more) =>
    call("POST", "/api/tournaments", { token: organiser.key, body: { name: "A", clock: changes.clock, ...more } });
  const refused = [
    await create({ quick: true }),
    await create({ ...EVENT, gamesAtOnce: 2 }),
    await as(organiser, "PATCH", "", { endsAt: "2020-01-01T00:00:00Z" }),
  ];
  expect([...refused, await as(entrants[0], "PATCH", "", { name: "Mine" })].map(verdict)).toEqual([
    ...Array(3).fill("400 invalid_request"),
    "403 not_organiser",
  ]);
});

test("the answer and the stored edition stop growing, and the record still has every game", {
  timeout: 120_000,
}, async () => {
  const season = await club(2, SEASON);
  const { id, entrants, read, as } = season;
  await season.start();
  const tournament = env.TOURNAMENTS.getByName(id);
  const played = FINISHED_GAMES_SHOWN + 5;
  for (let count = 0; count < played; count++) {
    const game = await until(async () =>
      JSON.parse(await tournament.read()).groups[0].games.find(({ result }) => !result),
    );
    await tournament.gameEnded("1", {
      game: game.id,
      result: { winner: "white", reason: "exit" },
      haveBothMoved: true,
    });
    await tournament.wake();
  }
  const { groups, ratings } = (await as(entrants[0], "GET", "")).body;
  expect([groups[0].games.length, groups[0].standings[0].games, ratings[0].games]).toEqual([
    FINISHED_GAMES_SHOWN + 1,
    played,
    played,
  ]);
  expect((await documentsOf(tournament))["edition 1"].groups[0].games).toHaveLength(FINISHED_GAMES_SHOWN + 1);
  expect(new Set((await tournament.games()).ids).size).toBe(played + 1);
  expect((await read()).status).toBe("playing");
});

test("a result that a restore takes back is counted once", async () => {
  const season = await club(2, SEASON);
  const [ann, bo] = season.entrants;
  await season.start();
  await rest(season, ann);
  const pages = await backUp(async (cursor) => cursor === "tournaments" && season.beat(ann, bo));
  await loseSite();
  await restore(pages);
  await settle();
  expect([await going(season), await season.table()]).toEqual([["Ann Bo"], ["Ann 0", "Bo 0"]]);
  await season.beat(bo, ann);
  expect([await season.table(), (await season.read()).ratings[0].games]).toEqual([["Bo 1", "Ann 0"], 1]);
});
