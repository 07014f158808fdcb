// Records what today's code stores, backs up and documents, for later releases to be tested against:
// npm run fixtures -- <name>. A recorded fixture is never rewritten.

import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { call, newPlayers, openTable } from "../bench/service/load.ts";
import { startReceiver } from "../bench/service/metering.ts";
import type { ObjectPart } from "../src/api/backup.ts";
import { startServer } from "../src/local/server.ts";
import { OBJECT_CLASSES, OBJECT_PARTS } from "../src/server/objects/list.ts";
import { buildProduct } from "./build/product.ts";
import { fail } from "./run.ts";

const OPERATOR_TOKEN = "the-operator-of-a-fixture";

const name = process.argv[2] ?? fail("Usage: npm run fixtures -- <name>");
if (existsSync(`test/fixtures/stored-${name}.json`)) fail(`There is a fixture named ${name} already.`);
await buildProduct();
const dataDir = mkdtempSync(join(tmpdir(), "gounki-"));
const { origin, miniflare } = await startServer({
  port: 0,
  dataDir,
  rateLimits: false,
  inspect: true,
  variables: { OPERATOR_TOKEN },
  onLog: () => undefined,
});
const down = await startReceiver(503);

// biome-ignore lint/suspicious/noExplicitAny: A fixture keeps answers as they come.
type Answer = any;

const api = async (method: string, path: string, body?: object, token?: string): Promise<Answer> =>
  JSON.parse(await call(method, `${origin}/api${path}`, body, token));

type Query = (sql: string) => Promise<Record<string, unknown>[]>;

async function storageOf(part: ObjectPart, id: string): Promise<Query> {
  const storage = await miniflare.unsafeGetDurableObjectStorage("gounki", OBJECT_CLASSES[part].className, { name: id });
  return (sql) => storage.exec(sql);
}

