import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { parseRecords } from "../../src/engine/index.ts";
import { DAY, MAX_GAMES_IN_PROGRESS, MAX_TOURNAMENTS } from "../../src/game/limits.ts";
import { Account } from "../../src/server/player/account.ts";
import { Room } from "../../src/server/room/room.ts";
import { Tournament } from "../../src/server/tournament/tournament.ts";
import { verdict } from "../support/client.ts";
import { club } from "./club.ts";
import { asOperator, call, evictObject, ORIGIN, outside, skip } from "./harness.ts";
import { DAILY, newPlayer, once, postChallenge } from "./people.ts";
import { backUp, loseSite, restore, rowsOf, settle } from "./whole-site.ts";

const textsTo = (sent, host) =>
  sent.filter(({ url }) => url.includes(host)).map(({ text }) => text.replace(/\n.*$/, ""));

test("a tournament runs from its first entry to its next edition, and tells its chat and each entrant once", async () => {
  await loseSite();
  const sent = outside();
  const { id, organiser, entrants, as, start, beat, read, table, enter } = await club(3);
  const [ann, bo, cy] = entrants;
  await as(organiser, "PUT", "/webhook", { url: "https://club.example.org/", format: "text" });
  await ann.call("PUT", "/webhook", { url: "https://ann.example.org/" });
  await cy.call("PUT", "/pause", {});
  const [first, second] = await Promise.all([start(), start()]);
  expect([first.body.status, first.body.groups[0].games.length, second.body.groups]).toEqual([
    "playing",
    6,
    first.body.groups,
  ]);
  await settle();
  expect(sent.filter(({ url }) => url.includes("ann")).map(({ json }) => json.type)).toEqual(["tournament.started"]);
  const games = await cy.games();
  expect(games.map(({ tournament, color, pausedUntil }) => [tournament, !!pausedUntil[color]])).toEqual(
    Array(4).fill([{ id, edition: 1 }, true]),
  );
  const abort = await call("POST", `/api/games/${games[0].id}/abort`, { token: games[0].seat.token });
  expect(verdict(abort)).toBe("409 not_allowed");

  await beat(ann, bo);
  await beat(ann, cy);
  await beat(bo, cy);
  expect([(await read()).status, await table()]).toEqual(["finished", ["Ann 4", "Bo 2", "Cy 0"]]);
  expect(textsTo(sent, "club")).toEqual([
    "Club has started. 1 group, 6 games.",
    ...["Ann beat Bo", "Ann beat Cy", "Bo beat Cy"].flatMap((news) => Array(2).fill(`Club: ${news}.`)),
    "Club is over.\n(1) Ann: 4\n(2) Bo: 2\n(3) Cy: 0",
  ]);
  const page = await as(undefined, "GET", "/record?limit=4");
  const rest = await call("GET", /<(.*)>/.exec(page.headers.get("link"))[1].replace(ORIGIN, ""));
  expect(parseRecords(`${page.text}\n${rest.text}`).map(({ tags }) => tags.Event)).toEqual(Array(6).fill("Club"));

  const headers = once();
  for (const _ of [1, 2])
    expect((await as(organiser, "POST", "/editions", undefined, headers)).body.tournament.edition).toBe(2);
  expect(verdict(await as(organiser, "POST", "/editions"))).toBe("409 tournament_open");
  await settle();
  expect(sent.filter(({ json }) => json?.type === "tournament.opened")).toHaveLength(1);
  const before = ann.entrant;
  expect([(await enter(ann)).status, ann.entrant, (await read("?edition=1")).status]).toEqual([
    201,
    before,
    "finished",
  ]);
  expect((await read()).ratings.map(({ name, rating, games }) => [name, rating, games])).toEqual([
    ["Ann", 1783, 4],
    ["Bo", 1500, 4],
    ["Cy", 1217, 4],
  ]);
  expect((await organiser.call("GET", "/games?challenges=true")).body.tournaments.own).toMatchObject([
    { id, edition: 2, entered: 1 },
  ]);
});

