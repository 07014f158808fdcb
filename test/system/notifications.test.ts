import { spawn } from "node:child_process";
import { once } from "node:events";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { fingerprintOf } from "../../src/api/fingerprint.ts";
import { MAX_NAME_LENGTH } from "../../src/game/limits.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import { inbox } from "../support/local-mail.ts";
import { pushService } from "../support/push-service.ts";
import { receiver, serveSite } from "../support/site.ts";

const site = await serveSite();

test("a receiver that is down across moves and an eviction then gets every event, signed and in order", async () => {
  const hook = await receiver();
  const table = await site.start();
  const { secret } = (await table.as("black", "PUT", "/webhook", { url: hook.url })).body;
  hook.answer = () => "drop";
  await table.play(...SHORT_GAME.slice(0, 5));
  await expect.poll(async () => (await table.seat("black")).webhook.last?.failure).toEqual({ cause: "network" });
  await site.miniflare.unsafeEvictDurableObject("gounki", "Room", { name: table.id });
  await table.play(...SHORT_GAME.slice(5));
  hook.answer = () => 200;

  await expect.poll(() => hook.accepted.length, { timeout: 60_000 }).toBe(SHORT_GAME.length + 1);
  const events = hook.accepted.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
  expect(events.map(({ type, data }) => data.move ?? type)).toEqual([...SHORT_GAME, "game.finished"]);
  expect(events.map(({ data }) => data.game.ply)).toEqual([...SHORT_GAME.map((_, ply) => ply + 1), SHORT_GAME.length]);
  expect(hook.accepted[0].headers["webhook-id"]).toBe(hook.attempts[0].headers["webhook-id"]);
  expect(site.logs.join()).toContain("delivery_failed");
  expect(site.logs.join()).not.toMatch(new RegExp(`${hook.url}|${table.tokens.black}`));
});

test("a redirect is a failure and is not followed, and silence is a timeout", async () => {
  const [redirecting, target, silent] = [await receiver(), await receiver(), await receiver()];
  Object.assign(redirecting, { answer: () => 307, headers: { location: target.url } });
  silent.answer = () => "hang";
  const table = await site.start();
  await table.as("white", "PUT", "/webhook", { url: redirecting.url });
  await table.as("black", "PUT", "/webhook", { url: silent.url });
  await table.play("b2-b3");
  const failures = () =>
    Promise.all(["white", "black"].map(async (color) => (await table.seat(color)).webhook.last?.failure));
  await expect
    .poll(failures, { timeout: 60_000, interval: 250 })
    .toEqual([{ cause: "status", status: 307 }, { cause: "timeout" }]);
  expect(target.attempts).toEqual([]);
  for (const color of ["white", "black"]) await table.as(color, "DELETE", "/webhook");
});

test("a whole game is played with White moving only by email", async () => {
  const mailbox = inbox(site.origin);
  const table = await site.start();
  await table.as("white", "PUT", "/email", { address: mailbox.address });
  const token = /confirm=(\w+)/.exec((await mailbox.next()).text)[1];
  await site.call("POST", `${table.path}/email/confirm`, { body: { token } });
  for (const [ply, move] of SHORT_GAME.entries()) {
    if (ply % 2) await table.play(move);
    else await mailbox.reply(await mailbox.next(), `Hello,\n\nI play ${move}.`);
  }
  expect((await mailbox.next()).text).toMatch(/^You won by getting out/);
  expect((await table.read()).moves).toEqual(SHORT_GAME);
});

test("a push is signed with the site's key, readable by its subscriber, and dropped when gone", async () => {
  const service = await pushService();
  const table = await site.start();
  const keys = await Promise.all([1, 2].map(async () => (await site.call("GET", "/api/push/key")).body.key));
  const broken = { ...service.subscription, keys: { ...service.subscription.keys, p256dh: "B".repeat(87) } };
  expect(verdict(await table.as("black", "PUT", "/push", broken))).toBe("400 invalid_request");
  await table.as("black", "PUT", "/push", service.subscription);
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "€".repeat(500) });
  await expect.poll(() => service.inbox.accepted.length).toBe(1);

  const [{ headers, size, vapid, data }] = service.received();
  expect(headers).toMatchObject({ "content-encoding": "aes128gcm", ttl: "1209600", topic: table.id, urgency: "high" });
  expect(size).toBeLessThan(2800);
  expect([vapid.key, vapid.key, new URL(vapid.aud).host]).toEqual([...keys, new URL(service.inbox.url).host]);
  expect(vapid.exp * 1000 - Date.now()).toSatisfy((life) => life > 0 && life <= 86_400_000);
  expect(data).toMatchObject({
    title: "Zoé vs René",
    body: expect.stringMatching(/^Zoé played b2-b3\. Your turn\.\n.*€{500}/),
    game: table.id,
    web_push: 8030,
    notification: {
      title: "Zoé vs René",
      body: expect.stringMatching(/^Zoé played b2-b3\. Your turn\./),
      navigate: `${site.origin}/g/${table.id}`,
    },
  });

  service.inbox.answer = () => 404;
  await table.play("a7-a6", "b3-b4");
  await expect.poll(async () => (await table.seat("black")).push.enabled).toBe(false);
});

test("the longest push fits, and games share one token", async () => {
  const service = await pushService();
  const name = "語".repeat(MAX_NAME_LENGTH);
  for (const message of ["語".repeat(500), "🙂".repeat(250)]) {
    const table = await site.start({ name, clock: { perMove: 86_400 } });
    await table.as("black", "PUT", "/push", { ...service.subscription, lang: "fr" });
    await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message });
  }
  await expect.poll(() => service.inbox.accepted.length).toBe(2);
});

test("a rotated subscription is renewed by whoever has the old one, and by nobody else", async () => {
  const [first, second] = [await pushService(), await pushService()];
  first.inbox.answer = () => 410;
  const table = await site.start();
  const renew = (old) => site.call("POST", `${table.path}/push/renew`, { body: { ...second.subscription, old } });
  await table.as("black", "PUT", "/push", { ...first.subscription, lang: "fr" });
  await table.play("b2-b3");
  await expect.poll(async () => (await table.seat("black")).push.enabled).toBe(false);

  expect(verdict(await renew({ ...first.subscription, keys: second.subscription.keys }))).toBe("409 no_channel");
  expect((await renew(first.subscription)).status).toBe(204);
  expect(verdict(await renew(first.subscription))).toBe("409 no_channel");
  const fingerprint = fingerprintOf(second.subscription.endpoint);
  expect((await table.seat("black")).push).toMatchObject({ enabled: true, dropped: 1, fingerprint });
  await table.play("a7-a6", "b3-b4");
  await expect.poll(() => second.received()[0]?.data.body).toContain("a joué b3-b4");
});

test("the example bot takes an invite and plays a whole game", async () => {
  const table = await site.create();
  await table.play("b2-b3");
  const bot = spawn(process.execPath, ["examples/bot.js", `${site.origin}/g/${table.id}#invite=${table.invite}`], {
    env: { ...process.env, PORT: "0" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  onTestFinished(() => void bot.kill());
  const exited = once(bot, "exit");
  for (let game = await table.read(); !game.result; game = await table.read()) {
    expect(bot.exitCode).toBeFalsy();
    if (game.turn === "white") await table.play(game.legalMoves.at(-1));
  }
  expect(await exited).toEqual([0, null]);
  expect((await table.read()).players.black.name).toBe("Bot");
});
