// Records what today's code stores and documents, for later releases to be tested against:
// npm run fixtures -- <name>. A recorded fixture is never rewritten.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { call, openTable } from "../bench/service/load.ts";
import { startServer } from "../src/local/server.ts";
import { buildProduct } from "./build/product.ts";
import { fail } from "./run.ts";

const name = process.argv[2] ?? fail("Usage: npm run fixtures -- <name>");
await buildProduct();
const dataDir = mkdtempSync(join(tmpdir(), "gounki-"));
const { origin, miniflare } = await startServer({
  port: 0,
  dataDir,
  rateLimits: false,
  inspect: true,
  onLog: () => undefined,
});
const down = createServer((_, response) => response.writeHead(503).end());
await new Promise<void>((resolve) => down.listen(0, "127.0.0.1", resolve));

const created = JSON.parse(await call("POST", `${origin}/api/games`, { name: "Zoé", color: "white", listed: true }));
const waiting = { id: created.game.id, tokens: [created.seat.token], invite: created.invite.token };

const [playing, finished] = [await openTable(origin), await openTable(origin)];
const [white, black] = playing.tokens;
await call(
  "PUT",
  `${playing.url}/webhook`,
  { url: `http://127.0.0.1:${(down.address() as AddressInfo).port}/` },
  white,
);
const { proof } = JSON.parse(await call("PUT", `${playing.url}/email`, { address: "black@example.org" }, black));
await sleep(300);
const room = (id: string): ReturnType<typeof miniflare.unsafeGetDurableObjectStorage> =>
  miniflare.unsafeGetDurableObjectStorage("gounki", "Room", { name: id });
const token = /"confirmToken\\":\\"(\w+)/.exec(
  JSON.stringify(await (await room(playing.id)).exec("SELECT json FROM documents")),
)![1];
await call("POST", `${playing.url}/email/confirm`, { token });
for (const table of [playing, finished]) {
  for (const [ply, move] of ["b2-b3", "a7-a6"].entries()) await table.move(move, ply);
}
await call("POST", `${playing.url}/messages`, { text: "Bonne partie" }, black);
await call("PUT", `${playing.url}/conditionals`, { lines: [["b3-b4", "a6-a5"]], ply: 2 }, black);
await call("POST", `${finished.url}/resign`, {}, finished.tokens[1]);
const { key } = JSON.parse(await call("POST", `${origin}/api/players`, { name: "Ada" }));
await call(
  "PUT",
  `${origin}/api/me/webhook`,
  { url: `http://127.0.0.1:${(down.address() as AddressInfo).port}/ada` },
  key,
);
const { challenge } = JSON.parse(
  await call("POST", `${origin}/api/challenges`, { clock: { perMove: 86_400 }, color: "white", maxGames: 1 }, key),
);
const taken = JSON.parse(
  await call("POST", `${challenge.url.replace("/c/", "/api/challenges/")}/accept`, { name: "Bo" }),
);
const challenged = { id: taken.game.id, tokens: [taken.seat.token] };
const pushKey = JSON.parse(await call("GET", `${origin}/api/push/key`)).key;
await sleep(1000);

type Query = (sql: string) => Promise<Record<string, unknown>[]>;

async function dump(query: Query): Promise<object[]> {
  const tables = await query(
    "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite*' AND name != 'd1_migrations'",
  );
  return Promise.all(tables.map(async (table) => ({ ...table, rows: await query(`SELECT * FROM ${table.name}`) })));
}

const games: Record<string, object> = {};
for (const [state, game] of Object.entries({ waiting, playing, finished, challenged })) {
  const storage = await room(game.id);
  const view = JSON.parse(await call("GET", `${origin}/api/games/${game.id}`));
  games[state] = { ...game, url: undefined, view, tables: await dump((sql) => storage.exec(sql)) };
}
const database = await miniflare.getD1Database("DB", "gounki");
const query: Query = async (sql) => (await database.prepare(sql).all()).results;
const migrations = (await query("SELECT name FROM d1_migrations")).map((row) => row.name);
const id = /^pk_(\w{16})/.exec(key)![1]!;
const playerStorage = await miniflare.unsafeGetDurableObjectStorage("gounki", "Player", { name: id });
const player = { id, key, challenge: challenge.id, tables: await dump((sql) => playerStorage.exec(sql)) };
const stored = { recordedAt: Date.now(), games, player, proof, pushKey, migrations, d1: await dump(query) };

writeFileSync(`test/fixtures/stored-${name}.json`, `${JSON.stringify(stored, null, 1)}\n`, { flag: "wx" });
writeFileSync(`test/fixtures/openapi-${name}.json`, `${await call("GET", `${origin}/api/openapi.json`)}\n`, {
  flag: "wx",
});
await miniflare.dispose();
rmSync(dataDir, { recursive: true });
process.exit();
