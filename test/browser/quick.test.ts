// A quick game is fair, whatever the network does.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { PRESENCE_LASTS } from "../../src/game/limits.ts";
import { relayTo } from "../support/relay.ts";
import { button, cell, deviceOf, enter, PHONE, playerOf, seatUrl, sees, site, test, visitor } from "./visitor.ts";

const QUICK = { quick: true, clock: { bank: 300, increment: 3 } };

/** Both players are at the board, Black through a relay. */
async function atTheBoard(terms = {}) {
  const [table, relay] = [await site.start({ ...QUICK, ...terms }), await relayTo(site.origin)];
  const [white, black] = [
    await visitor({}, seatUrl(site.origin, table, "white")),
    await visitor(PHONE, seatUrl(relay.origin, table, "black")),
  ];
  await black.locator(".time.running").waitFor();
  return { table, relay, white, black };
}

test("with a silent socket a move still shows, with a warning that goes when the socket is back", async () => {
  const { table, relay, white, black } = await atTheBoard();
  relay.hold("sockets");
  await table.play("b2-b3");
  await sees(black, "Your turn");
  await sees(black, "The connection is slow");
  await sees(white, "René has left the game");
  relay.release();
  await black.getByText("The connection is slow").waitFor({ state: "detached" });
  await white.locator(".presence").waitFor();
});

test("a message that was held up does not put the clock back", async () => {
  const { table, relay, black } = await atTheBoard();
  relay.hold("all");
  const { deadline } = await table.play("b2-b3");
  await sleep(4000);
  relay.release();
  await sees(black, "Your turn");
  const [shown, now] = await black.locator(".time.running").evaluate((clock) => [clock.textContent, Date.now()]);
  const [minutes, seconds] = shown.split(":").map(Number);
  expect(Math.abs(minutes * 60 + seconds - (Date.parse(deadline) - now) / 1000)).toBeLessThan(2.5);
});

test("a creator whose socket has died silently is not there, so the clocks wait for them", async () => {
  const [table, relay] = [await site.create(QUICK), await relayTo(site.origin)];
  const creator = await visitor({}, seatUrl(relay.origin, table, "white"));
  await creator.getByLabel("Invite link").waitFor();
  relay.hold("all");
  await sleep(PRESENCE_LASTS.quick + 500);
  await table.join();
  const friend = await visitor({}, seatUrl(site.origin, table, "black"));
  await button(friend, "Explore").waitFor();
  await sees(friend, "The clocks start when both players are here.");
  expect([await friend.locator(".presence").count(), (await table.read()).deadline]).toEqual([0, null]);
  relay.release();
  await friend.locator(".time.running").waitFor();
});

test("news comes and goes without moving the board, and Explore keeps both clocks", async () => {
  const { table, black } = await atTheBoard();
  const top = async () => (await cell(black, "a8").boundingBox()).y;
  const before = await top();
  const hasStayed = () => expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(1.5);
  await table.as("white", "POST", "/messages", { text: "Good luck" });
  const { offer } = (await table.as("white", "POST", "/offers", { kind: "draw" })).body;
  await sees(black, "offers a draw");
  await hasStayed();
  await table.as("white", "POST", `/offers/${offer.id}/withdraw`);
  await button(black, "Accept").waitFor({ state: "detached" });
  await hasStayed();
  await button(black, "Explore").tap();
  await expect.poll(() => black.locator(".exploring [role=timer]").count()).toBe(2);
});

test("a premove is played at once, unless it was cancelled", async () => {
  const { table, black } = await atTheBoard();
  await enter(black, "a7-a6", { touch: true });
  await button(black, "Cancel my next move").waitFor();
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 });
  await button(black, "a7-a6").waitFor();
  await expect.poll(async () => (await table.read()).ply).toBe(2);
  await enter(black, "a6-a5", { touch: true });
  await button(black, "Cancel my next move").tap();
  await table.play("d2-d3");
  await sees(black, "Your turn");
  expect((await table.read()).moves).toEqual(["b2-b3", "a7-a6", "d2-d3"]);
});

test("the screen stays on, and low time is announced", async () => {
  const table = await site.start(QUICK);
  const page = await visitor();
  await page.addInitScript(() => {
    navigator.wakeLock.request = async () => Object.assign(window, { isLocked: true, release() {} });
  });
  await page.clock.install();
  await page.goto(seatUrl(site.origin, table, "white"));
  await visitor({}, seatUrl(site.origin, table, "black"));
  await page.waitForFunction(() => window.isLocked);
  await page.clock.fastForward(275_000);
  await page.getByText("Your time is low").waitFor({ state: "attached" });
});

test("a phone that is an hour fast shows the server's time on the home page, and with no socket", async () => {
  const table = await site.start({ clock: { perMove: 600 } });
  const page = await deviceOf(await playerOf("white", table), PHONE);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.routeWebSocket(/live/, (socket) => socket.close());
  await page.goto(site.origin);
  await sees(page, /(9|10) min.* left/);
  await page.locator(".game-card a").tap();
  await sees(page, /^(9:\d\d|10:00)$/);
});

test("the board stays still through an outage, with an unread message above it", async () => {
  const { table, relay, black } = await atTheBoard();
  const top = async () => (await black.locator(".board-slot").boundingBox()).y;
  await black.locator(".presence").waitFor();
  const before = await top();
  await table.as("white", "POST", "/messages", { text: "Good luck" });
  await black.locator(".bubble").waitFor();
  relay.hold("sockets");
  await table.play("b2-b3");
  await sees(black, "The connection is slow");
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
  relay.release();
  await black.getByText("The connection is slow").waitFor({ state: "detached" });
  await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThan(2);
});
