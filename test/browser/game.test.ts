import { expect } from "vitest";
import { SHORT_GAME } from "../support/client.ts";
import { serveSite } from "../support/site.ts";
import {
  button,
  cell,
  chooseLanguage,
  enter,
  fromMenu,
  newGame,
  PHONE,
  seatUrl,
  sees,
  setting,
  test,
  visitor,
} from "./visitor.ts";

const site = await serveSite();
const inviteUrl = (table) => `${site.origin}/g/${table.id}#invite=${table.invite}`;

/** The page's socket brings the game and the seat as they are, and no news after that. */
const deafen = (page) =>
  page.routeWebSocket(/live/, (socket) => {
    const told = new Set();
    socket.connectToServer().onMessage((message) => {
      const type = /"type":"(\w+)"/.exec(message)?.[1];
      if (!type || !told.has(type)) socket.send(message);
      told.add(type);
    });
  });

/** Changes the setting in another tab, which the game's page follows. */
async function stopConfirming(page) {
  const tab = await page.context().newPage();
  await tab.goto(`${site.origin}/me`);
  await (await setting(tab, "Moves and sounds")).getByLabel("Confirm each move").uncheck();
  await tab.close();
  await page.waitForFunction(() => localStorage.getItem("gounki.confirm") === "false");
}

test("two people play a whole game by link, one by finger on a phone", async () => {
  const phone = await visitor({ ...PHONE, reducedMotion: "no-preference" }, site.origin);
  await newGame(phone);
  await phone.locator(".terms summary").tap();
  await phone.getByLabel("Your name").fill("<i>Zoé</i>");
  await phone.getByLabel("Your colour").selectOption("white");
  await phone.getByLabel("List in the public archive").check();
  await button(phone, "Play a friend").tap();
  const invite = await phone.getByLabel("Invite link").inputValue();

  const desktop = await visitor({ locale: "fr-FR" }, invite);
  await sees(desktop, "<i>Zoé</i> vous invite");
  await desktop.getByLabel("Votre nom").fill("René");
  await button(desktop, "Rejoindre la partie").dblclick();
  await expect.poll(() => phone.title()).toMatch(/^● Your turn/);
  await expect.poll(() => [phone.url(), desktop.url()]).toEqual([invite.split("#")[0], invite.split("#")[0]]);

  for (const [ply, move] of SHORT_GAME.entries()) {
    await enter(ply % 2 ? desktop : phone, move, { confirm: true, touch: ply % 2 === 0 });
  }
  await sees(phone, "You won by getting out");
  await sees(desktop, "Vous avez perdu");
  await phone.getByRole("img", { name: "Captured: 1 round, 1 square" }).waitFor();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

  const database = await site.miniflare.getD1Database("DB", "gounki");
  await expect
    .poll(() => database.prepare("SELECT white, black, ply FROM games WHERE listed").raw())
    .toEqual([["<i>Zoé</i>", "René", 13]]);
  await desktop.goto(`${site.origin}/archive`);
  await sees(desktop, "<i>Zoé</i> contre René");
  await chooseLanguage(desktop, "English");
  await sees(desktop, "White wins by getting out");
});

test("opening an invite changes nothing; its maker is recognised, and a latecomer is told", async () => {
  const table = await site.create();
  const creator = await visitor({}, seatUrl(site.origin, table, "white"));
  await creator.getByLabel("Invite link").waitFor();
  await creator.goto(inviteUrl(table));
  await sees(creator, "This is your own invite");

  const late = await visitor({}, inviteUrl(table).replace("#", "/#"));
  await button(late, "Join the game").waitFor();
  expect((await table.read()).version).toBe(1);
  await table.join();
  await sees(late, "Someone has already taken this invite. You are watching.");
  expect(await late.locator(".movable").count()).toBe(0);
});

test("an invite has a QR code and the share sheet; once replaced, it is refused before any form", async () => {
  const table = await site.create();
  const page = await visitor(PHONE);
  await page.addInitScript(() => {
    navigator.share = async (data) => void Object.assign(window, { shared: data.url });
  });
  await page.goto(seatUrl(site.origin, table, "white"));
  await button(page, "Send with…").tap();
  await expect.poll(() => page.evaluate(() => window.shared)).toBe(inviteUrl(table));
  await button(page, "QR code").tap();
  await page.getByRole("img", { name: "scans this" }).waitFor();

  await table.as("white", "POST", "/invite");
  const friend = await visitor({}, inviteUrl(table));
  expect(await friend.getByRole("alert").innerText()).toMatch(/invite/);
  expect(await friend.locator("form").count()).toBe(0);
});

test("a join whose answer was lost still ends in the seat", async () => {
  const table = await site.create();
  const page = await visitor({}, inviteUrl(table));
  await deafen(page);
  await page.reload();
  await page.route("**/join", (route) => route.fetch().then(() => route.abort()));
  await button(page, "Join the game").click();
  await expect.poll(async () => (await table.read()).status).toBe("playing");
  await page.reload();
  await sees(page, "Black (you)");
});

test("a join that is tried again sends the form as it now stands", async () => {
  const table = await site.create({ listed: true });
  const page = await visitor({}, `${inviteUrl(table)}).`);
  await page.route("**/join", (route) => route.abort(), { times: 2 });
  await button(page, "Join the game").click();
  await sees(page, "The server cannot be reached");
  await page.getByLabel("List in the public archive").uncheck();
  await button(page, "Join the game").click();
  await expect.poll(table.read).toMatchObject({ status: "playing", listed: false });
});