test("of many who enter as it fills, exactly enough get in, and it starts", async () => {
  const { enter, read, start, entrants } = await club(2, { maxEntrants: 4 });
  expect(verdict(await start())).toBe("409 too_few_entrants");
  const late = await Promise.all([1, 2, 3, 4].map(() => newPlayer()));
  const answers = await Promise.all([entrants[0], ...late].map((player) => enter(player)));
  expect(answers.map(verdict).sort()).toEqual(["200", "201", "201", "409 tournament_full", "409 tournament_full"]);
  expect((await read()).groups[0].games).toHaveLength(12);
});

test("who may enter, start, remove and cancel", async () => {
  const { as, enter, start, organiser, entrants, read } = await club(3, { public: true });
  const [ann, bo] = entrants;
  const [bot, busy] = [await newPlayer(), await newPlayer()];
  await postChallenge(bot, { bot: true });
  const { identify } = Account.prototype;
  vi.spyOn(Account.prototype, "identify").mockImplementation(function (key, games) {
    const caller = identify.call(this, key, games);
    return key === busy.key ? { ...caller, gamesInProgress: MAX_GAMES_IN_PROGRESS - 9 } : caller;
  });
  const refusals = [await enter(bot), await enter(busy), await enter(await newPlayer("pills.com"))];
  expect(refusals.map(verdict)).toEqual(["409 no_bots", "409 too_many_games", "422 name_is_link"]);
  for (const [method, path] of [
    ["POST", "/start"],
    ["POST", "/cancel"],
    ["DELETE", `/entrants/${bo.entrant}`],
    ["DELETE", "/webhook"],
  ]) {
    expect(verdict(await as(ann, method, path))).toBe("403 not_organiser");
  }
  expect((await as(ann, "GET", "")).body.you).toEqual({ organiser: false, entrant: ann.entrant });
  await start();
  expect([await enter(organiser), await as(organiser, "POST", "/cancel")].map(verdict)).toEqual(
    Array(2).fill("409 tournament_started"),
  );
  expect(JSON.stringify(await read())).not.toMatch(
    new RegExp([organiser, ...entrants].map(({ key }) => key.slice(3, 19)).join("|")),
  );
});

test("a public one is listed until it closes by itself, and one player runs only so many", async () => {
  await loseSite();
  const { id, organiser, enter, read } = await club(0, { public: true });
  const listed = async () =>
    (await call("GET", "/api/challenges?tournaments=true")).body.tournaments.map((head) => head.id);
  const create = async (name, more = {}) =>
    verdict(await call("POST", "/api/tournaments", { token: organiser.key, body: { name, ...DAILY, ...more } }));
  expect([await create("spam.com", { public: true }), await create("\u200b")]).toEqual([
    "422 name_is_link",
    "400 invalid_request",
  ]);
  for (let count = 1; count < MAX_TOURNAMENTS; count++) await create("Another");
  expect([await create("Too many"), await listed()]).toEqual(["409 too_many_tournaments", [id]]);
  skip(30 * DAY);
  await settle();
  expect([await listed(), (await read()).status, await create("Again")]).toEqual([[], "cancelled", "201"]);
  expect(verdict(await enter(organiser))).toBe("410 tournament_cancelled");
});

test("leaving loses the unfinished games, time loses before a first move, and a takedown cancels", async () => {
  await loseSite();
  const { as, start, beat, entrants, table, read } = await club(3);
  const [ann, bo, cy] = entrants;
  await start();
  await beat(cy, ann);
  const { body } = await as(cy, "DELETE", `/entrants/${cy.entrant}`);
  expect([body.entrants[2].left, await table()]).toEqual([true, expect.arrayContaining(["Cy 2", "Bo 2", "Ann 0"])]);
  const { games } = body.groups[0];
  for (const { id } of [games.find(({ result }) => !result), games.find(({ white }) => white === cy.entrant)]) {
    await asOperator("DELETE", `/api/games/${id}`);
  }
  skip(DAY);
  await settle();
  const { status, groups, ratings } = await read();
  expect(groups[0].games.map(({ result }) => result.reason).sort()).toEqual([
    "aborted",
    ...Array(4).fill("resignation"),
    "timeout",
  ]);
  expect([status, ratings.find(({ entrant }) => entrant === bo.entrant).games]).toEqual(["finished", 0]);
});