async function confirmTokenIn(part: ObjectPart, id: string): Promise<{ token: string }> {
  await sleep(300);
  const documents = await (await storageOf(part, id))("SELECT json FROM documents");
  return { token: /"confirmToken\\":\\"(\w+)/.exec(JSON.stringify(documents))![1]! };
}

/** Three games with no players. The one in progress has a backlog, a message, a mute and both kinds of lines. */
async function seatsAlone(): Promise<{ games: Record<string, { id: string }>; proof: string }> {
  const created = await api("POST", "/games", { name: "Zoé", color: "white", listed: true });
  const waiting = { id: created.game.id, tokens: [created.seat.token], invite: created.invite.token };
  const [playing, finished] = [await openTable(origin), await openTable(origin)];
  const path = `/games/${playing.id}`;
  const [white, black] = playing.tokens;
  await api("PUT", `${path}/webhook`, { url: `${down.url}/` }, white);
  const { proof } = await api("PUT", `${path}/email`, { address: "black@example.org" }, black);
  await api("POST", `${path}/email/confirm`, await confirmTokenIn("rooms", playing.id));
  for (const table of [playing, finished]) {
    for (const [ply, move] of ["b2-b3", "a7-a6"].entries()) await table.move(move, ply);
  }
  await api("POST", `${path}/messages`, { text: "Bonne partie" }, black);
  await api("PUT", `${path}/seat/mute`, {}, black);
  await api("PUT", `${path}/conditionals`, { lines: [["b3-b4", "a6-a5"]], ply: 2 }, black);
  await api("PATCH", `${path}/explored`, { changes: [{ id: "a", type: "add", line: ["f2-f3"] }], ply: 2 }, white);
  await api("POST", `/games/${finished.id}/resign`, {}, finished.tokens[1]);
  return { games: { waiting, playing, finished }, proof };
}

/** A player with a backlog, and a challenge whose one place is taken. */
async function challenger(): Promise<{ player: object; challenged: { id: string; tokens: string[] } }> {
  const { key } = await api("POST", "/players", { name: "Ada" });
  await api("PUT", "/me/webhook", { url: `${down.url}/ada` }, key);
  const terms = { clock: { perMove: 86_400 }, color: "white", maxGames: 1 };
  const { challenge } = await api("POST", "/challenges", terms, key);
  const { game, seat } = await api("POST", `/challenges/${challenge.id}/accept`, { name: "Bo" });
  return { player: { key, challenge: challenge.id }, challenged: { id: game.id, tokens: [seat.token] } };
}

/** A player on vacation, with a daily digest, a muted game and a blocked opponent. */
async function traveller(): Promise<{ key: string; view: object }> {
  const keys = await newPlayers(origin);
  const key = keys[0]!;
  const [muted] = [await openTable(origin, keys), await openTable(origin, keys)];
  await api("PUT", `/me/muted/${muted.id}`, {}, key);
  await api("PUT", `/me/blocked/${muted.id}`, {}, key);
  await api("PUT", "/me/email", { address: "away@example.org", mode: "digest" }, key);
  await api("POST", "/mail/confirm", await confirmTokenIn("players", key.slice(3, 19)));
  await api("PUT", "/me/pause", { seconds: 3600 }, key);
  await sleep(1000);
  return { key, view: await api("GET", "/me", undefined, key) };
}

/** A tournament with one result, whose organiser plays in it and has a webhook with a backlog. */
async function club(): Promise<{ key: string; view: object }> {
  const keys = [...(await newPlayers(origin)), ...(await newPlayers(origin))].slice(1);
  const key = keys[0]!;
  const { tournament } = await api(
    "POST",
    "/tournaments",
    { name: "Club", clock: { perMove: 604_800 }, maxEntrants: 3 },
    key,
  );
  const path = `/tournaments/${tournament.id}`;
  await api("PUT", `${path}/webhook`, { url: `${down.url}/club` }, key);
  for (const entrant of keys) await api("POST", `${path}/entrants`, {}, entrant);
  const [{ id, seat }] = (await api("GET", "/me/games", undefined, key)).games;
  await api("POST", `/games/${id}/resign`, {}, seat.token);
  await sleep(1000);
  return { key, view: await api("GET", path) };
}

/** A season with one result and a resting member, a crowd's open vote, a computer's game, a note and a mailed invite. */
async function regular(): Promise<{ key: string; progress: object; answers: Record<string, object> }> {
  const keys = [...(await newPlayers(origin)), ...(await newPlayers(origin))];
  const key = keys[0]!;
  const terms = { name: "Season", format: "rolling", gamesAtOnce: 1, clock: { perMove: 604_800 } };
  const season = `/tournaments/${(await api("POST", "/tournaments", terms, key)).tournament.id}`;
  const entries = [];
  for (const member of keys) entries.push(await api("POST", `${season}/entrants`, {}, member));
  await api("POST", `${season}/start`, {}, key);
  await api("PUT", `${season}/entrants/${entries[0].entrant.id}/rest`, {}, key);
  await api("POST", `/games/${(await api("GET", "/me/games", undefined, key)).games[0].id}/resign`, {}, key);

  const begin = async (more: object): Promise<string> =>
    `/games/${(await api("POST", "/games", { color: "black", ...more }, key)).game.id}`;
  const [crowd, computer, invited] = [await begin({ crowd: {} }), await begin({ computer: 1 }), await begin({})];
  await api("PUT", `${crowd}/votes/${randomUUID()}`, { move: "b2-b3", ply: 0 });
  await api("PUT", `${computer}/note`, { text: "Watch the a-file" }, key);
  await api("POST", `${invited}/invite/email`, { address: "friend@example.org" }, key);
  const progress = await api("POST", "/me/progress", { puzzles: [3, 638], lessons: ["stack"] }, key);
  await sleep(1000);

  const answers: Record<string, object> = {};
  for (const path of [season, crowd, computer, `${computer}/seat`, `${invited}/seat`, "/me/totals"]) {
    // These change with the site's address, or after a restore.
    const { url, invite, version, ...lasting } = await api("GET", path, undefined, key);
    answers[path] = lasting;
  }
  return { key, progress, answers };
}

async function tablesIn(query: Query): Promise<object[]> {
  const tables = await query(
    "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite*' AND name != 'd1_migrations'",
  );
  return Promise.all(tables.map(async (table) => ({ ...table, rows: await query(`SELECT * FROM ${table.name}`) })));
}

const [alone, { player, challenged }, away] = [await seatsAlone(), await challenger(), await traveller()];
const [tournament, member] = [await club(), await regular()];
const games: Record<string, object> = {};
for (const [state, game] of Object.entries({ ...alone.games, challenged })) {
  games[state] = { ...game, url: undefined, view: await api("GET", `/games/${game.id}`) };
}
const pushKey = (await api("GET", "/push/key")).key;

const database = await miniflare.getD1Database("DB", "gounki");
const inD1: Query = async (sql) => (await database.prepare(sql).all()).results;
const objects = [];
for (const part of OBJECT_PARTS) {
  for (const { id } of await inD1(`SELECT id FROM ${part}`)) {
    objects.push({ part, id, tables: await tablesIn(await storageOf(part, String(id))) });
  }
}
const migrations = (await inD1("SELECT name FROM d1_migrations")).map((row) => row.name);
const secrets = { games, player, traveller: away, club: tournament, regular: member, proof: alone.proof, pushKey };
const stored = { recordedAt: Date.now(), ...secrets, objects, migrations, d1: await tablesIn(inD1) };

writeFileSync(`test/fixtures/stored-${name}.json`, `${JSON.stringify(stored, null, 1)}\n`);
writeFileSync(`test/fixtures/openapi-${name}.json`, `${await call("GET", `${origin}/api/openapi.json`)}\n`);
await promisify(execFile)(process.execPath, ["scripts/backup.ts", origin, `test/fixtures/backup-${name}.jsonl`], {
  env: { ...process.env, OPERATOR_TOKEN },
});
await miniflare.dispose();
rmSync(dataDir, { recursive: true });
process.exit();
