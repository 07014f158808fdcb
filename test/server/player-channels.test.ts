import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { expect, test, vi } from "vitest";
import { fingerprintOf } from "../../src/api/fingerprint.ts";
import { MAX_PUSH_DEVICES, MINUTE } from "../../src/game/limits.ts";
import { sampleGame } from "../../src/game/seats.ts";
import { pushPayload } from "../../src/server/channels/push.ts";
import { verdict } from "../support/client.ts";
import { call, evictObject, ORIGIN, settled, skip, until } from "./harness.ts";
import { newPlayer, once } from "./people.ts";

const KEYS = {
  p256dh: "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
  auth: "A".repeat(22),
};

/** Other people's servers. Each has a URL of its own, so that no test hears another's retries. */
function receivers() {
  const byUrl = new Map();
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url, { body, headers }) => {
    const inbox = byUrl.get(url);
    if (!inbox) return new Response(null, { status: 410 });
    inbox.attempts++;
    while (inbox.hangs) await scheduler.wait(2);
    if (inbox.status === 200) inbox.got.push({ body, headers });
    return new Response(null, { status: inbox.status });
  });
  return () => {
    const url = `https://example.org/${crypto.randomUUID()}`;
    const inbox = {
      url,
      target: { endpoint: url, keys: KEYS },
      fingerprint: fingerprintOf(url),
      status: 200,
      hangs: false,
      attempts: 0,
      got: [],
      events: () => inbox.got.map(({ body }) => JSON.parse(body)),
      story: (id) =>
        inbox.events().flatMap(({ type, data }) => (data.game.id === id ? (data.move ?? type.slice(5)) : [])),
    };
    byUrl.set(url, inbox);
    return inbox;
  };
}

const inPlayer = (player, look) => runInDurableObject(player.stub, (_, { storage }) => look(storage.sql));

const queuesOf = (player) =>
  inPlayer(player, (sql) => JSON.parse(sql.exec("SELECT json FROM documents WHERE name = 'state'").one().json).queues);

/** Waits until the games have passed everything on, and the player has nothing due. */
async function delivered(player, ...tables) {
  for (const table of tables) await settled(table);
  await until(async () => Object.values(await queuesOf(player)).every(({ head }) => head.due > Date.now()));
}

async function withDevices(count) {
  const devices = Array.from({ length: count }, receivers());
  const player = await newPlayer();
  for (const { target } of devices) await player.call("PUT", "/push", target);
  return { player, devices };
}

const pushOf = async (player) => (await player.call("GET", "")).body.push;
const fingerprints = (devices) => devices.map(({ fingerprint }) => fingerprint);
const counts = (inboxes) => inboxes.map(({ got }) => got.length);

test("a player's webhook gets what a seat's gets, in present and future games and their rematches", async () => {
  const inbox = receivers();
  const [own, seats] = [inbox(), inbox()];
  const player = await newPlayer();
  const present = await player.start();
  await settled(present);
  await present.as("white", "PUT", "/webhook", { url: seats.url });
  expect((await player.call("PUT", "/webhook", { url: own.url })).body.secret).toMatch(/^whsec_/);

  await present.play("b2-b3", "a7-a6");
  await present.as("black", "POST", "/messages", { text: "hi" });
  await present.as("black", "POST", "/resign");
  await present.agree("white", "rematch");
  const rematch = await until(async () => (await present.read()).rematch);
  await delivered(player, present, { id: rematch });
  const bodies = ({ got }, id) => got.map(({ body }) => body).filter((body) => JSON.parse(body).data.game.id === id);
  expect(own.story(present.id)).toEqual(["b2-b3", "a7-a6", "message", "finished", "offer", "rematch"]);
  expect(bodies(own, present.id)).toEqual(bodies(seats, present.id));
  expect(own.story(rematch)).toEqual(["joined"]);

  const future = await player.start();
  await delivered(player, future);
  expect(own.story(future.id)).toEqual(["joined"]);
  expect(JSON.stringify(own.got)).not.toContain(player.key.slice(3, 19));
});

test("each game's events keep their order across a failing receiver and an evicted player", async () => {
  const own = receivers()();
  const player = await newPlayer();
  await player.call("PUT", "/webhook", { url: own.url });
  own.status = 503;
  const tables = [await player.start(), await player.start()];
  for (const move of ["b2-b3", "a7-a6", "b3-b4"]) for (const table of tables) await table.play(move);
  await delivered(player, ...tables);
  expect((await player.call("GET", "")).body.webhook.last.failure).toEqual({ cause: "status", status: 503 });

  await evictObject(player.stub);
  own.status = 200;
  skip(MINUTE);
  await runDurableObjectAlarm(player.stub);
  await delivered(player, ...tables);
  for (const { id } of tables) expect(own.story(id)).toEqual(["joined", "b2-b3", "a7-a6", "b3-b4"]);
});

