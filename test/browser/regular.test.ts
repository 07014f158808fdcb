// A regular player's day: the round of games, notes, the past, and the opening explorer.
import { expect } from "vitest";
import { LESSONS } from "../../src/web/teaching/lessons.ts";
import { SHORT_GAME } from "../support/client.ts";
import { relayTo } from "../support/relay.ts";
import {
  button,
  cell,
  deviceOf,
  enter,
  PHONE,
  playerOf,
  seatUrl,
  sees,
  setting,
  site,
  test,
  visitor,
} from "./visitor.ts";

const several = (count, make = () => site.start()) => Promise.all(Array.from({ length: count }, make));
const note = (page) => page.getByRole("textbox", { name: "Private note" });

async function finished(key, moves, loser) {
  const table = await site.create({}, key);
  await table.join();
  await table.play(...moves);
  await table.as(loser, "POST", "/resign");
  return table;
}

test("Next game shows its board before the server answers, and can go on by itself", async () => {
  const tables = await several(3);
  const page = await deviceOf(await playerOf("white", ...tables), PHONE, "/");
  await page.locator(".game-card a").first().tap();
  await enter(page, "b2-b3", { touch: true });
  await button(page, "Play b2-b3").tap();
  const next = page.getByRole("link", { name: "Next game (2)" });
  await sees(page, /^b2-b3 was played /);

  await page.route("**/api/**", () => undefined);
  await page.routeWebSocket(/live/, () => undefined);
  await next.tap();
  await page.getByRole("heading", { name: /^(Loading…|Your turn)/ }).waitFor();
  await next.waitFor({ state: "detached" });
  await cell(page, "b2").waitFor();

  const other = await page.context().newPage();
  await other.goto(`${site.origin}/me`);
  await (await setting(other, "Moves and sounds")).getByLabel("go on to the next game").check();
  await other.goto(page.url());
  await enter(other, "b2-b3", { confirm: true });
  await other.waitForURL((url) => url.href !== page.url());
  await sees(other, "Your turn");
});

test("beyond six games the home page has rows, and folds those that wait for the opponent", async () => {
  const tables = await several(8);
  for (const table of tables.slice(2)) await table.play("b2-b3");
  const page = await deviceOf(await playerOf("white", ...tables), PHONE, "/");
  await sees(page, "In progress 6");
  const shown = page.locator(".compact .game-card").filter({ visible: true });
  expect(await shown.count()).toBe(2);
  expect(await shown.first().innerText()).not.toContain("Your turn");
  await page.getByRole("banner").getByRole("link", { name: "History" }).tap();
  await sees(page, "No game has ended yet.");
});

test("a note reaches the other device, survives a failed save, and never silently replaces another", async () => {
  const [table, relay] = [await site.start(), await relayTo(site.origin)];
  const [desk, phone] = [
    await visitor({}, seatUrl(site.origin, table, "white")),
    await visitor(PHONE, seatUrl(relay.origin, table, "white")),
  ];
  for (const page of [desk, phone]) await page.getByText("Private note").click();
  await note(desk).fill("Stack on d4");
  await expect.poll(() => note(phone).inputValue(), { timeout: 10_000 }).toBe("Stack on d4");

  await phone.route("**/note", (route) => route.abort());
  await note(phone).fill("Run on the h file");
  await sees(phone, "The note could not be saved.");
  await note(desk).fill("Guard b7");
  await sees(phone, "another device saved this");
  await phone.unrouteAll();
  await phone.reload();
  await button(phone, "Keep both").tap();
  await expect.poll(() => note(desk).inputValue(), { timeout: 10_000 }).toBe("Guard b7\nRun on the h file");

  await table.play(...SHORT_GAME);
  await desk.getByRole("link", { name: "Review the game" }).click();
  await sees(desk, "Guard b7 Run on the h file");
});

test("comments on a game are offered back, and a second sitting does not replace the first", async () => {
  const table = await site.start();
  await table.play(...SHORT_GAME);
  const page = await visitor();
  async function reopen() {
    await page.goto(`${site.origin}/rules`);
    await page.goto(`${site.origin}/analysis#game=${table.id}`);
  }
  for (const comment of ["Too easy", "Lucky"]) {
    await reopen();
    await page.getByLabel("Comment on this move").fill(comment);
    await page.waitForURL(new RegExp(comment.split(" ")[0]));
  }
  await page.reload();
  await sees(page, "You added comments");
  expect(await button(page, "Bring them back").count()).toBe(1);
  await reopen();
  await button(page, "Bring them back").last().click();
  await page.locator(".moves").getByText("Too easy").waitFor();
  await button(page, "Delete them").click();
  await reopen();
  await button(page, "Bring them back").click();
  await page.locator(".moves").getByText("Too easy").waitFor();
});

