// A restore closes the site, and may stop at any point for any time.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterAll, beforeEach, expect, test } from "vitest";
import { DAY, HOUR, MAX_EDITIONS, MAX_ENTRANTS } from "../../src/game/limits.ts";
import { ALL_TABLES } from "../../src/server/db/backup.ts";
import worker from "../../src/server/index.ts";
import { editionAt, ROSTER } from "../../src/server/tournament/state.ts";
import { verdict } from "../support/client.ts";
import { alarmOf, asOperator, call, emptySite, outside, skip, socketTo, start, until } from "./harness.ts";
import { DAILY, finish, meet, newPlayer, opponentsOf, postChallenge } from "./people.ts";
import {
  backUp,
  beginRestore,
  finishRestore,
  inOrder,
  leaveAlone,
  load,
  loseObjects,
  loseSite,
  restore,
  rowsOf,
  settle,
  untilDone,
} from "./whole-site.ts";

beforeEach(async () => {
  await emptySite();
  skip(HOUR);
});
afterAll(() => emptySite());

const read = async (path, token?) => (await call("GET", `/api${path}`, { token })).body;
const firstOf = (part, pages) => inOrder(pages).findIndex((page) => page.part === part);

/** Three entrants, whose six games have a move each, and a chat that hears the results. */
async function club() {
  const players = [await newPlayer("Ann"), await newPlayer("Bo"), await newPlayer("Cy")];
  const { id } = (await call("POST", "/api/tournaments", { token: players[0].key, body: { name: "Club", ...DAILY } }))
    .body.tournament;
  const as = ({ key }, method, path, body?) => call(method, `/api/tournaments/${id}${path}`, { token: key, body });
  for (const player of players) await as(player, "POST", "/entrants", {});
  await as(players[0], "POST", "/start");
  await as(players[0], "PUT", "/webhook", { url: "https://chat.example.org/", format: "text" });
  const seats = (await Promise.all(players.map((player) => player.games()))).flat().filter(({ yourTurn }) => yourTurn);
  for (const { id: game, seat } of seats)
    await call("POST", `/api/games/${game}/moves`, { token: seat.token, body: { move: "b2-b3", ply: 0 } });
  await settle();
  return { id, players, seats };
}

test("a restore that stops between the tournaments and the rooms destroys nothing, days later", async () => {
  const sent = outside();
  const { id, players, seats } = await club();
  const pages = await backUp();
  await loseSite();
  sent.length = 0;
  for (const end of [firstOf("rooms", pages), pages.length]) {
    await load(pages, end);
    await leaveAlone(3 * DAY);
    await worker.scheduled(undefined, env);
  }
  expect(sent).toEqual([]);
  await finishRestore();
  await settle();
  expect(seats).toHaveLength(6);
  for (const { id: game, seat } of seats) {
    const { ply, status, deadline } = await read(`/games/${game}`);
    expect([ply, status, Math.round((Date.parse(deadline) - Date.now()) / HOUR)]).toEqual([1, "playing", 24]);
    expect((await read(`/games/${game}/seat`, seat.token)).color).toBe("white");
  }
  expect([(await read(`/tournaments/${id}`)).status, await players[0].games("?status=playing"), sent]).toMatchObject([
    "playing",
    { length: 4 },
    [],
  ]);
});

test("a closed site answers 503 to everyone, and refuses no key", async () => {
  const zoe = await newPlayer();
  const [table, challenge] = [await zoe.start(), await postChallenge(zoe)];
  const pages = await backUp();
  await loseSite();
  const upgrade = { upgrade: "websocket" };
  for (const end of [0, pages.length]) {
    await load(pages, end);
    const answers = [
      await zoe.call("GET", "/games"),
      await zoe.call("GET", "/live", undefined, upgrade),
      await call("GET", table.path),
      await call("GET", `${table.path}/live`, { headers: upgrade }),
      await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 }),
      await call("PUT", "/api/restore", { token: zoe.key }),
      await call("POST", "/api/games", { body: {} }),
      await call("POST", "/api/players", { body: {} }),
      ...(await Promise.all(
        [`challenges/${challenge.id}`, "archive", "health"].map((path) => call("GET", `/api/${path}`)),
      )),
      await asOperator("GET", "/api/backup"),
    ];
    expect(answers.map(verdict)).toEqual(answers.map(() => "503 restoring"));
    expect(answers[0].headers.get("retry-after")).toBe("60");
  }
  expect((await asOperator("GET", "/api/status")).body.restoringSince).not.toBeNull();
});

