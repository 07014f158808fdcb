// What tests do to a site as a whole: let it settle, back it up, lose it and restore it.
import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, vi } from "vitest";
import { HOUR, SECOND } from "../../src/game/limits.ts";
import { LATEST_FORMAT } from "../../src/server/formats.ts";
import { isObjectPart, OBJECT_PARTS } from "../../src/server/objects/list.ts";
import { asOperator, emptySite, evictObject, maintenance } from "./harness.ts";

export const rowsOf = async (table) => (await env.DB.prepare(`SELECT * FROM ${table}`).all()).results;

/** Every object that D1 lists, or that the test knows of. */
export async function everyObject({ people = [], seats = [], tournaments = [] } = {}) {
  const idsOf = async (table, known) => [...new Set([...(await rowsOf(table)), ...known].map(({ id }) => id))];
  return [
    ...(await idsOf("rooms", seats)).map((id) => ({ id, part: "rooms", stub: env.ROOMS.getByName(id) })),
    ...(await idsOf("tournaments", tournaments)).map((id) => ({
      id,
      part: "tournaments",
      stub: env.TOURNAMENTS.getByName(id),
    })),
    ...(await idsOf("players", [...people, ...(await rowsOf("former_players"))])).map((id) => ({
      id,
      part: "players",
      stub: env.PLAYERS.getByName(id),
    })),
  ];
}

/** When an object next has work that is not simply waiting for its day. */
const nextWork = (stub) =>
  runInDurableObject(stub, ({ store }) => {
    const soon = store.heads.filter(({ due, attempts }) => attempts > 0 || due <= Date.now() + 10 * SECOND);
    const wakes = store.wakeTime;
    return Math.min(...soon.map(({ due }) => due), wakes <= Date.now() ? wakes : Infinity);
  });

/** Rings alarms, and moves the clock to each retry, until no object has anything left to do. */
export async function settle(known?) {
  const started = Date.now();
  for (let calm = 0; calm < 2; ) {
    const objects = await everyObject(known);
    const times = await Promise.all(objects.map(({ stub }) => nextWork(stub)));
    const next = Math.min(...times);
    calm = next === Infinity ? calm + 1 : 0;
    if (calm) continue;
    vi.setSystemTime(Math.max(next, Date.now() + 10));
    if (Date.now() - started > 6 * HOUR) {
      const stuck = await runInDurableObject(objects[times.indexOf(next)].stub, ({ store }) => store.heads);
      throw new Error(`Some task never succeeds: ${JSON.stringify(stuck)}`);
    }
    await Promise.all(objects.map(({ stub }, index) => times[index] <= Date.now() && runDurableObjectAlarm(stub)));
  }
}

/** Reads a backup. `meanwhile` is called before each page but the first, with its cursor. */
export async function backUp(meanwhile = async (_cursor) => {}) {
  const pages = [];
  for (let cursor = ""; cursor !== null; ) {
    if (cursor) await meanwhile(cursor);
    const { page, next } = (await asOperator("GET", `/api/backup?cursor=${cursor}`)).body;
    pages.push(page);
    cursor = next;
  }
  return pages;
}

/** Repeats one of a restore's steps until it is done, and gives its last answer. */
export async function untilDone(method, path, body?, meanwhile = async () => {}) {
  for (;;) {
    const answer = await asOperator(method, `/api/backup/restore${path}`, body);
    expect(answer.status, answer.text).toBe(200);
    if (answer.body.isDone) return answer.body;
    await meanwhile();
  }
}

export const beginRestore = (meanwhile?) => untilDone("PUT", "", { backup: "test", format: LATEST_FORMAT }, meanwhile);
export const finishRestore = (meanwhile?) => untilDone("POST", "/finish", undefined, meanwhile);

export function inOrder(pages) {
  const of = (wanted) => pages.filter(({ part }) => part === wanted);
  const tables = pages.filter(({ part }) => !isObjectPart(part) && part !== "former_players");
  return [...tables, ...of("former_players").reverse(), ...OBJECT_PARTS.toReversed().flatMap(of)];
}

/** Loads the pages that the site lacks, up to but without number `end`. It gives what each answered. */
export async function load(pages, end = pages.length) {
  const { pagesLoaded } = await beginRestore();
  const answers = [];
  for (const [number, page] of [...inOrder(pages).entries()].slice(pagesLoaded, end)) {
    const { status, text, body } = await asOperator("POST", `/api/backup?number=${number}`, JSON.stringify(page));
    expect(status, text).toBe(200);
    answers.push(body);
  }
  return answers;
}

export async function restore(pages) {
  const answers = await load(pages);
  await finishRestore();
  return answers;
}

/** Lets time pass as it would on a real site, where each alarm that is set rings, and each object goes to sleep. */
export async function leaveAlone(milliseconds, known?) {
  vi.setSystemTime(Date.now() + milliseconds);
  for (const { stub } of await everyObject(known)) {
    await runDurableObjectAlarm(stub);
    await evictObject(stub);
  }
}

/** As deleting the Worker does, which leaves D1 and KV. It first lets the site settle, so that no task is in flight. */
export async function loseObjects(known?) {
  await settle(known);
  for (const { stub } of [...(await everyObject(known)), { stub: maintenance() }]) {
    await runInDurableObject(stub, (_, { storage }) => storage.deleteAlarm().then(() => storage.deleteAll()));
    await evictObject(stub);
  }
}

export async function loseSite(known?) {
  await loseObjects(known);
  await emptySite();
}