test("a webhook is corrected with its secret, turned back on, and removed", async () => {
  const inbox = receivers();
  const [wrong, right] = [inbox(), inbox()];
  const player = await newPlayer();
  expect(verdict(await player.call("PATCH", "/webhook", { url: right.url }))).toBe("409 no_channel");
  await player.call("PUT", "/webhook", { url: wrong.url, format: "text" });
  wrong.status = 410;
  await player.call("POST", "/webhook/test");
  await delivered(player);
  expect((await player.call("GET", "")).body.webhook.enabled).toBe(false);
  expect((await player.call("POST", "/webhook/enable")).body.webhook.enabled).toBe(true);
  await player.call("PATCH", "/webhook", { url: right.url, format: "text" });
  await player.call("POST", "/webhook/test");
  await delivered(player);
  expect(right.got.map(({ body }) => body)).toEqual([`This is a test: notifications work.\n${ORIGIN}/`]);
  expect((await player.call("DELETE", "/webhook")).body.webhook).toBeNull();
});

test("a player's test push is named for the site, and leads to the home page", () => {
  const notification = { kind: "event", event: { type: "game.test", at: 0, game: sampleGame(0) }, color: "white" };
  const payload = pushPayload(notification, { lang: "en", timeZone: "UTC" }, ORIGIN, { viaPlayer: true });
  expect(JSON.parse(new TextDecoder().decode(payload)).notification).toMatchObject({
    title: "Gounki",
    body: "This is a test: notifications work.",
    navigate: `${ORIGIN}/`,
  });
});

test("a muted game is kept from the player's channels, but not from its seat's", async () => {
  const inbox = receivers();
  const [own, seats] = [inbox(), inbox()];
  const player = await newPlayer();
  const [muted, other] = [await player.start(), await player.start()];
  await delivered(player, muted, other);
  await player.call("PUT", "/webhook", { url: own.url });
  await muted.as("white", "PUT", "/webhook", { url: seats.url });
  await player.call("PUT", `/muted/${muted.id}`);
  for (const table of [muted, other]) await table.play("b2-b3");
  await delivered(player, muted, other);
  await player.call("DELETE", `/muted/${muted.id}`);
  await muted.play("a7-a6");
  await delivered(player, muted);
  expect([own.story(muted.id), own.story(other.id)]).toEqual([["a7-a6"], ["b2-b3"]]);
  expect(seats.story(muted.id)).toEqual(["b2-b3", "a7-a6"]);
});

test("a destination that a seat and its player share gets a notification once, and the other devices still get it", async () => {
  const inbox = receivers();
  const [hook, shared, other] = [inbox(), inbox(), inbox()];
  const player = await newPlayer();
  const table = await player.start();
  await table.play("b2-b3");
  await settled(table);
  await player.call("PUT", "/webhook", { url: hook.url });
  await table.as("white", "PUT", "/webhook", { url: hook.url });
  for (const { target } of [shared, other]) await player.call("PUT", "/push", target);
  await table.as("white", "PUT", "/push", shared.target);
  await table.play("a7-a6");
  await delivered(player, table);
  expect(counts([hook, shared, other])).toEqual([1, 1, 1]);
});

test("a delivery that succeeds writes no row in the player", async () => {
  const { player, devices } = await withDevices(2);
  const table = await player.start();
  await delivered(player, table);
  const changes = () => inPlayer(player, (sql) => sql.exec("SELECT total_changes() AS count").one().count);
  const before = await changes();
  await table.play("b2-b3", "a7-a6");
  await delivered(player, table);
  expect(counts(devices)).toEqual([2, 2]);
  expect(before).toBeGreaterThan(0);
  expect(await changes()).toBe(before);
});

test("a dead, failing or hanging device does not turn off, hold up or repeat to another", async () => {
  const { player, devices } = await withDevices(4);
  const [dead, failing, hanging, good] = devices;
  dead.status = 410;
  failing.status = 503;
  hanging.hangs = true;
  const table = await player.start();
  await until(() => good.got.length === 1 && hanging.attempts === 1);
  await table.play("b2-b3", "a7-a6");
  await until(() => good.got.length === 2);
  expect(counts(devices)).toEqual([0, 0, 0, 2]);
  expect(await pushOf(player)).toMatchObject({
    enabled: true,
    fingerprint: good.fingerprint,
    devices: [{ enabled: false, dropped: 2 }, { last: { ok: false } }, { last: null }, { last: { ok: true } }],
  });

  hanging.hangs = false;
  failing.status = 200;
  await delivered(player, table);
  skip(MINUTE);
  await runDurableObjectAlarm(player.stub);
  await delivered(player, table);
  expect(counts(devices)).toEqual([0, 2, 2, 2]);
});

