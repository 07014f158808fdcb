import { Webhook } from "standardwebhooks";
import { expect } from "vitest";
import { inbox } from "../support/local-mail.ts";
import { pushService } from "../support/push-service.ts";
import { receiver } from "../support/site.ts";
import {
  button,
  cell,
  channelCard,
  deviceOf,
  enter,
  fromMenu,
  PHONE,
  playerOf,
  seatUrl,
  sees,
  site,
  test,
  visitor,
} from "./visitor.ts";

const MAY_PUSH = { serviceWorkers: "allow", permissions: ["notifications"] };

const sit = (table, color, options = {}) => visitor(options, seatUrl(site.origin, table, color));
const sitAsPlayer = async (table, color, options = {}) =>
  deviceOf(await playerOf(color, table), options, `/g/${table.id}`);

test("a takeback, a message with a move, a draw and a rematch", async () => {
  const table = await site.start();
  await table.play("b2-b3");
  const [white, black] = [await sit(table, "white", PHONE), await sit(table, "black")];
  await fromMenu(white, "Ask for a takeback");
  await sees(black, "Zoé asks to take back a move");
  await button(black, "Accept").click();
  await sees(white, "Your turn");
  await button(white, "Chat").tap();
  await white.getByLabel("Message to your opponent").fill("<b>merci</b>");
  await enter(white, "d2-d3", { confirm: true });
  await sees(black, "<b>merci</b>");
  expect(await table.read()).toMatchObject({ moves: ["d2-d3"], takebacks: 1 });

  await fromMenu(black, "Offer a draw");
  await button(white, "Accept").click();
  await sees(black, "Draw by agreement");
  await button(white, "Play again").click();
  await button(white, "Offer a rematch").click();
  await button(black, "Accept").click();
  await enter(black, "f2-f3", { confirm: true });
  await sees(white, "Your turn");
  expect([white.url(), black.url()]).toEqual(Array(2).fill(`${site.origin}/g/${(await table.read()).rematch}`));
});

test("a phone shows a new message and a declined offer, and the home page an offer to answer", async () => {
  const table = await site.start();
  const page = await sit(table, "white", PHONE);
  await fromMenu(page, "Offer a draw");
  await sees(page, "You offered a draw");
  await table.as("black", "POST", `/offers/${(await table.read()).offer.id}/decline`);
  await table.as("black", "POST", "/messages", { text: "Not yet" });
  await sees(page, "Your draw offer was declined.");
  await page.reload();
  await sees(page, "Your draw offer was declined.");
  await sees(page.locator(".lead"), "Not yet");
  await page.getByRole("img", { name: "1 unread" }).tap();
  await sees(page.getByRole("log"), "Not yet");
  await button(page, "Chat").tap();
  expect(await page.getByText("Not yet").count()).toBe(0);
  await fromMenu(page, "Offer a draw");
  await sees(page, "once a turn");
  await table.as("black", "POST", "/resign");
  await page.getByText("once a turn").waitFor({ state: "detached" });
  await table.as("black", "POST", "/offers", { kind: "rematch" });
  await page.goto(site.origin);
  await sees(page, "René offers a rematch");
});

test("the clock shows in local time, and the opponent sees a vacation", async () => {
  const table = await site.start({ clock: { perMove: 3 * 86_400 } });
  const [white, black] = [await sit(table, "white", { timezoneId: "Asia/Tokyo" }), await sit(table, "black")];
  const inTokyo = new Date(Date.parse((await table.read()).deadline) + 9 * 3_600_000);
  await sees(
    white,
    new RegExp(`Deadline: .*\\b0?${inTokyo.getUTCHours()}:${String(inTokyo.getUTCMinutes()).padStart(2, "0")}`),
  );
  await sees(white, "2 days 23 hr");
  await fromMenu(white, "Vacation");
  await button(white, "Pause my clock").click();
  await sees(black, "Zoé: on vacation until");
});

test("a webhook is set up, tested, shown to fail, turned back on and corrected", async () => {
  const hook = await receiver();
  const page = await sitAsPlayer(await site.create(), "white");
  const card = await channelCard(page, "Chat room or webhook");
  await card.getByLabel("Webhook URL").fill(hook.url);
  await button(page, "Connect").click();
  hook.answer = () => 410;
  await button(page, "Send a test").click();
  await sees(page, "Turned off after a failure: the server answered 410.");
  hook.answer = () => 200;
  await button(page, "Turn back on").click();
  await button(page, "Send a test").click();
  await sees(page, "The last delivery worked.");

  const [moved, secret] = [await receiver(), await page.getByLabel("Signing secret").inputValue()];
  await button(page, "Change the URL").click();
  await card.getByLabel("Webhook URL").fill(moved.url);
  await button(page, "Save").click();
  await sees(page, new URL(moved.url).host);
  await button(page, "Send a test").click();
  await expect.poll(() => moved.accepted.length).toBe(1);
  expect(new Webhook(secret).verify(moved.accepted[0].text, moved.accepted[0].headers).type).toBe("game.test");
});

