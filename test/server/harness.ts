import {
  applyD1Migrations,
  evictDurableObject,
  reset,
  runDurableObjectAlarm,
  runInDurableObject,
} from "cloudflare:test";
import { env, exports } from "cloudflare:workers";
import { expect, vi } from "vitest";
import { forgetPushKeys } from "../../src/server/channels/vapid.ts";
import { forgetThatSiteIsOpen } from "../../src/server/closed.ts";
import worker from "../../src/server/index.ts";
import { headsOf } from "../../src/server/objects/outbox.ts";
import { hasTable } from "../../src/server/objects/storage.ts";
import { forgetReport, HEARTBEAT_ID } from "../../src/server/outage/report.ts";
import { makeClient } from "../support/client.ts";

export const ORIGIN = "https://gounki.example.org";

/** Each request comes from a new address and skips the cache, unless it says otherwise. */
export const { call, create, start } = makeClient(ORIGIN, (request) => {
  const defaults = { "cf-connecting-ip": crypto.randomUUID(), "cache-control": "no-cache" };
  for (const [name, value] of Object.entries(defaults)) {
    if (!request.headers.has(name)) request.headers.set(name, value);
  }
  return exports.default.fetch(request);
});

/** For a test that alters the bindings of a heavy route, which would otherwise be served with its object's own. */
export const IN_THE_WORKER = { HEAVY_WORK: undefined };

/** A backup is refused under the short token that the tests' own bindings have. */
const OPERATOR_TOKEN = "a-long-secret-for-the-operator";
const operator = makeClient(ORIGIN, (request) => worker.fetch(request, { ...env, ...IN_THE_WORKER, OPERATOR_TOKEN }));
export const asOperator = (method, path, body?) => operator.call(method, path, { token: OPERATOR_TOKEN, body });

export const heartbeat = () => env.HEARTBEAT.getByName(HEARTBEAT_ID);
export const maintenance = () => env.MAINTENANCE.getByName("site");

/** Takes the site back to how a deploy with these migrations leaves it. An object that is asleep keeps its data. */
export async function emptySite(migrations = env.MIGRATIONS) {
  for (const stub of [heartbeat(), maintenance()])
    await runInDurableObject(stub, (_, { storage }) => storage.deleteAll());
  await reset();
  const own = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite*'";
  for (const { name } of (await env.DB.prepare(own).all()).results) await env.DB.exec(`DROP TABLE ${name}`);
  await applyD1Migrations(env.DB, migrations);
  forgetPushKeys();
  forgetReport();
  forgetThatSiteIsOpen();
}

export const roomOf = ({ id }) => env.ROOMS.getByName(id);
/** On a slow machine the object may have gone to sleep by itself, and only a running one can be evicted. */
export const evictObject = (stub) => runInDurableObject(stub, () => undefined).then(() => evictDurableObject(stub));
export const evict = (table) => evictObject(roomOf(table));
export const ring = (table) => runDurableObjectAlarm(roomOf(table));
export const alarmOf = (table) => runInDurableObject(roomOf(table), (_, state) => state.storage.getAlarm());
export const skip = (milliseconds) => vi.setSystemTime(Date.now() + milliseconds);

/** All that an object has stored, by name. */
export const documentsOf = (stub) =>
  runInDurableObject(stub, (_, { storage: { sql } }) => {
    const rows = hasTable(sql, "documents") ? sql.exec("SELECT * FROM documents").toArray() : [];
    return Object.fromEntries(rows.map(({ name, json }) => [name, JSON.parse(json)]));
  });
export const dump = (table) => documentsOf(roomOf(table));

/** The stored tasks: the head of each queue, then those behind them. */
export async function outboxOf(table) {
  const documents = await dump(table);
  const behind = Object.keys(documents).flatMap((name) => (name.startsWith("task ") ? documents[name] : []));
  return [...headsOf(documents.state?.queues ?? {}), ...behind];
}

export const until = (look) => vi.waitUntil(look, { timeout: 20_000, interval: 2 });

/** Waits until nothing in the outbox is due. What is left is held, or waiting for a retry. */
export const settled = (table) =>
  until(async () => {
    // The runtime's own clock does not jump with the test's.
    if (((await alarmOf(table)) ?? Infinity) <= Date.now()) await ring(table);
    return headsOf((await dump(table)).state?.queues ?? {}).every(({ due }) => due > Date.now());
  });

/** Moves the clock to the room's alarm, and rings it. */
export async function wake(table) {
  vi.setSystemTime(Math.max(await alarmOf(table), Date.now()));
  await ring(table);
  await settled(table);
}

export const archived = async ({ id }) =>
  (await env.DB.prepare("SELECT * FROM games WHERE id = ?").bind(id).all()).results;

export async function withoutArchive(work) {
  await env.DB.exec("ALTER TABLE games RENAME TO away");
  await work().finally(() => env.DB.exec("ALTER TABLE away RENAME TO games"));
}

/** Stands in for other people's servers. */
export function outside(answer = (_: Request) => new Response()) {
  const seen = [];
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url, init) => {
    const request = new Request(url, init);
    seen.push({
      url: request.url,
      headers: request.headers,
      redirect: init.redirect,
      text: init.body,
      json: init.body.startsWith("{") ? JSON.parse(init.body) : undefined,
    });
    return answer(request);
  });
  return seen;
}

export async function socketTo({ path }, token?) {
  const { webSocket } = await exports.default.fetch(`${ORIGIN}${path}/live`, { headers: { upgrade: "websocket" } });
  const socket = {
    messages: [],
    closed: undefined,
    send: (text) => webSocket.send(text),
    close: () => webSocket.close(),
  };
  webSocket.addEventListener(
    "message",
    ({ data }) => void socket.messages.push(data === "pong" ? data : JSON.parse(data)),
  );
  webSocket.addEventListener("close", ({ code }) => {
    socket.closed = code;
  });
  webSocket.accept();
  if (token) socket.send(JSON.stringify({ type: "auth", token }));
  await until(() => socket.messages.length >= (token ? 2 : 1) || socket.closed);
  return socket;
}

export function expectNoSecrets(value, table) {
  for (const secret of [table.invite, ...Object.values(table.tokens)]) {
    expect(JSON.stringify(value)).not.toContain(secret);
  }
}

/** Makes an object's storage refuse every write, while it can still be read. */
export const failWrites = (stub, message) =>
  runInDurableObject(stub, (_, { storage: { sql } }) => {
    const exec = sql.exec.bind(sql);
    vi.spyOn(sql, "exec").mockImplementation((query, ...values) => {
      if (!query.startsWith("SELECT")) throw new Error(message);
      return exec(query, ...values);
    });
  });