test("what two browsers have passed and solved is joined", async () => {
  const key = await playerOf("white");
  const [one, other] = [await deviceOf(key), await deviceOf(key)];
  const keep = (page, name, value) =>
    page.evaluate((entry) => localStorage.setItem(...entry), [name, JSON.stringify(value)]);
  const solved = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("gounki.puzzles")).sort());
  await keep(one, "gounki.lessons", [LESSONS[0].name]);
  await keep(one, "gounki.puzzles", [3]);
  await keep(other, "gounki.puzzles", [5]);
  const shared = one.waitForResponse("**/progress");
  await one.goto(site.origin);
  await shared;
  await other.goto(`${site.origin}/learn`);
  await other.locator(".numbers .passed").waitFor();
  await one.reload();
  await expect
    .poll(async () => [await solved(one), await solved(other)])
    .toEqual([
      [3, 5],
      [3, 5],
    ]);
});

test("History has totals and filters, and Back returns to the same place", async () => {
  const key = await playerOf("white");
  await several(34, (_, index) => finished(key, [], index < 2 ? "white" : "black"));
  const games = async () => (await site.call("GET", "/api/me/games?status=finished", { token: key })).body.games;
  await expect.poll(games).toHaveLength(34);
  const page = await deviceOf(key, PHONE, "/history");
  await page.getByRole("row", { name: "White 32 0 2" }).waitFor();
  const rows = page.locator(".rows a[href^='/g/']");
  await page.getByLabel("Result", { exact: true }).selectOption("Lost");
  await expect.poll(() => rows.count()).toBe(2);
  expect(await rows.first().innerText()).toContain("Lost by resignation, as White");
  await page.getByLabel("Colour", { exact: true }).selectOption("Black");
  await sees(page, "No game fits.");
  await page.getByLabel("Colour", { exact: true }).selectOption("White");
  await page.getByLabel("Result", { exact: true }).selectOption("Won");
  await button(page, "Show more").tap();
  const last = rows.nth(31);
  await last.scrollIntoViewIfNeeded();
  const { y } = await last.boundingBox();
  await last.tap();
  await sees(page, "You won");
  await page.goBack();
  await expect.poll(async () => (await last.boundingBox()).y).toBeCloseTo(y, -1);
});

test("a file of any number of games opens as a list", async () => {
  const record = (number) =>
    `[Event "Club night"]\n[Date "2026.03.04"]\n[White "Zoé ${number}"]\n[Black "Sam"]\n\n${SHORT_GAME.join(" ")} {${"x ".repeat(300)}} 1-0\n`;
  const text = Array.from({ length: 2000 }, (_, index) => record(index + 1)).join("\n");
  const page = await visitor({}, `${site.origin}/analysis`);
  await button(page, "Open a record").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  const list = page.getByRole("dialog", { name: /2,?000 games in this file/ });
  await button(list, "Show more").click();
  await button(list, /^150\. Zoé 150 vs Sam White wins.* 2026\.03\.04 · Club night/).click();
  await sees(page, "Zoé 150 vs Sam · Club night");
});

test("the opening explorer counts moves, finds transpositions, leads to the games, and fetches each once", async () => {
  const key = await playerOf("white");
  const [first] = [
    await finished(key, ["b2-b3", "a7-a6", "d2-d3", "c7-c6"], "black"),
    await finished(key, ["d2-d3", "a7-a6", "b2-b3", "e7-e6"], "white"),
    await finished(key, ["b2-b3", "c7-c6"], "white"),
  ];
  const totals = async () => (await site.call("GET", "/api/me/totals", { token: key })).body.white;
  await expect.poll(totals).toEqual({ won: 1, drawn: 0, lost: 2 });
  const page = await deviceOf(key, {}, "/analysis");
  await page.getByText("Games from here").click();
  await button(page, /^b2-b3 2 White won 1, 0 drawn, Black won 1/).click();
  await button(page, /^a7-a6 1/).click();
  await button(page, /^d2-d3 1/).click();
  await sees(page, "This position is in 2 of 3 games.");
  await button(page, /^e7-e6 1/).waitFor();
  await page.locator(`a[href="/analysis#game=${first.id}&ply=3"]`).click();
  await sees(page, "Zoé vs René");

  await page.route("**/export*", (route) => route.abort());
  await page.getByText("Games from here").click();
  await sees(page, "This position is in 2 of 3 games.");
});
