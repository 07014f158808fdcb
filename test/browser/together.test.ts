import { expect } from "vitest";
import {
  button,
  cell,
  deviceOf,
  enter,
  newGame,
  PHONE,
  playerOf,
  seatUrl,
  sees,
  site,
  test,
  visitor,
} from "./visitor.ts";

const sit = (table, options = {}) => visitor(options, seatUrl(site.origin, table, "white"));
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("a quick game with odds waits for both, and its clock is right on a phone that is an hour fast", async () => {
  const host = await visitor({}, site.origin);
  await newGame(host);
  await host.locator(".terms summary").click();
  await host.locator("[name=clock]").selectOption({ label: "Quick game: 5+3" });
  await host.getByLabel("Your colour").selectOption("white");
  await host.getByLabel("Odds").selectOption("2");
  await button(host, "Play a friend").click();
  const invite = await host.getByLabel("Invite link").inputValue();
  await setHidden(host, true);

  const guest = await visitor(PHONE);
  await guest.clock.setSystemTime(Date.now() + 3_600_000);
  await guest.goto(invite);
  await sees(guest, "Quick game: 5+3 · White plays without 2 pieces");
  await button(guest, "Join the game").tap();
  await sees(guest, "The clocks start when both players are here.");
  await setHidden(host, false);
  for (const page of [host, guest]) await page.locator(".presence").waitFor();
  await enter(host, "b2-b3");
  await sees(guest, "Your turn");
  await expect.poll(() => guest.locator(".time.running").textContent()).toMatch(/^[34]:\d\d$/);
  expect(await button(guest, "Type").count()).toBe(0);

  await guest.locator('.movable[data-cell="a7"]').tap();
  await cell(guest, "a4").tap();
  await sees(guest.locator(".why-not"), /square/);
  await guest.close();
  await host.locator(".presence").waitFor({ state: "detached" });
});

test("a message outlasts a reload, and arrives once though it is sent alone and with a move", async () => {
  const table = await site.start();
  const page = await sit(table);
  const box = page.getByLabel("Message to your opponent");
  await box.fill("Hello");
  await page.reload();
  await expect.poll(() => box.inputValue()).toBe("Hello");
  const held = new Promise((resolve) => page.route("**/messages", resolve));
  await button(page, "Send").click();
  await enter(page, "b2-b3", { confirm: true });
  await sees(page, "Waiting for René");
  expect((await (await held).fetch()).status()).toBe(200);
  expect((await table.seat("black")).messages.map(({ text }) => text)).toEqual(["Hello"]);
  await expect.poll(() => box.inputValue()).toBe("");
});

test("a message stays unread in a hidden tab and behind the explorer, where a failed move shows too", async () => {
  const table = await site.start();
  const page = await sit(table);
  await page.getByLabel("Message to your opponent").waitFor();
  await setHidden(page, true);
  await table.as("black", "POST", "/messages", { text: "One" });
  await sees(page.locator(".bubble"), "One");
  await setHidden(page, false);
  await page.locator(".bubble").waitFor({ state: "detached" });

  await page.route("**/moves", (route) => route.abort());
  await enter(page, "b2-b3", { confirm: true });
  await button(page, "Explore").click();
  await button(page, "Back to the game").waitFor();
  await sees(page, "has not confirmed your move b2-b3");
  await table.as("black", "POST", "/messages", { text: "Two" });
  await sees(page.locator(".bubble"), "Two");
});

test("a move on its way and a paused clock are told in view, however the page is scrolled", async () => {
  const table = await site.start({ clock: { perMove: 86_400 } });
  await table.as("white", "PUT", "/pause", {});
  const page = await sit(table, { viewport: { width: 375, height: 450 } });
  await sees(page.locator(".lead"), "on vacation until");
  expect([await page.locator(".time .icon").count(), await page.locator(".running").count()]).toEqual([1, 0]);
  await page.route("**/moves", () => undefined);
  await enter(page, "b2-b3", { confirm: true });
  await page.evaluate(() => scrollTo(0, 400));
  expect((await page.locator(".on-its-way").boundingBox()).y).toBeGreaterThan(0);
});

test.each([true, false])("a site whose quota is spent is said to be resting (a player: %s)", async (hasPlayer) => {
  const table = await site.start();
  const page = await (hasPlayer ? deviceOf(await playerOf("white", table)) : visitor());
  await page.goto(seatUrl(site.origin, table, "white"));
  await sees(page, "Your turn");
  const spent = { status: 429, contentType: "text/html", body: "<h1>Error 1027</h1>" };
  await page.route("**/api/**", (route) => route.fulfill(spent));
  await page.routeWebSocket(/live/, (socket) => socket.close());
  for (const address of [`${site.origin}/g/${table.id}`, site.origin]) {
    await page.goto(address);
    await sees(page, /is resting until .* Your clocks are safe/);
  }
});

test("a game that the site does not have is not listed as finished", async () => {
  const page = await visitor({}, `${site.origin}/rules`);
  await page.evaluate(() => localStorage.setItem("gounki.seat.0000000000000000.white", '{"token":"abc"}'));
  await page.goto(site.origin);
  await sees(page, "The site does not have this game");
  expect(await page.getByText("Finished games").count()).toBe(0);
});

test("a newcomer's first screen has a board and three choices, and the page has a preview for chats", async () => {
  const page = await visitor({ ...PHONE, reducedMotion: "no-preference" }, site.origin);
  for (const name of ["Learn the game", "New game"]) {
    const { y, height } = await page.getByText(name).boundingBox();
    expect(y + height).toBeLessThan(PHONE.viewport.height);
  }
  await page.locator(".demo .trail").first().waitFor({ state: "attached" });
  await sees(page.locator(".daily-puzzle"), /win in \d/);
  expect(await page.locator('meta[property="og:title"]').getAttribute("content")).toBe("Gounki");
});
