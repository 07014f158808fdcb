import { expect } from "vitest";
import { listen } from "../support/site.ts";
import { button, enter, fromMenu, PHONE, seatUrl, sees, setting, site, test, visitor } from "./visitor.ts";

const sit = (table, options = {}) => visitor(options, seatUrl(site.origin, table, "white"));
const loseAnswer = (page, path, times = 1) =>
  page.route(path, (route) => route.fetch().then(() => route.abort()), { times });
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.tagName);

test("a move into a silent network is shown as on its way, then kept for its own turn only", async () => {
  const table = await site.start();
  const page = await sit(table);
  await page.clock.install();
  await page.route("**/moves", () => undefined);
  await enter(page, "b2-b3", { confirm: true });
  await sees(page, "Sending…");
  await page.clock.runFor(8000);
  await page.clock.runFor(2000);
  await sees(page, "has not confirmed your move b2-b3");
  await page.unrouteAll();
  await page.reload();
  await button(page, "Send again").waitFor();
  expect((await table.read()).ply).toBe(0);
  await button(page, "Send again").click();
  await expect.poll(async () => (await table.read()).moves).toEqual(["b2-b3"]);

  await table.play("a7-a6");
  await page.route("**/moves", (route) => route.abort());
  await enter(page, "d2-d3", { confirm: true });
  await button(page, "Send again").waitFor();
  await table.play("f2-f3", "a6-a5");
  await button(page, "a6-a5").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a message and a new link whose answers were lost are shown as done", async () => {
  const table = await site.start();
  const page = await sit(table);
  const box = page.getByLabel("Message to your opponent");
  // The repeat's answer is lost too, but only after the socket has brought the message.
  const loseOnceShown = (route) =>
    route
      .fetch()
      .then(() => sees(page, "Hello"))
      .then(() => route.abort());
  await page.route("**/messages", loseOnceShown, { times: 2 });
  await box.fill("Hello");
  await box.press("Enter");
  await expect.poll(() => box.inputValue()).toBe("");
  await button(page, "Send").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);

  await loseAnswer(page, "**/seat/token");
  await fromMenu(page, "My private link");
  await button(page, "It has leaked: replace it").click();
  await sees(page, "This is your new link");
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("a vacation, a channel and its test whose answers were lost are shown as done, and are done once", async () => {
  const deliveries = [];
  const url = await listen((request, response) => response.end(String(deliveries.push(request.url))));
  const { key } = (await site.call("POST", "/api/players", { body: {} })).body;
  const page = await visitor({}, `${site.origin}/me#key=${key}`);
  await button(page, "It is mine: use it here").click();
  await page.waitForURL(`${site.origin}/`);
  await page.goto(`${site.origin}/me`);
  for (const path of ["pause", "webhook", "webhook/test"]) await loseAnswer(page, `**/api/me/${path}`);
  await setting(page, "Vacation");
  await button(page, "Pause all my clocks").click();
  await sees(page, "You are on vacation until");
  await setting(page, "Chat room or webhook");
  await page.getByLabel("Webhook URL").fill(url);
  await button(page, "Connect").click();
  await page.getByRole("textbox", { name: "Signing secret" }).waitFor();
  await button(page, "Send a test").click();
  await sees(page, "The last delivery worked.");
  expect([await page.getByRole("alert").count(), deliveries.length]).toEqual([0, 1]);

  // The card may still be asking how its test went, and would then learn of the deletion by itself.
  await page.reload();
  await setting(page, "Chat room or webhook");
  await setting(page, "Privacy");
  await loseAnswer(page, "**/api/me", 2);
  await button(page, "Delete my player").click();
  await sees(page, "The server cannot be reached.");
  await button(page, "Delete my player").click();
  await sees(page, "Your player is deleted.");
});

test("the second half of a double tap reaches no control", async () => {
  const table = await site.start();
  const page = await sit(table, PHONE);
  // Time stands still for animations, so the taps are a double tap however slow the machine is.
  const devtools = await page.context().newCDPSession(page);
  async function doubleTap(control, between) {
    await control.tap({ trial: true });
    const { x, y, width, height } = await control.boundingBox();
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await sees(page, between);
    await page.evaluate(() => addEventListener("click", ({ target }) => (window.reached = target.outerHTML)));
    await page.touchscreen.tap(x + width / 2 + 5, y + height / 2);
    expect(await page.evaluate(() => window.reached)).toBeUndefined();
    await devtools.send("Animation.setPlaybackRate", { playbackRate: 1 });
  }
  await enter(page, "b2-b3", { touch: true });
  await doubleTap(button(page, "Play b2-b3"), "Waiting for René");
  await table.as("black", "POST", "/moves", { move: "a7-a6", ply: 1 });
  await page.reload();
  await page.evaluate(() => (globalThis.hesitates = true));
  await button(page, "More").tap();
  await doubleTap(button(page, "Resign"), "Go back");
  await table.as("black", "POST", "/resign");
  await page.reload();
  await button(page, "Play again").tap();
  await doubleTap(button(page, "Offer a rematch"), "You offered a rematch");
  expect((await table.read()).offer.kind).toBe("rematch");
});

test("the keyboard keeps its place across moves, and when a button goes away", async () => {
  const table = await site.start();
  const page = await sit(table);
  await button(page, /^Type/).click();
  await page.getByRole("textbox", { name: "Type a move" }).focus();
  for (const [move, reply] of [
    ["b2-b3", "a7-a6"],
    ["d2-d3", "a6-a5"],
  ]) {
    await page.keyboard.type(`${move}\n\n`);
    await sees(page, "Waiting for René");
    await table.play(reply);
    await sees(page, "Your turn");
  }
  await table.as("black", "POST", "/offers", { kind: "draw" });
  await button(page, "Decline").press("Enter");
  await button(page, "Decline").waitFor({ state: "detached" });
  expect(await focused(page)).not.toBe("BODY");
  await fromMenu(page, "Offer a draw");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await focused(page)).not.toBe("BODY");

  await page.goto(`${site.origin}/play`);
  await page.getByRole("textbox", { name: "Type a move" }).fill("b2-b3");
  await page.keyboard.press("Enter");
  await page.locator(".moves button").nth(1).waitFor();
  await expect.poll(() => focused(page)).toBe("Type a move");
});