test("an address is confirmed by a click, serves every game, and is stopped from a mail", async () => {
  const mailbox = inbox(site.origin);
  const [first, second] = [await site.create(), await site.create()];
  const key = await playerOf("white", first, second);
  const mailSettings = async () => (await site.call("GET", "/api/me", { token: key })).body.email;
  const comeBack = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  const page = await deviceOf(key, {}, `/g/${first.id}`);
  await (await channelCard(page, "By email")).getByLabel("Email address").fill(mailbox.address);
  await button(page, "Email me").click();
  await sees(page, "Click the link in the mail");

  const mailReader = await visitor(PHONE, /http\S+/.exec((await mailbox.next()).text)[0]);
  await button(mailReader, "Confirm my address").waitFor();
  expect((await mailSettings()).confirmed).toBe(false);
  await button(mailReader, "Confirm my address").tap();
  await sees(mailReader, "about your games");
  await comeBack();
  await sees(page, "The last mail was sent.");

  await second.join();
  const [link] = /http\S+#unsubscribe\S+/.exec((await mailbox.next()).text);
  await mailReader.goto(link);
  await sees(mailReader, "Zoé vs René");
  await button(mailReader, "Stop all mail to my address").tap();
  await sees(mailReader, "no more mail from this site");
  await comeBack();
  await sees(page, `${mailbox.address} is blocked`);
  await button(mailReader, "Allow mail to my address again").tap();
  await expect.poll(() => comeBack().then(() => page.getByText(`${mailbox.address} is blocked`).count())).toBe(0);

  await button(mailReader, "Stop mail for this game").tap();
  await expect.poll(async () => (await mailSettings()).stopped).toEqual([second.id]);
  await mailReader.goto(link.replace(/.{8}&/, "&"));
  await sees(mailReader, "no longer valid");
});

test("a channel that a program gave to one seat is named in a line, and turned off there", async () => {
  const table = await site.start();
  await table.as("white", "PUT", "/webhook", { url: (await receiver()).url });
  const page = await sit(table, "white");
  await sees(page, /This game .*webhook/);
  await button(page, "Turn off").click();
  await button(page, "Turn off").waitFor({ state: "detached" });
  expect((await table.seat("white")).webhook).toBeNull();
});

test("one tap turns push on; the service worker shows it, a tap opens the game, and a move clears it", async () => {
  const service = await pushService();
  const table = await site.start();
  const page = await deviceOf(await playerOf("black", table), MAY_PUSH);
  // The browser's own subscribe would call its maker's push service.
  await page.addInitScript((subscription) => {
    PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
  }, service.subscription);
  await page.goto(`${site.origin}/g/${table.id}`);
  await channelCard(page, "Browser notifications");
  await button(page, "Notify me on this device").click();
  await button(page, "Send a test").waitFor();
  const [worker] = page.context().serviceWorkers();
  await table.play("b2-b3");
  await expect.poll(() => service.inbox.accepted.length).toBe(1);
  await page.goto(`${site.origin}/rules`);

  const opened = await worker.evaluate(async (data) => {
    const fire = (event) => new Promise((resolve) => self.dispatchEvent(Object.assign(event, { waitUntil: resolve })));
    // Only an installed app has a badge, and only a real tap may open a window, so those calls are observed instead.
    let badge = 0;
    navigator.setAppBadge = async (count) => {
      badge = count;
    };
    self.clients.openWindow = async (path) => path;
    await fire(new PushEvent("push", { data: JSON.stringify(data) }));
    let shown = [];
    while (shown.length === 0) shown = await self.registration.getNotifications();
    // The notification is kept, as if the game had been opened some other way.
    Notification.prototype.close = () => undefined;
    const path = await fire(new NotificationEvent("notificationclick", { notification: shown[0] }));
    return [shown[0].title, shown[0].body, badge, path];
  }, service.received()[0].data);
  expect(opened).toEqual(["Zoé vs René", "Zoé played b2-b3. Your turn.", 1, `/g/${table.id}`]);

  const shownNow = () =>
    page.evaluate(async () => (await (await navigator.serviceWorker.ready).getNotifications()).length);
  await page.goto(`${site.origin}/g/${table.id}`);
  await sees(page, "Your turn");
  expect(await shownNow()).toBe(1);
  await enter(page, "a7-a6", { confirm: true });
  await expect.poll(shownNow).toBe(0);
});

test("a browser that allows notifications but has no push service is not told that it refused", async () => {
  const table = await site.start();
  const page = await deviceOf(await playerOf("black", table), MAY_PUSH);
  await page.addInitScript(() => {
    PushManager.prototype.subscribe = () => Promise.reject(new DOMException("push service error", "AbortError"));
  });
  await page.goto(`${site.origin}/g/${table.id}`);
  await channelCard(page, "Browser notifications");
  await button(page, "Notify me on this device").click();
  expect(await page.getByRole("alert").innerText()).toContain("push service did not answer");
});

test("an offer that arrives while a move is being entered does not move the board", async () => {
  const table = await site.start();
  await table.play("b2-b3", "a7-a6");
  const page = await visitor(PHONE, seatUrl(site.origin, table, "white"));
  await cell(page, "b3").tap();
  const { y } = await cell(page, "b4").boundingBox();
  await table.as("black", "POST", "/offers", { kind: "draw" });
  await sees(page, "offers a draw");
  await expect.poll(async () => Math.abs((await cell(page, "b4").boundingBox()).y - y)).toBeLessThan(1);
});