test("test, enable and DELETE take one device, or all", async () => {
  const { player, devices } = await withDevices(3);
  const [first, second, third] = devices;
  first.status = second.status = 410;
  await player.call("POST", "/push/test");
  await delivered(player);
  await player.call("POST", `/push/test?device=${third.fingerprint}`);
  await delivered(player);
  expect(devices.map(({ attempts }) => attempts)).toEqual([1, 1, 2]);

  const enabled = ({ body }) => body.push.devices.map((device) => device.enabled);
  expect(enabled(await player.call("POST", `/push/enable?device=${second.fingerprint}`))).toEqual([false, true, true]);
  expect(enabled(await player.call("POST", "/push/enable"))).toEqual([true, true, true]);
  expect(verdict(await player.call("POST", "/push/test?device=00000000"))).toBe("409 no_channel");
  expect((await player.call("DELETE", "/push?device=phone")).status).toBe(400);
  await player.call("DELETE", "/push?device=");
  await player.call("DELETE", `/push?device=${second.fingerprint}`);
  expect(fingerprints((await pushOf(player)).devices)).toEqual(fingerprints([first, third]));
  expect((await player.call("DELETE", "/push")).body.push).toBeNull();
});

test("a device past the limit is refused, unless a dead one can make way", async () => {
  const { player, devices } = await withDevices(MAX_PUSH_DEVICES);
  const extra = { endpoint: "https://example.org/extra", keys: KEYS };
  expect(verdict(await player.call("PUT", "/push", extra))).toBe("409 too_many_devices");
  expect((await player.call("PUT", "/push", devices[0].target)).body.push.devices).toHaveLength(MAX_PUSH_DEVICES);
  devices[3].status = 404;
  await player.call("POST", `/push/test?device=${devices[3].fingerprint}`);
  await delivered(player);
  const { push } = (await player.call("PUT", "/push", extra)).body;
  expect(fingerprints(push.devices)).toEqual(fingerprints(devices).with(3, fingerprintOf(extra.endpoint)));
});

test("a rotated subscription is renewed with the old one and no key, and never stands twice", async () => {
  const inbox = receivers();
  const [old, other, next, last] = [inbox(), inbox(), inbox(), inbox()];
  const player = await newPlayer();
  for (const { target } of [old, other]) await player.call("PUT", "/push", target);
  const { renewal } = await pushOf(player);
  expect(renewal).not.toContain(player.key.slice(-16));
  const renew = async (from, to) => verdict(await call("POST", renewal, { body: { ...to, old: from } }));

  const guess = { ...old.target, keys: { ...KEYS, auth: `${"B".repeat(21)}A` } };
  expect(await renew(guess, next.target)).toBe("409 no_channel");
  expect(await renew(old.target, next.target)).toBe("204");
  expect(fingerprints((await pushOf(player)).devices)).toEqual(fingerprints([next, other]));
  await player.call("PUT", "/push", last.target);
  expect(await renew(next.target, last.target)).toBe("204");
  expect(fingerprints((await pushOf(player)).devices)).toEqual(fingerprints([last, other]));
});

test("a new key ends the webhook and every device, with what waited for them", async () => {
  const inbox = receivers();
  const [hook, ...devices] = [inbox(), inbox(), inbox()];
  const player = await newPlayer();
  await player.call("PUT", "/webhook", { url: hook.url });
  for (const { target } of devices) await player.call("PUT", "/push", target);
  const { renewal } = await pushOf(player);
  hook.status = devices[0].status = 503;
  await delivered(player, await player.start());

  const { key, ended } = (await player.call("POST", "/key", undefined, once())).body;
  player.key = key;
  expect(ended).toEqual(["webhook", "push"]);
  expect((await player.call("GET", "")).body).toMatchObject({ webhook: null, push: null });
  expect(await queuesOf(player)).toEqual({});
  const body = { ...hook.target, old: devices[1].target };
  expect(verdict(await call("POST", renewal, { body }))).toBe("409 no_channel");
  await delivered(player, await player.start());
  expect(counts([hook, ...devices])).toEqual([0, 0, 1]);
});