test("a start that fails halfway opens each game once, and a result that comes again counts once", async () => {
  await loseSite();
  const sent = outside();
  const { id, as, organiser, start, beat, entrants, read } = await club(11);
  await as(organiser, "PUT", "/webhook", { url: "https://club.example.org/" });
  const { start: open } = Room.prototype;
  let calls = 0;
  vi.spyOn(Room.prototype, "start").mockImplementation(async function (game) {
    if (++calls === 20) throw new Error("Nothing can be stored just now");
    return open.call(this, game);
  });
  await start();
  await evictObject(env.TOURNAMENTS.getByName(id));
  await settle();
  const { groups } = await read();
  expect([
    groups.map(({ games }) => games.length),
    (await rowsOf("rooms")).length,
    (await rowsOf("seats")).length,
  ]).toEqual([[30, 20], 50, 100]);

  const [{ id: game, white, black }] = groups[0].games;
  await beat(...[white, black].map((entrant) => entrants.find((one) => one.entrant === entrant)));
  const before = await read();
  await env.TOURNAMENTS.getByName(id).gameEnded("1", {
    game,
    result: before.groups[0].games[0].result,
    haveBothMoved: true,
  });
  await settle();
  expect([await read(), sent.map(({ json }) => json.type)]).toEqual([
    before,
    ["tournament.started", "tournament.result", "tournament.result"],
  ]);
});

test("a new key, merges and deletions leave the table whole, and before the start leave no ghost", async () => {
  await loseSite();
  const { as, organiser, start, beat, entrants, read, table } = await club(5);
  const [ann, bo, cy, ghost, twin] = entrants;
  await as(organiser, "PUT", "/webhook", { url: "https://club.example.org/" });
  outside();
  await ghost.call("DELETE", "");
  await ann.call("POST", "/merge", { key: twin.key });
  organiser.key = (await organiser.call("POST", "/key", undefined, once())).body.key;
  expect((await as(organiser, "GET", "")).body).toMatchObject({ entered: 3, webhook: null });
  const heir = await newPlayer();
  await heir.call("POST", "/merge", { key: organiser.key });
  expect([verdict(await start()), (await as(heir, "POST", "/start")).body.status]).toEqual([
    "401 unauthorized",
    "playing",
  ]);

  await beat(ann, cy);
  await beat(bo, cy);
  const before = await read();
  await ann.call("POST", "/merge", { key: bo.key });
  await cy.call("DELETE", "");
  await heir.call("DELETE", "");
  await settle();
  const after = await read();
  expect({ ...after, ratings: before.ratings }).toEqual(before);
  expect(after.ratings.map(({ name, games }) => `${name} ${games}`)).toEqual(["Ann 4", "Cy 4"]);
  for (const { id, color, seat, status } of await ann.games()) {
    const isBos = before.groups[0].games.find((game) => game.id === id)[color] === bo.entrant;
    if (isBos && status === "playing") await call("POST", `/api/games/${id}/resign`, { token: seat.token });
  }
  await settle();
  expect([await table(), (await rowsOf("members")).map(({ player }) => player)]).toEqual([
    ["Ann 4", "Bo 2", "Cy 0"],
    [ann.key.slice(3, 19)],
  ]);
});

test.each(["start", "result"])("a restore is whole after a %s during the backup", async (meanwhile) => {
  await loseSite();
  const { start, beat, entrants, read, organiser, table } = await club(3);
  const [ann, bo] = entrants;
  if (meanwhile === "result") await start();
  const pages = await backUp(
    async (cursor) => cursor === "tournaments" && (meanwhile === "start" ? start() : beat(ann, bo)),
  );
  await loseSite();
  await restore(pages);
  await settle();
  expect([
    (await read()).groups[0].games.filter(({ result }) => result),
    (await ann.games("?status=playing")).length,
  ]).toEqual([[], 4]);
  await beat(bo, ann);
  expect((await table())[0]).toBe("Bo 2");
  expect((await organiser.call("GET", "/games?challenges=true")).body.tournaments.own).toHaveLength(1);
});

