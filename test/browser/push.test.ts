import { expect } from "vitest";
import { fingerprintOf } from "../../src/api/fingerprint.ts";
import { pushService } from "../support/push-service.ts";
import { button, deviceOf, playerOf, sees, setting, site, test, visitor } from "./visitor.ts";

/** The browser's own would call its maker's push service. This one holds `subscriptions[held]`, and unsubscribing moves on. */
function fakePushManager(subscriptions) {
  const held = () => Number(localStorage.held ?? 0);
  const current = async () => ({
    toJSON: () => subscriptions[held()],
    unsubscribe: async () => localStorage.setItem("held", String(held() + 1)),
  });
  Object.assign(PushManager.prototype, { subscribe: current, getSubscription: current });
}

test("a rotated subscription is replaced in the games that an earlier release gave it to", async () => {
  const service = await pushService();
  const subscriptions = [0, 1, 2].map((index) => ({
    ...service.subscription,
    endpoint: `${service.inbox.url}/${index}`,
  }));
  const tables = [await site.start(), await site.start()];
  const everyGameHas = (index) =>
    expect
      .poll(() => Promise.all(tables.map(async (table) => (await table.seat("black")).push.fingerprint)))
      .toEqual(tables.map(() => fingerprintOf(subscriptions[index].endpoint)));
  const page = await visitor({ permissions: ["notifications"], serviceWorkers: "allow" }, site.origin);
  await page.addInitScript(fakePushManager, subscriptions);
  for (const table of tables) {
    await table.as("black", "PUT", "/push", subscriptions[0]);
    await page.evaluate(
      async ([path, target]) => (await caches.open("gounki.push-1")).put(path, Response.json(target)),
      [`${table.path}/push/renew`, subscriptions[0]],
    );
  }
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => localStorage.setItem("held", "1")));
  await page.goto(`${site.origin}/rules`);
  await everyGameHas(1);

  await page
    .context()
    .serviceWorkers()[0]
    .evaluate((subscription) => {
      PushManager.prototype.getSubscription = async () => ({ toJSON: () => subscription });
      self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: () => undefined }));
    }, subscriptions[2]);
  await everyGameHas(2);
});

test("a player's card adds this browser to their devices, renews it, and touches no other", async () => {
  const [service, elsewhere] = [await pushService(), await pushService()];
  const subscriptions = [0, 1, 2].map((index) => ({
    ...service.subscription,
    endpoint: `${service.inbox.url}/${index}`,
  }));
  const { key } = (await site.call("POST", "/api/players", { body: {} })).body;
  await site.call("PUT", "/api/me/push", { token: key, body: elsewhere.subscription });
  const devicesAre = (...expected) =>
    expect
      .poll(async () =>
        (await site.call("GET", "/api/me", { token: key })).body.push.devices.map((one) => one.fingerprint),
      )
      .toEqual(expected.map(({ endpoint }) => fingerprintOf(endpoint)));
  const page = await visitor({ permissions: ["notifications"], serviceWorkers: "allow" }, `${site.origin}/rules`);
  await page.addInitScript(fakePushManager, subscriptions);
  await page.evaluate((kept) => localStorage.setItem("gounki.player", JSON.stringify(kept)), { key, cookieAt: 0 });
  await page.goto(`${site.origin}/me`);
  await setting(page, "Browser notifications");
  await sees(page, "Other devices that get them: 1.");
  await setting(page, "Browser notifications");
  await button(page, "Notify me on this device").click();
  await sees(page, "On this device · On.");

  service.inbox.answer = () => 410;
  await button(page, "Send a test").click();
  await button(page, "Turn back on").click();
  await devicesAre(elsewhere.subscription, subscriptions[1]);
  await sees(page, "On this device · On.");
  expect(elsewhere.inbox.attempts).toEqual([]);

  await page.evaluate(() => localStorage.setItem("held", "2"));
  await page.reload();
  await devicesAre(elsewhere.subscription, subscriptions[2]);
  await setting(page, "Browser notifications");
  await sees(page, "On this device · On.");
  await setting(page, "Privacy");
  await button(page, "Forget this device").click();
  await devicesAre(elsewhere.subscription);
  // Chromium can hang if its profile is closed while one service worker is being swapped for another.
  await page.waitForURL(`${site.origin}/`);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
});

test("a push sets the badge in both its shapes, and a notification with no data breaks no page", async () => {
  const key = await playerOf("white");
  const table = await site.create({ color: "white" }, key);
  await table.join();
  const page = await deviceOf(key, { permissions: ["notifications"], serviceWorkers: "allow" }, "/");
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  const badges = await page
    .context()
    .serviceWorkers()[0]
    .evaluate(async () => {
      const shown = [];
      navigator.setAppBadge = async (count) => void shown.push(count);
      await caches.delete("gounki.turns");
      const push = (fields) =>
        new Promise((waitUntil) => self.dispatchEvent(Object.assign(new Event("push"), { ...fields, waitUntil })));
      const facts = (game) => ({ game, yourTurn: true, version: 3, viaPlayer: true });
      const notification = { navigate: `${location.origin}/g/one`, tag: "one" };
      await push({ data: { json: () => ({ title: "Gounki", body: "Your turn", notification, ...facts("one") }) } });
      await push({ data: null, notification: { data: facts("two") } });
      await push({ data: null, notification: { data: null } });
      return shown;
    });
  expect(badges).toEqual([1, 2]);

  await page.addInitScript(() => {
    ServiceWorkerRegistration.prototype.getNotifications = async () => [{ tag: "old", data: null }];
    navigator.setAppBadge = async (count) => void Object.assign(globalThis, { badge: count });
  });
  await page.reload();
  await expect.poll(() => page.evaluate(() => globalThis.badge)).toBe(1);
});