test("a game that the site had already stops too, and is woken by the site itself once that is open", async () => {
  const sent = outside();
  const table = await start(DAILY);
  await table.as("white", "PUT", "/webhook", { url: "https://example.org/" });
  const socket = await socketTo(table);
  await beginRestore();
  await until(() => socket.closed);
  await leaveAlone(5 * DAY);
  expect([verdict(await call("GET", table.path)), sent]).toEqual(["503 restoring", []]);
  await env.MAINTENANCE.getByName("site").handle(["planWaking"], [true]);
  await env.DB.exec("DELETE FROM settings WHERE name = 'restore'");
  expect(await alarmOf(table)).toBeNull();
  await worker.scheduled(undefined, env);
  expect(Math.round(((await alarmOf(table)) - Date.now()) / HOUR)).toBe(12);
});

test("pages are taken only during a restore, and another file must wait", async () => {
  const [page] = await backUp();
  expect(verdict(await asOperator("POST", "/api/backup", JSON.stringify(page)))).toBe("409 no_restore");
  await beginRestore();
  expect(verdict(await asOperator("PUT", "/api/backup/restore", { backup: "other", format: 3 }))).toBe(
    "409 other_restore",
  );
});

test("an abandoned restore leaves the site as it was, and the same file can then be restored", async () => {
  outside();
  const { players, seats } = await club();
  await finish(await meet(players[0], players[1]), "black");
  const pages = await backUp();
  await loseSite();
  const own = await (await newPlayer()).start(DAILY);
  const counts = async () =>
    Promise.all(
      ALL_TABLES.filter((table) => table !== "settings").map(
        async (table) => `${table} ${(await rowsOf(table)).length}`,
      ),
    );
  const before = await counts();
  await load(pages);
  await leaveAlone(2 * DAY);
  await untilDone("DELETE", "");
  expect([
    await counts(),
    (await own.read()).status,
    verdict(await players[0].call("GET", "")),
    (await read(`/games/${seats[0].id}`)).code,
  ]).toEqual([before, "playing", "401 unauthorized", "not_found"]);
  await restore(pages);
  expect((await read(`/games/${seats[0].id}`)).ply).toBe(1);
});

test("where D1 has outlived the objects, it keeps the games that ended since the backup, and loses those that began", async () => {
  outside();
  const {
    id,
    players: [ann, bo],
    seats,
  } = await club();
  const pages = await backUp();
  await call("POST", `/api/games/${seats[0].id}/resign`, { token: seats[0].seat.token });
  const [later] = [await meet(ann, bo), await postChallenge(ann, { public: true })];
  await loseObjects();
  await restore(pages);
  await settle();
  const pairing = (await read(`/tournaments/${id}`)).groups[0].games.find((game) => game.id === seats[0].id);
  expect([pairing.result.winner, (await read(`/games/${seats[0].id}`)).status]).toEqual(["black", "finished"]);
  expect((await ann.games()).map((game) => game.id)).not.toContain(later.id);
  expect([(await read("/challenges")).challenges, (await opponentsOf(ann)).length]).toEqual([[], 2]);
});

test("a tournament at all its limits is backed up and restored", async () => {
  const { id } = (
    await call("POST", "/api/tournaments", { token: (await newPlayer()).key, body: { name: "Club", ...DAILY } })
  ).body.tournament;
  const name = (number) => String(number).padStart(16, "0");
  await runInDurableObject(env.TOURNAMENTS.getByName(id), ({ store }) =>
    store.update(({ state, documents }) => {
      const roster = Array.from({ length: MAX_EDITIONS * MAX_ENTRANTS }, (_, index) => ({
        id: name(index),
        name: "𝕎".repeat(40),
        edition: 1,
      }));
      const game = {
        id: name(0),
        white: name(0),
        black: name(1),
        result: { winner: "white", reason: "resignation" },
        isRated: true,
      };
      const groups = Array(10).fill({ entrants: Array(10).fill(name(0)), games: Array(45).fill(game) });
      state.editions = Array(MAX_EDITIONS).fill({ status: "finished", openedAt: 1 });
      documents.write(ROSTER, roster);
      for (let number = 1; number <= MAX_EDITIONS; number++)
        documents.write(editionAt(number), { entrants: Array(MAX_ENTRANTS).fill(name(0)), left: [], groups });
    }),
  );
  const pages = await backUp();
  expect(new Blob([JSON.stringify(pages.find(({ part }) => part === "tournaments"))]).size).toBeGreaterThan(8_500_000);
  await loseSite();
  await restore(pages);
  expect((await read(`/tournaments/${id}`)).edition).toBe(MAX_EDITIONS);
});
