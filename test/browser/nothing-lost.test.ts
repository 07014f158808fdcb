// What a player types or taps is neither lost nor doubled, and a page says what has happened.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { relayTo } from "../support/relay.ts";
import {
  button,
  deviceOf,
  enter,
  fromMenu,
  newGame,
  PHONE,
  playerOf,
  seatUrl,
  sees,
  site,
  test,
  visitor,
} from "./visitor.ts";

const BOX = "Message to your opponent";
const said = async (table) => (await table.seat("black")).messages.map(({ text }) => text);

test("messages that are sent faster than the network queue, also across a reload", async () => {
  const [table, relay] = [await site.start(), await relayTo(site.origin)];
  const page = await visitor({}, seatUrl(relay.origin, table, "white"));
  await page.getByLabel(BOX).click();
  relay.hold("all");
  await page.keyboard.type("Hello\nyour move soon\n");
  await sees(page.getByRole("log"), "your move soon");
  expect([await page.getByLabel(BOX).inputValue(), await said(table)]).toEqual(["", []]);
  relay.release();
  await page.reload();
  await expect.poll(() => said(table)).toEqual(["Hello", "your move soon"]);
  await page.locator(".messages .outgoing").first().waitFor({ state: "detached" });
});

test("a message is read only once it is on the screen, and then on every device", async () => {
  const table = await site.start();
  const key = await playerOf("white", table);
  const desk = await deviceOf(key, { viewport: { width: 375, height: 420 } }, `/g/${table.id}`);
  await button(desk, "Chat").click();
  await desk.locator(".drawer input:focus").waitFor();
  await desk.evaluate(() => scrollTo(0, 0));
  await table.as("black", "POST", "/messages", { text: "Good luck" });
  await desk.locator(".bubble").waitFor();
  const listed = async () => (await site.call("GET", "/api/me/games", { token: key })).body.games[0].unread;
  await expect.poll(listed).toBe(1);
  const phone = await deviceOf(key, PHONE, "/");
  await sees(phone, "1 unread message");
  await desk.locator(".bubble").click();
  await expect.poll(listed).toBe(0);
  await phone.reload();
  await phone.getByText("1 unread message").waitFor({ state: "detached" });
});

test("a resignation on a silent network shows its progress, with the menu closed", async () => {
  const [table, relay] = [await site.start(), await relayTo(site.origin)];
  const page = await visitor(PHONE, seatUrl(relay.origin, table, "white"));
  await button(page, "More").click();
  await button(page, "Resign").waitFor();
  relay.hold("all");
  await button(page, "Resign").click();
  await page.locator(".on-its-way").waitFor();
  expect(await page.getByRole("dialog").count()).toBe(0);
  relay.release();
  await sees(page, "You lost");
});

test("Play a friend shows that it is at work, and a half-typed name stays in its field when the friend joins", async () => {
  const relay = await relayTo(site.origin);
  const page = await visitor(PHONE, relay.origin);
  await page.waitForLoadState("networkidle");
  relay.hold("all");
  await newGame(page);
  await button(page, "Play a friend").click();
  await page.locator("dialog [aria-busy=true]").waitFor();
  relay.release();
  const link = await page.getByLabel("Invite link").inputValue();
  await page.getByLabel("Your name, for your opponent").pressSequentially("Alexan");
  const friend = await visitor(PHONE, link);
  await button(friend, "Join the game").click();
  await page.getByLabel("Invite link").waitFor({ state: "detached" });
  expect(await page.getByLabel("Your name, for your opponent").inputValue()).toBe("Alexan");
  const { players } = (await site.call("GET", `/api/games/${new URL(link).pathname.slice(3)}`)).body;
  expect([players.white.name, players.black.name]).toEqual(["", ""]);
});

test("lines that were explored offline are saved without opening Explore again", async () => {
  const table = await site.start();
  const page = await visitor({}, seatUrl(site.origin, table, "white"));
  await button(page, "Explore").click();
  await page.locator(".table.exploring").waitFor();
  await page.context().route("**/explored*", (route) => route.abort());
  await enter(page, "b2-b3");
  await page.goto(`${site.origin}/rules`);
  await page.context().unroute("**/explored*");
  await page.goto(`${site.origin}/g/${table.id}`);
  await expect.poll(async () => (await table.as("white", "GET", "/explored")).body.lines).toEqual([["b2-b3"]]);
});

test("a muted opponent's new name is in neither the record nor the analysis, and the page says who aborted", async () => {
  const table = await site.start();
  await table.as("white", "PUT", "/seat/mute");
  await table.as("black", "PUT", "/seat/name", { name: "Rude" });
  const page = await deviceOf(await playerOf("white", table), PHONE, `/g/${table.id}`);
  await table.as("black", "POST", "/abort");
  await sees(page, "René aborted the game");
  await fromMenu(page, "Share");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the record").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain('[Black "René"]');
  await button(page, "Close").click();
  await button(page, "More").click();
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.waitForURL(/analysis/);
  await enter(page, "b2-b3");
  await expect.poll(() => decodeURIComponent(page.url())).toContain("René");
  await page.goto(`${site.origin}/g/${table.id}`);
  await fromMenu(page, "Mute or block");
  await page.getByRole("dialog").getByLabel("Mute this person").waitFor();
  await button(page, "Hide their name too").click();
  await page.getByText("René").first().waitFor({ state: "detached" });
});

test("joining leaves no gap above the board, and an invitation is followed on the finished game's page", async () => {
  const table = await site.create();
  const key = await playerOf("white", table);
  const sam = await visitor(PHONE, `${site.origin}/g/${table.id}#invite=${table.invite}`);
  await sam.getByLabel("Your name").fill("Sam");
  await button(sam, "Join the game").click();
  await button(sam, "Chat").waitFor();
  const zoe = await deviceOf(key, {}, `/g/${table.id}`);
  await sam.locator(".presence").waitFor();
  expect((await sam.locator(".board-slot").boundingBox()).y).toBeLessThan(260);

  await fromMenu(zoe, "Resign");
  await button(zoe, "Play again").click();
  await zoe.locator(".terms summary").click();
  await zoe.getByLabel("Clock").selectOption({ label: "1 day a move" });
  expect((await zoe.getByRole("dialog").boundingBox()).width).toBeLessThan(500);
  await button(zoe, "Invite Sam").click();
  await button(sam, "Accept").waitFor();
  // Text that was left in the home page's form is no new name.
  await sam.evaluate(() => sessionStorage.setItem("gounki.nameDraft", JSON.stringify({ known: "Sam", typed: "asdf" })));
  await sam.reload();
  await button(sam, "Accept").click();
  await sam.waitForURL(({ pathname }) => !pathname.includes(table.id));
  const link = zoe.getByRole("link", { name: "Go to your game together" });
  expect(await link.getAttribute("href")).toBe(new URL(sam.url()).pathname);
  await link.click();
  await sees(zoe.locator(".board-area"), "Sam");
});