test("a deployment can be stepped back, and nothing is sent before it is confirmed", async () => {
  const table = await site.create({ position: "7s/8/8/4r3/8/3(RS)4/8/8 w" });
  const page = await visitor(PHONE, seatUrl(site.origin, table, "white"));
  await page.getByLabel("Invite link").waitFor();
  const offered = () =>
    page.locator(".open").evaluateAll((cells) => cells.map((element) => element.dataset.cell).sort());
  await enter(page, "d3*e4", { touch: true });
  expect(await offered()).toEqual(["d4", "f4"]);
  await cell(page, "f4").tap();
  await button(page, "Back").tap();
  await cell(page, "d4").tap();
  const { y, height } = await button(page, "Play d3*e4,d4").boundingBox();
  expect([y + height <= PHONE.viewport.height, (await table.read()).ply]).toEqual([true, 0]);
  await button(page, "Play d3*e4,d4").tap();
  await expect.poll(async () => (await table.read()).moves).toEqual(["d3*e4,d4"]);
});

test("a move can be dragged, typed or keyed, and confirming can be turned off", async () => {
  const table = await site.start();
  const page = await visitor({}, seatUrl(site.origin, table, "white"));
  const reply = async (ply, move) => {
    await expect.poll(async () => (await table.read()).ply).toBe(ply);
    await table.play(move);
    await button(page, move).waitFor();
  };
  await button(page, "Type").click();
  await page.getByLabel("Type a move").fill("b2-b4");
  await page.keyboard.press("Enter");
  await sees(page, "Each square gives a range of one");
  await page.getByLabel("Type a move").fill("B2 b3");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await reply(1, "a7-a6");

  await stopConfirming(page);
  await cell(page, "d2").dragTo(cell(page, "d3"));
  await reply(3, "a6-a5");
  await cell(page, "a1").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await reply(5, "a5-a4");
  expect((await table.read()).moves.filter((_, ply) => ply % 2 === 0)).toEqual(["b2-b3", "d2-d3", "a1-a2+"]);

  await button(page, "Previous move").click();
  await fromMenu(page, "Flip the board");
  await sees(page, "earlier position");
  expect(await page.getByRole("gridcell").first().getAttribute("aria-label")).toBe("h1, White, 1 round");
});

test("a stale tab is told so, and catches up", async () => {
  const table = await site.start();
  const page = await visitor();
  await deafen(page);
  await page.goto(seatUrl(site.origin, table, "white"));
  await sees(page, "Your turn");
  await enter(page, "d2-d3");
  await table.play("b2-b3", "a7-a6");
  await button(page, "Play d2-d3").click();
  await sees(page, "The game has moved on");
  await button(page, "a7-a6").waitFor();
});

test("with no socket a private link opens and the game is followed, even if the first check fails", async () => {
  const table = await site.start();
  const page = await visitor();
  await page.routeWebSocket(/live/, (socket) => socket.close());
  await page.route("**/seat", (route) => route.abort(), { times: 1 });
  await page.goto(seatUrl(site.origin, table, "black"));
  await sees(page, "Waiting for Zoé");
  await table.play("b2-b3");
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, "Your turn");
});

test("a link replaced in a rematch seats a device that holds the first game", async () => {
  const table = await site.start();
  const page = await visitor({}, seatUrl(site.origin, table, "black"));
  await sees(page, "Waiting for Zoé");
  await page.goto(`${site.origin}/rules`);
  await table.as("black", "POST", "/resign");
  await table.as("black", "POST", "/offers", { kind: "rematch" });
  await table.as("white", "POST", `/offers/${(await table.read()).offer.id}/accept`);
  await expect.poll(async () => (await table.seat("black")).rematch).not.toBeNull();
  const { id, token } = (await table.seat("black")).rematch;
  const headers = { authorization: `Bearer ${token}`, "idempotency-key": crypto.randomUUID() };
  const link = await (await fetch(`${site.origin}/api/games/${id}/seat/token`, { method: "POST", headers })).json();
  await page.goto(link.url);
  await sees(page, "Your turn");
  expect(page.url()).toBe(`${site.origin}/g/${id}`);
});

test("the private link seats another device; once replaced, the old device is put out", async () => {
  const table = await site.start();
  const first = await visitor({}, seatUrl(site.origin, table, "white"));
  await fromMenu(first, "My private link");
  const second = await visitor({}, await first.getByRole("textbox", { name: "My private link" }).inputValue());
  await sees(second, "Your turn");
  await button(first, "It has leaked: replace it").click();
  await sees(second, "it has been replaced. You are watching.");
  await sees(first, "This is your new link");
  await first.goto(seatUrl(site.origin, table, "white"));
  await enter(first, "b2-b3", { confirm: true });
  await button(second, "1. b2-b3").waitFor();
});

test("a mail's link enters its move at its own turn, and never sends it", async () => {
  const table = await site.start();
  const link = `${seatUrl(site.origin, table, "white")}&ply=0&takebacks=0&move=d2-d3`;
  const page = await visitor({}, link);
  await button(page, "Play d2-d3").waitFor();
  await page.locator(".toolbar > :last-child").click();
  await stopConfirming(page);
  const reopen = () => page.goto("about:blank").then(() => page.goto(link));
  await reopen();
  await button(page, "Play d2-d3").waitFor();
  await table.play("b2-b3", "a7-a6");
  await reopen();
  await sees(page, "Your turn");
  await button(page, "a7-a6").waitFor();
  expect([await button(page, "Play d2-d3").count(), (await table.read()).ply]).toEqual([0, 2]);
});
