import { applyD1Migrations, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { forgetPushKeys } from "../../src/server/channels/push/keys.ts";
import { archived, call, evictObject, outside, ring, roomOf, settled, skip } from "./harness.ts";
import { newPlayer } from "./people.ts";
import { postbox } from "./postbox.ts";

const fixtures = Object.entries(import.meta.glob("../fixtures/stored-*.json", { eager: true, import: "default" }));

const insertions = ({ name, rows }) =>
  rows.map((row) => [`INSERT INTO ${name} VALUES (${Object.keys(row).fill("?")})`, ...Object.values(row)]);

/** Puts back the tables of that release, and then upgrades as a deploy would. */
async function restore({ games, player, d1, migrations }) {
  const { results } = await env.DB.prepare(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite*'",
  ).all();
  for (const { name } of results) await env.DB.exec(`DROP TABLE ${name}`);
  await applyD1Migrations(
    env.DB,
    env.MIGRATIONS.filter(({ name }) => migrations.includes(name)),
  );
  for (const [sql, ...values] of d1.flatMap(insertions)) {
    await env.DB.prepare(sql)
      .bind(...values)
      .run();
  }
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  forgetPushKeys();
  for (const game of Object.values(games)) await restoreObject(roomOf(game), game.tables);
  if (player) await restoreObject(env.PLAYERS.getByName(player.id), player.tables);
}

async function restoreObject(stub, tables) {
  await runInDurableObject(stub, async (_, { storage }) => {
    await storage.deleteAll();
    for (const statement of tables.flatMap((table) => [[table.sql], ...insertions(table)]))
      storage.sql.exec(...statement);
  });
  await evictObject(stub);
}

test("there is a fixture", () => expect(fixtures).not.toEqual([]));

test.each(fixtures)("the seats of %s are taken in", async (_, fixture) => {
  vi.setSystemTime(fixture.recordedAt);
  outside();
  postbox();
  await restore(fixture);
  const player = await newPlayer();
  const { waiting, playing, finished } = fixture.games;
  const seats = [playing, waiting, finished].map(({ id, tokens }) => ({ id, token: tokens[0] }));
  await player.takeIn(...seats);
  expect((await player.games()).map(({ id, seat }) => ({ id, token: seat.token }))).toEqual(seats);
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