test("its link unfurls and embeds, a table wakes no room, and the operator can remove a name or all of it", async () => {
  const { id, start, read, entrants, as } = await club(3, { name: "<b>Club" });
  await start();
  const woken = vi.spyOn(Room.prototype, "read");
  expect([(await read()).status, woken.mock.calls]).toEqual(["playing", []]);
  expect((await call("GET", `/t/${id}`)).text).toMatch(/og:title" content="&lt;b&gt;Club".*json\+oembed/);
  expect((await call("GET", `/oembed?url=${ORIGIN}/t/${id}`)).body.html).toContain(`/embed#tournament=${id}`);
  await asOperator("POST", `/api/tournaments/${id}/takedown`, { entrant: entrants[0].entrant });
  expect((await read()).entrants.map(({ name }) => name)).toEqual(["", "Bo", "Cy"]);
  await asOperator("POST", `/api/tournaments/${id}/takedown`, {});
  expect([
    verdict(await as(undefined, "GET", "")),
    (await entrants[0].call("GET", "/games?challenges=true")).body.tournaments.own,
  ]).toEqual(["410 removed", []]);
});

test("a class of 30 behind one address enters, and saves 300 explored lines at once", async () => {
  const { id, start } = await club(0);
  const headers = { "cf-connecting-ip": "203.0.113.30" };
  const send = async (method, path, token, body) => (await call(method, `/api${path}`, { token, body, headers })).body;
  const pupils = await Promise.all(Array.from({ length: 30 }, () => send("POST", "/players", undefined, {})));
  await Promise.all(pupils.map(({ key }) => send("POST", `/tournaments/${id}/entrants`, key, { name: "Pupil" })));
  expect((await start()).body.entered).toBe(30);
  await settle();
  async function explore({ key }) {
    const [{ id: game, seat }] = (await send("GET", "/me/games", key)).games;
    const codes = [];
    for (let save = 0; save < 10; save++) {
      const changes = [{ id: `save${save}`, type: "add", line: ["b2-b3"] }];
      codes.push((await send("PATCH", `/games/${game}/explored`, seat.token, { changes, ply: 0 })).code);
    }
    return codes;
  }
  expect((await Promise.all(pupils.map(explore))).flat().filter(Boolean)).toEqual([]);
}, 120_000);

test("readers of a table share a copy for a few seconds, and one who has it gets 304", async () => {
  const { id, organiser, enter } = await club(2);
  const read = (headers = {}, token?) =>
    call("GET", `/api/tournaments/${id}`, { token, headers: { "cache-control": "", ...headers } });
  const reached = vi.spyOn(Tournament.prototype, "read");
  const { headers } = await read();
  const again = await read({ "if-none-match": headers.get("etag") });
  expect([headers.get("cache-control"), again.status, reached.mock.calls.length]).toEqual([
    "public, max-age=10",
    304,
    1,
  ]);
  const own = await read({}, organiser.key);
  expect([own.headers.get("cache-control"), own.body.you.organiser, (await read()).body.you]).toEqual([
    "private, no-cache",
    true,
    undefined,
  ]);
  await enter(await newPlayer());
  expect((await read({ "if-none-match": headers.get("etag") })).body.entrants).toHaveLength(3);
});

test("a tournament's game has the same Event and Round by every route", async () => {
  const made = await club(3);
  const [ann, bo] = made.entrants;
  await made.start();
  await made.beat(ann, bo);
  const { games, tournamentNames } = (await ann.call("GET", "/games?status=finished")).body;
  const records = [
    await made.as(ann, "GET", "/record"),
    await call("GET", `/api/games/${games[0].id}/record`),
    await ann.call("GET", "/export"),
  ];
  for (const { text } of records) expect(parseRecords(text)[0].tags).toMatchObject({ Event: "Club", Round: "1" });
  expect(tournamentNames).toEqual({ [made.id]: "Club" });
});
