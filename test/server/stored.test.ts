import { applyD1Migrations, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../src/game/limits.ts";
import { OBJECT_CLASSES } from "../../src/server/objects/list.ts";
import finishedClub from "../fixtures/club-format-3.json";
import { archived, call, emptySite, evictObject, outside, ring, settled, skip, until } from "./harness.ts";
import { newPlayer } from "./people.ts";
import { newAddress, postbox } from "./postbox.ts";
import { restore as restorePages, settle } from "./whole-site.ts";

const fixtures = Object.entries(import.meta.glob("../fixtures/stored-*.json", { eager: true, import: "default" }));

const backups = import.meta.glob("../fixtures/backup-*.jsonl", { eager: true, query: "?raw", import: "default" });

const stubOf = (part, id) => env[OBJECT_CLASSES[part].binding].getByName(id);

const insertions = ({ name, rows }) =>
  rows.map((row) => [`INSERT INTO ${name} VALUES (${Object.keys(row).fill("?")})`, ...Object.values(row)]);

/** Puts back the tables of that release, and then upgrades as a deploy would. */
async function restore({ games, player, objects, d1, migrations }) {
  await emptySite(env.MIGRATIONS.filter(({ name }) => migrations.includes(name)));
  for (const [sql, ...values] of d1.flatMap(insertions)) {
    await env.DB.prepare(sql)
      .bind(...values)
      .run();
  }
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  // The first two fixtures keep each object's tables beside its secrets.
  const all = objects ?? [
    ...Object.values(games).map((game) => ({ ...game, part: "rooms" })),
    ...(player ? [{ ...player, part: "players" }] : []),
  ];
  for (const { part, id, tables } of all) await restoreObject(stubOf(part, id), tables);
}

async function restoreObject(stub, tables) {
  await runInDurableObject(stub, async (_, { storage }) => {
    await storage.deleteAll();
    for (const statement of tables.flatMap((table) => [[table.sql], ...insertions(table)]))
      storage.sql.exec(...statement);
  });
  await evictObject(stub);
}

/** Restores the backup that was taken with a fixture, on an empty site, in the order that `npm run restore` does. */
async function restoreBackup(name, { objects }) {
  await emptySite();
  for (const { part, id } of objects) await restoreObject(stubOf(part, id), []);
  const pages = backups[name.replace(/stored(.*)json/, "backup$1jsonl")].trim().split("\n").slice(1, -1);
  for (const { kept } of await restorePages(pages.map((page) => JSON.parse(page)))) expect(kept).toBe(0);
}

const backedUp = fixtures.filter(([, { objects }]) => objects);

test("there are fixtures, and backups", () => expect(backedUp).not.toEqual([]));

describe.each([
  ["as stored", (_, fixture) => restore(fixture)],
  ["from its backup", restoreBackup],
])("%s", (_, open) => {
  test.each(backedUp)("%s keeps its games, lines, mutes, blocks, vacation and digest", async (name, fixture) => {
    vi.setSystemTime(fixture.recordedAt + 60_000);
    outside();
    const { sent } = postbox();
    newAddress("away@example.org");
    await open(name, fixture);
    const read = async (path, token?) => (await call("GET", `/api${path}`, { token })).body;
    for (const { id, view } of Object.values(fixture.games)) {
      const { version, deadline, ...lasting } = view;
      expect(await read(`/games/${id}`)).toMatchObject(lasting);
    }
    const { id, tokens } = fixture.games.playing;
    expect((await read(`/games/${id}/explored`, tokens[0])).lines).toEqual([["f2-f3"]]);
    expect((await read(`/games/${id}/seat`, tokens[0])).messages).toMatchObject([{ text: "Bonne partie" }]);
    expect(await read(`/games/${id}/seat`, tokens[1])).toMatchObject({
      opponentMuted: true,
      conditionals: [["b3-b4", "a6-a5"]],
      email: { address: "black@example.org", confirmed: true },
    });
    expect((await read("/push/key")).key).toBe(fixture.pushKey);

    const { challenged } = fixture.games;
    await call("POST", `/api/games/${challenged.id}/abort`, { token: challenged.tokens[0] });
    await expect
      .poll(() => read(`/challenges/${fixture.player.challenge}`))
      .toMatchObject({ status: "open", games: 0 });

    if (fixture.club) {
      const { url: _, ...table } = fixture.club.view;
      expect(await read(`/tournaments/${table.id}`, fixture.club.key)).toMatchObject({
        ...table,
        you: { organiser: true },
      });
    }

    const { key, view } = fixture.traveller;
    expect(await read("/me", key)).toMatchObject(view);
    // Each of its two games with a player counts, and its block holds for that person.
    expect((await read("/me/opponents", key)).opponents).toMatchObject([{ blocked: true }]);
    const listed = (await read("/me/games", key)).games.map((game) => game.id);
    skip(DAY + 2 * HOUR);
    // A fixture holds no alarm, so a request wakes the player.
    await call("PATCH", "/api/me", { token: key, body: { name: view.name } });
    const digest = await until(() => sent[0]);
    expect(listed.filter((game) => !digest.text.includes(game))).toEqual(view.muted);
  });

  test.each(fixtures.filter(([, { regular }]) => regular))(
    "%s keeps its season, vote, computer, note, invite and progress",
    async (name, fixture) => {
      vi.setSystemTime(fixture.recordedAt + 60_000);
      outside();
      postbox();
      await open(name, fixture);
      const { key: token, progress, answers } = fixture.regular;
      for (const [path, answer] of Object.entries(answers)) {
        expect((await call("GET", `/api${path}`, { token })).body).toMatchObject(answer);
      }
      const body = { puzzles: [], lessons: [] };
      expect((await call("POST", "/api/me/progress", { token, body })).body).toEqual(progress);
    },
  );
});

test.each(fixtures)("the seats of %s are taken in", async (_, fixture) => {
  vi.setSystemTime(fixture.recordedAt);
  outside();
  postbox();
  await restore(fixture);
  const player = await newPlayer();
  const { waiting, playing, finished } = fixture.games;
  const seats = [playing, waiting, finished].map(({ id, tokens }) => ({ id, token: tokens[0] }));
  await player.takeIn(...seats);
  const listed = (await player.games()).map(({ id, seat }) => ({ id, token: seat.token }));
  expect(listed.map(({ id }) => id)).toEqual(seats.map(({ id }) => id));
  for (const { id, token } of [...seats, ...listed, ...seats.map(({ id }) => ({ id, token: player.key }))]) {
    expect((await call("GET", `/api/games/${id}/seat`, { token })).body.color).toBe("white");
  }
});

test.each(fixtures.filter(([, { player }]) => player))(
  "the player of %s has their game, backlog and challenge",
  async (_, fixture) => {
    vi.setSystemTime(fixture.recordedAt + 60_000);
    const sent = outside();
    await restore(fixture);
    const { key, challenge } = fixture.player;
    const [{ id, seat }] = (await call("GET", "/api/me/games", { token: key })).body.games;
    const take = async () => (await call("POST", `/api/challenges/${challenge}/accept`)).status;
    expect([id, await take()]).toEqual([fixture.games.challenged.id, 409]);
    await call("POST", `/api/games/${id}/abort`, { token: seat.token });
    await settled({ id });
    const heard = () => sent.filter(({ url }) => url.endsWith("/ada")).map(({ json }) => json.type);
    await expect.poll(heard).toEqual(["game.joined", "game.finished"]);
    expect(await take()).toBe(201);
  },
);

test.each(fixtures)("%s opens whole, and plays on", async (_, fixture) => {
  vi.setSystemTime(fixture.recordedAt);
  const sent = outside();
  postbox();
  await restore(fixture);
  const { waiting, playing, finished } = fixture.games;
  const api = async (game, method, path = "", seat = 0, body = undefined) =>
    (await call(method, `/api/games/${game.id}${path}`, { token: game.tokens[seat], body })).body;
  for (const game of [waiting, playing, finished])
    expect(await api(game, "GET")).toMatchObject({ lastOffer: null, ...game.view });
  await settled(waiting);
  expect((await env.DB.prepare("SELECT id FROM rooms").all()).results).toContainEqual({ id: waiting.id });

  expect((await api(waiting, "POST", "/join", 0, { invite: waiting.invite })).game.status).toBe("playing");
  expect(
    (await api(waiting, "PUT", "/email", 0, { address: "black@example.org", proof: fixture.proof })).confirmed,
  ).toBe(true);
  expect((await call("GET", "/api/push/key")).body.key).toBe(fixture.pushKey);

  expect((await api(playing, "GET", "/seat")).messages).toMatchObject([{ by: "black", text: "Bonne partie" }]);
  skip(60_000);
  expect((await api(playing, "POST", "/moves", 0, { move: "b3-b4", ply: 2 })).moves.at(-1)).toBe("a6-a5");
  await settled(playing);
  expect(sent.map(({ json }) => json.data.move ?? json.type)).toEqual([
    "b2-b3",
    "a7-a6",
    "game.message",
    "b3-b4",
    "a6-a5",
  ]);
  vi.setSystemTime((await api(playing, "GET")).deadline);
  await ring(playing);
  await settled(playing);
  expect(await archived(playing)).toMatchObject([{ reason: "timeout" }]);

  expect((await api(finished, "POST", "/offers", 0, { kind: "rematch" })).offer.kind).toBe("rematch");
  await settled(finished);
  skip(90 * 86_400_000);
  await ring(finished);
  expect((await api(finished, "GET", "/seat")).code).toBe("unauthorized");
  expect(await api(finished, "GET")).toMatchObject({ moves: finished.view.moves, result: finished.view.result });
});

test("a seat that format 3 took from its player stays listed as lost, follows its game, and can be added again", async () => {
  const fixture = structuredClone(fixtures.find(([name]) => name.includes("format-3"))[1]);
  vi.setSystemTime(fixture.recordedAt + 60_000);
  outside();
  const { id, tokens } = fixture.games.challenged;
  // The player of this fixture is made to have lost the other seat of their game.
  const { rows } = fixture.d1.find(({ name }) => name === "seats");
  rows.push({
    ...rows.find(({ game }) => game === id),
    color: "black",
    sealed: null,
    place: `2${"9".repeat(14)}-${id}-b`,
  });
  await restore(fixture);
  const { key } = fixture.player;
  const black = async () =>
    (await call("GET", "/api/me/games", { token: key })).body.games.find(({ color }) => color === "black");
  expect(await black()).toMatchObject({ lost: true, seat: null, status: "playing" });
  await call("POST", `/api/games/${id}/abort`, { token: tokens[0] }).then(() => settled({ id }));
  expect(await black()).toMatchObject({ lost: true, status: "finished" });
  await call("POST", "/api/me/games", { token: key, body: { seats: [{ id, token: tokens[0] }] } });
  expect(await black()).toMatchObject({ lost: false });
});

test("a game that format 3 left counted as in progress is counted as it ended", async () => {
  const fixture = structuredClone(fixtures.find(([name]) => name.includes("format-3"))[1]);
  vi.setSystemTime(fixture.recordedAt + 60_000);
  const rowsIn = (table) => fixture.d1.find(({ name }) => name === table).rows;
  const seat = rowsIn("seats").find(({ outcome }) => outcome === "lost");
  const total = rowsIn("opponents").find(
    ({ player, opponent }) => player === seat.player && opponent === seat.opponent,
  );
  const right = { ...total };
  Object.assign(seat, { outcome: "playing" });
  Object.assign(total, { lost: total.lost - 1, playing: total.playing + 1 });
  await restore(fixture);
  expect(await env.DB.prepare("SELECT * FROM opponents WHERE id = ?").bind(total.id).first()).toEqual(right);
});

test.each(fixtures.filter(([, { d1 }]) => d1.some(({ name }) => name === "seats")))(
  "every token that %s handed to a player still opens its seat, and D1 no longer holds any",
  async (_, fixture) => {
    vi.setSystemTime(fixture.recordedAt + 60_000);
    outside();
    await restore(fixture);
    const stored = JSON.stringify((await env.DB.prepare("SELECT * FROM seats").all()).results);
    const { rows } = fixture.d1.find(({ name }) => name === "seats");
    expect(rows.filter(({ sealed }) => stored.includes(sealed))).toEqual([]);
    for (const { game, color } of rows) {
      const { tables } = fixture.objects?.find(({ id }) => id === game) ?? fixture.games.challenged;
      const state = tables.find(({ name }) => name === "documents").rows.find(({ name }) => name === "state");
      const { token } = JSON.parse(state.json).match.seats[color];
      expect((await call("GET", `/api/games/${game}/seat`, { token })).body.color).toBe(color);
    }
  },
);

test("a finished edition of format 3 stays as it was, though today's rules would void the games of its leaver and its absentee", async () => {
  const { recordedAt, key, keys, view, pages } = finishedClub;
  vi.setSystemTime(recordedAt + HOUR);
  await emptySite();
  await restorePages(pages);
  const { url: _, editions: __, ...table } = view;
  const path = `/api/tournaments/${view.id}`;
  expect((await call("GET", path)).body).toMatchObject(table);

  await call("POST", `${path}/editions`, { token: key });
  for (const token of keys) await call("POST", `${path}/entrants`, { token, body: { name: "Another" } });
  await settle();
  const { body } = await call("GET", `${path}?edition=1`);
  expect([body.entrants, body.groups, body.ratings]).toEqual([
    view.entrants,
    view.groups,
    view.ratings.map((rating) => ({ ...rating, name: expect.any(String) })),
  ]);
});
