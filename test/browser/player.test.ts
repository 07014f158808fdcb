import { expect } from "vitest";
import { button, enter, keyIn, newGame, PHONE, seatUrl, sees, setting, site, test, visitor } from "./visitor.ts";

const settings = `${site.origin}/me`;

const gamesOf = async (token) =>
  (await site.call("GET", "/api/me/games", { token })).body.games.map(({ id }) => id).sort();

/** A browser whose first click is to join a game, as Black. */
async function joiner(name, options = {}) {
  const table = await site.create();
  const page = await visitor(options, `${site.origin}/g/${table.id}#invite=${table.invite}`);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Join the game").click();
  await button(page, "Explore").waitFor();
  await page.waitForFunction(() => localStorage.getItem("gounki.player")?.includes("key"));
  return { page, table, key: await keyIn(page) };
}

test("a second device says whose link it is, and merges only when told to", async () => {
  const [laptop, phone] = [await joiner("René"), await joiner("Moi", PHONE)];
  await laptop.page.getByRole("link", { name: "Settings" }).click();
  await setting(laptop.page, "Use on another device");
  await button(laptop.page, "Show my link").click();
  await laptop.page.getByRole("img", { name: "QR code" }).waitFor();
  await phone.page.goto(await laptop.page.getByLabel("My link", { exact: true }).inputValue());
  await sees(phone.page, "It belongs to “René”. Games in progress: 1.");
  expect([await keyIn(phone.page), await gamesOf(laptop.key)]).toEqual([phone.key, [laptop.table.id]]);

  await button(phone.page, "It is mine: merge my games").tap();
  await phone.page.waitForURL(`${site.origin}/`);
  await expect.poll(() => gamesOf(laptop.key)).toEqual([laptop.table.id, phone.table.id].sort());
  expect(await keyIn(phone.page)).toBe(laptop.key);
});

test("erased storage is restored, and a forgotten device keeps nothing", async () => {
  const { page, table, key } = await joiner("René");
  await page.evaluate(() => localStorage.clear());
  await page.goto(settings);
  await setting(page, "Use on another device");
  await button(page, "Show my link").waitFor();
  expect([await keyIn(page), await page.getByLabel("Your name (optional)").inputValue()]).toEqual([key, "René"]);

  const other = await page.context().newPage();
  await other.goto(seatUrl(site.origin, table, "white"));
  await sees(other, "Your turn");
  await page.evaluate(() => caches.open("notes").then(() => undefined));
  await setting(page, "Privacy");
  await button(page, "Forget this device").click();
  for (const tab of [page, other]) {
    await tab.waitForURL(`${site.origin}/`);
    await button(tab, "New game").waitFor();
    const kept = await tab.evaluate(async () => [localStorage.length, sessionStorage.length, await caches.keys()]);
    expect(kept).toEqual([0, 0, []]);
  }
  expect(await page.context().cookies()).toEqual([]);
});

test("a refused cookie is not overwritten by a new game, until its visitor starts afresh", async () => {
  const { page, key } = await joiner("René");
  const cookies = async () => (await page.context().cookies()).map(({ value }) => value);
  await page.goto(`${site.origin}/rules`);
  await page.evaluate(() => localStorage.clear());
  await site.call("DELETE", "/api/me", { token: key });
  await page.goto(site.origin);
  await newGame(page);
  await button(page, "Play a friend").click();
  await sees(page.getByRole("dialog"), "link no longer works");
  expect([await keyIn(page), await cookies()]).toEqual([undefined, [key]]);

  await button(page, "Start afresh without it").click();
  await page.waitForURL(/\/g\//);
  expect(await cookies()).toEqual([await keyIn(page)]);
  expect(await gamesOf(await keyIn(page))).toHaveLength(1);
});

test("a replaced key plays on in an open tab, and another device is told", async () => {
  const { page, table, key } = await joiner("René");
  const thief = await visitor({}, `${settings}#key=${key}`);
  await button(thief, "It is mine: use it here").click();
  await thief.waitForURL(`${site.origin}/`);
  await site.call("PUT", "/api/me/webhook", { token: key, body: { url: site.origin } });

  const tab = await page.context().newPage();
  await tab.goto(settings);
  await setting(tab, "Privacy");
  await button(tab, "Replace my link").click();
  await sees(tab, "Also turned off, to set up again: webhook.");
  await page.bringToFront();
  await table.play("b2-b3");
  await sees(page, "Your turn");
  await enter(page, "a7-a6", { confirm: true });
  await expect.poll(async () => (await table.read()).ply).toBe(2);

  await thief.goto(settings);
  await sees(thief, "link no longer works");
  expect(await keyIn(thief)).toBeUndefined();
});

test("a release's saved seats join a player when asked to, and outlive that player", async () => {
  const [timed, untimed] = [await site.start({ clock: { perMove: 86_400 } }), await site.start()];
  const page = await visitor({}, `${site.origin}/rules`);
  for (const { id, tokens } of [timed, untimed]) {
    const entry = [`gounki.seat.${id}.white`, JSON.stringify({ token: tokens.white })];
    await page.evaluate(([name, value]) => localStorage.setItem(name, value), entry);
  }
  await page.goto(site.origin);
  await sees(page, "2 of these games are kept only by their links.");
  expect(await keyIn(page)).toBeUndefined();
  await button(page, "Add to my games").click();
  await sees(page, "Waiting for you");
  const key = await keyIn(page);
  await page.goto(settings);
  expect(await gamesOf(key)).toEqual([timed.id, untimed.id].sort());

  await setting(page, "Vacation");
  await button(page, "Pause all my clocks").click();
  await sees(page, "You are on vacation until");
  expect((await timed.read()).pausedUntil.white).not.toBeNull();
  await page.goto(`${site.origin}/g/${timed.id}`);
  await sees(page, "Moving ends your vacation in this game.");
  await enter(page, "b2-b3", { confirm: true });
  await expect
    .poll(async () => (await site.call("GET", "/api/me", { token: key })).body.vacation.short)
    .toHaveLength(1);
  await page.goto(settings);
  await sees(page, "In these games your clock runs before then:");

  await setting(page, "Privacy");
  await button(page, "Delete my player").click();
  await sees(page, "Your player is deleted.");
  await page.goto(`${site.origin}/g/${untimed.id}`);
  await sees(page, "Your turn");
  expect([await keyIn(page), (await site.call("GET", "/api/me", { token: key })).status]).toEqual([undefined, 401]);
});
