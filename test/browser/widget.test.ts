import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { decodeRecord, formatMoves, lineFrom, parseRecords } from "../../src/engine/index.ts";
import { iframeSnippet, widgetSnippet } from "../../src/picture/embed.ts";
import { listen } from "../support/site.ts";
import { button, cell, enter, PHONE, sees, site, test, visitor } from "./visitor.ts";

const HOSTILE = `
  * { all: unset !important; color: red !important; font: 40px/4 serif !important; letter-spacing: 9px !important; direction: rtl !important }
  head { display: none !important }
  svg, button, rect, div div { display: none !important }
  main { display: block !important; width: 260px !important; --gounki-light: rgb(1, 2, 3) }`;

/** Another origin, with its own copy of the script. */
const blog = (body: string, policy = "") =>
  listen((request, response) => {
    const [type, content] = {
      "/hostile.css": ["text/css", HOSTILE],
      "/game.pgn": ["text/plain", readFileSync("test/vectors/records/windows-utf16.pgn")],
      "/widget.js": ["text/javascript", readFileSync("public/widget.js")],
    }[request.url] ?? [
      "text/html; charset=utf-8",
      `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">${body}`,
    ];
    response
      .writeHead(request.url === "/lost.pgn" ? 404 : 200, { "content-type": type, "content-security-policy": policy })
      .end(content);
  });

const label = (board, name) => cell(board, name).getAttribute("aria-label");

test("every kind of widget works in a narrow column, under hostile CSS and a strict policy", async () => {
  const table = await site.start({ name: "<b>Zoé" });
  const page = await visitor(
    {},
    await blog(
      `<link rel="stylesheet" href="/hostile.css"><script type="module" src="${site.origin}/widget.js"></script><main>
      <gounki-board id="live" game="${table.id}"></gounki-board>
      <gounki-board id="diagram" position="7r/3(RRS)4/8/8/2(ss)5/8/8/8 b" orientation="black"></gounki-board>
      <gounki-board id="replay">[White “A”]<br>[Black “B”]<br>1. b2–b3 {A &lt;b&gt;quiet start} (1. d2-d3 c7-c6) a7-a6</gounki-board>
      <gounki-board id="explore" mode="explore"></gounki-board>
      <gounki-board id="puzzle" mode="puzzle" position="7s/1S6/8/8/8/8/8/8 w" moves="b7-b8 h8-h7 b8-OUT"></gounki-board>
      <gounki-board id="computer" mode="computer" level="1"></gounki-board>
      <gounki-board id="bad" moves="b2-b3 a7-a5" lang="fr"></gounki-board>
      <gounki-board id="gone" game="0000000000000000"></gounki-board></main>`,
      `default-src 'self' ${site.origin} ${site.origin.replace("http", "ws")}; worker-src blob: ${site.origin}`,
    ),
  );
  const [live, diagram, replay, explore, puzzle, computer, bad, gone] =
    "live diagram replay explore puzzle computer bad gone".split(" ").map((id) => page.locator(`#${id}`));
  await sees(live, "<b>Zoé vs René");
  await table.play("b2-b3");
  await expect.poll(() => label(live, "b3")).toBe("b3, White, 1 square");

  expect(await label(diagram, "d7")).toBe("d7, White, 2 rounds, 1 square");
  expect([await diagram.boundingBox(), await replay.boundingBox()]).toMatchObject([
    { width: 260, height: 299 },
    { width: 260, height: 416 },
  ]);
  expect(
    await diagram
      .locator("rect.light")
      .first()
      .evaluate((rect) => getComputedStyle(rect).fill),
  ).toBe("rgb(1, 2, 3)");
  expect(await replay.locator(".status").evaluate((status) => getComputedStyle(status).fontSize)).toBe("14px");

  await sees(replay, "A <b>quiet start");
  await button(replay, "c7-c6").click();
  expect(await label(replay, "d3")).toBe("d3, White, 1 square");
  await enter(explore, "b1-c2+");
  expect(await label(explore, "c2")).toBe("c2, White, 2 rounds");

  await enter(puzzle, "b7-a7");
  await sees(puzzle, "b7-a7 is not it");
  for (const move of ["b7-b8", "b8-OUT"]) await enter(puzzle, move);
  await sees(puzzle, "Solved!");
  await enter(computer, "b2-b3");
  await expect.poll(() => computer.locator(".moves button").count()).toBe(2);

  await sees(bad, /Ligne 1, a7-a5\s: chaque carré/);
  await bad.evaluate((board) => board.setAttribute("moves", "b2-b3 a7-a6"));
  await button(bad, "a7-a6").waitFor();
  await gone.scrollIntoViewIfNeeded();
  await sees(gone, "There is nothing at this address");
  expect([
    await page.evaluate(() => localStorage.length + sessionStorage.length),
    await page.context().cookies(),
  ]).toEqual([0, []]);
});

test("a change of side, language or level keeps the reader's moves; another position does not", async () => {
  const snippets = ["explore", "computer"].map((mode) => widgetSnippet(site.origin, { mode, level: "1" }));
  const page = await visitor({}, await blog(snippets.join("")));
  for (const board of await page.locator("gounki-board").all()) {
    await enter(board, "b2-b3");
    await board.evaluate((element) => {
      element.setAttribute("lang", "fr");
      element.setAttribute("level", "2");
      element.setAttribute("orientation", "black");
    });
    await button(board, "Retourner le plateau").waitFor();
    expect(await board.getByRole("gridcell").first().getAttribute("data-cell")).toBe("h1");
    await button(board, "1. b2-b3").waitFor();
    await board.evaluate((element) => element.setAttribute("position", "7s/8/8/8/8/8/8/S7 w"));
    expect([await label(board, "b3"), await button(board, "1. b2-b3").count()]).toEqual(["b3", 0]);
  }
});

test("a live board takes any address of its game, and says who moves in the position shown", async () => {
  const table = await site.start();
  await table.play("b2-b3", "a7-a6");
  for (const game of [`${site.origin}/g/${table.id}/`, `${site.origin}/embed/${table.id}?lang=en`]) {
    const page = await visitor({}, await blog(widgetSnippet(site.origin, { game, ply: "1" })));
    await sees(page, "Zoé vs René");
    expect(await page.getByRole("status").innerText()).toBe("Black to move · Zoé vs René · Feed");
    await button(page, "Next move").click();
    expect(await page.getByRole("status").innerText()).toBe("White to move · Zoé vs René · Feed");
  }
});

test("of twenty live boards only those on screen hold a socket, and a removed one lets go", async () => {
  const { id } = await site.start();
  const page = await visitor({ viewport: { width: 500, height: 500 } });
  const open = new Set();
  page.on("websocket", (socket) => open.add(socket.on("close", () => open.delete(socket))));
  await page.goto(await blog(widgetSnippet(site.origin, { game: id }).repeat(20)));
  await expect.poll(() => open.size).toBe(1);
  const [first] = open;
  await page.evaluate(() => scrollTo(0, 1e6));
  await expect.poll(() => [open.size, open.has(first)]).toEqual([1, false]);
  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => open.size).toBe(0);
});

test("a self-hosted copy needs no server, shifts nothing as it loads, and leaves scrolling and keys alone", async () => {
  const snippets = [{ position: "7s/8/8/8/8/8/8/S7 w" }, { moves: "b2-b3 a7-a6", mode: "explore" }].map((attributes) =>
    widgetSnippet("", attributes),
  );
  const page = await visitor(PHONE);
  const script = Promise.withResolvers();
  await page.route("**/widget.js", (route) => script.promise.then(() => route.continue()));
  await page.goto(await blog(`${snippets.join("")}<p>After</p>`), { waitUntil: "commit" });
  const before = await page.getByText("After").boundingBox();
  script.resolve();
  const board = page.locator("gounki-board").last();
  await button(board, "1. b2-b3").waitFor();
  expect(await page.getByText("After").boundingBox()).toEqual(before);

  const touchAction = (name) => cell(board, name).evaluate((element) => getComputedStyle(element).touchAction);
  expect([await touchAction("b2"), await touchAction("b7"), await touchAction("d5")]).toEqual([
    "none",
    "manipulation",
    "manipulation",
  ]);
  await page.keyboard.press("ArrowRight");
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
  expect(await label(board, "b3")).toBe("b3");
});

test("the iframe shows a game where scripts are stripped, and fits its frame", async () => {
  const table = await site.start();
  await table.play("b2-b3");
  const page = await visitor({}, await blog(iframeSnippet(site.origin, table.id)));
  await button(page.frameLocator("iframe"), "1. b2-b3").waitFor();
  expect(await page.frames()[1].evaluate(() => document.documentElement.scrollHeight)).toBe(640);
});

test("an annotated record has room to be read, offers its games, and steps by key after a click", async () => {
  const names = `[White "${"Wilhelmina ".repeat(4)}"] [Black "${"Bartholomew ".repeat(4)}"]`;
  const moves = `${names} b2-b3! {${"A quiet start. ".repeat(40)}[%cal Gd2d4] [%clk 0:01]} (d2-d3 c7-c6) 1-0 [Event "Second"] h2-h3 *`;
  const page = await visitor(PHONE, await blog(widgetSnippet(site.origin, { moves })));
  const boxOf = (selector) => page.locator(selector).boundingBox();
  await cell(page, "e5").click();
  await page.keyboard.press("ArrowRight");
  await page.locator("line.green").first().waitFor({ state: "attached" });
  expect(await page.locator(".moves").innerText()).toMatch(/^1\. b2-b3! [^%]*$/);
  const [host, list] = [await boxOf("gounki-board"), await boxOf(".moves")];
  expect(list.height).toBe(240);
  expect(list.y + list.height).toBeLessThanOrEqual(host.y + host.height + 0.5);

  await page.setViewportSize({ width: 900, height: 700 });
  await page.locator("gounki-board").evaluate((element) => element.removeAttribute("style"));
  const board = await boxOf(".board");
  expect((await boxOf(".moves")).x).toBeGreaterThan(board.x + board.width);
  await page.getByLabel("Game", { exact: true }).selectOption("2/2 Second");
  await button(page, "1. h2-h3").waitFor();
});

test("a puzzle refutes a foreseen try and gives a hint and the solution, whole in 220 px", async () => {
  const snippet = (moves) => widgetSnippet(site.origin, { mode: "puzzle", moves });
  const body = snippet("b2-b3 (d2-d3? {Too slow} a7-a6)") + snippet("b2-b3");
  const page = await visitor({}, await blog(`<div style="width:220px">${body}</div>`));
  const [puzzle, plain] = await page.locator("gounki-board").all();
  await enter(puzzle, "d2-d3");
  await sees(puzzle, "Too slow");
  await expect.poll(() => label(puzzle, "a6")).toMatch(/Black/);
  await sees(puzzle, "d2-d3 is not it");
  await button(puzzle, "Try again").click();
  await button(puzzle, "Hint").click();
  await sees(puzzle, "Look at b2.");
  await button(puzzle, "Solution").click();
  expect(await label(puzzle, "b3")).toMatch(/White/);
  const [host, list] = [await plain.boundingBox(), await plain.locator(".moves").boundingBox()];
  expect(host.y + host.height - list.y).toBeGreaterThanOrEqual(48);
});

test("a reader's line outlasts a move and a change of side, and a flip plays nothing", async () => {
  const table = await site.start();
  const snippets = [{ game: table.id, mode: "explore" }, { mode: "computer" }];
  const page = await visitor({}, await blog(snippets.map((given) => widgetSnippet(site.origin, given)).join("")));
  const [live, computer] = await page.locator("gounki-board").all();
  await sees(live, "Zoé vs René");
  for (const move of ["d2-d3", "c7-c6"]) await enter(live, move);
  await live.evaluate((element) => element.setAttribute("orientation", "black"));
  await table.play("b2-b3");
  await button(live, "1. b2-b3").waitFor();
  expect(await live.locator("[aria-current]").innerText()).toBe("c7-c6");
  await computer.locator(".movable").first().waitFor();
  await button(computer, "Flip the board").click();
  expect(await computer.getByRole("status").innerText()).toBe("White to move");
});

const SCRIPT = `<script type="module" src="${site.origin}/widget.js"></script>`;

test("a record comes from a file, a link sends the board to a move, the page follows, and the reader downloads", async () => {
  const follow =
    'document.addEventListener("move", ({ detail }) => { document.title = detail.ply + " " + detail.move })';
  const boards = '<gounki-board id="game" src="/game.pgn"></gounki-board><gounki-board src="/lost.pgn"></gounki-board>';
  const page = await visitor(
    {},
    await blog(`<script>${follow}</script>${SCRIPT}<a href="#game?ply=2">Here</a>${boards}`),
  );
  const [{ root }] = parseRecords(decodeRecord(readFileSync("test/vectors/records/windows-utf16.pgn")));
  const titles = lineFrom(root).map(({ ply, text }) => `${ply} ${text || null}`);
  await sees(page, "/lost.pgn could not be loaded");
  await expect.poll(() => page.title()).toBe(titles[0]);
  for (const [target, ply] of [
    [page.getByText("Here"), 2],
    [button(page, "Next move"), 3],
    [page.getByText("Here"), 2],
  ]) {
    await target.click();
    await expect.poll(() => page.title()).toBe(titles[ply]);
  }
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download the record").click()]);
  expect(formatMoves(parseRecords(readFileSync(await file.path(), "utf8"))[0].root)).toBe(formatMoves(root));
});

test("a record that an editor split into paragraphs keeps its moves, and names keep their sides", async () => {
  const split = `<p><gounki-board>[White "שרה"]<br>[Black "דוד"]</p><p>1. b2-b3 {One</p><p>Two} a7-a6 *</gounki-board></p>`;
  const whole = "<p><gounki-board>1. d2-d3</gounki-board></p><p>1. Always stack first.</p>";
  const page = await visitor({}, await blog(SCRIPT + split + whole));
  await button(page, "1... a7-a6").waitFor();
  await button(page, "1. d2-d3").waitFor();
  expect(await page.locator(".moves i").innerText()).toBe("One\n\nTwo");
  expect(await page.locator("body > p:visible").last().innerText()).toBe("1. Always stack first.");
  const leftOf = (status, name) => {
    const range = new Range();
    range.setStart(status.firstChild, status.textContent.indexOf(name));
    range.setEnd(status.firstChild, range.startOffset + name.length);
    return range.getBoundingClientRect().left;
  };
  const status = page.getByRole("status").first();
  expect(await status.evaluate(leftOf, "שרה")).toBeLessThan(await status.evaluate(leftOf, "דוד"));
});

test("a reader's tries stand apart from a live game, which still shows how it stands", async () => {
  const table = await site.start();
  await table.play("b2-b3", "a7-a6");
  const page = await visitor({}, await blog(widgetSnippet(site.origin, { game: table.id, mode: "explore" })));
  await sees(page, "Zoé vs René");
  await enter(page, "d2-d3");
  expect(await page.locator(".moves").innerText()).toMatch(/^1\. b2-b3 a7-a6\s+\(2\. d2-d3 ?\)/);
  await table.as("black", "POST", "/resign");
  await sees(page, "Your own moves. The game: White wins by resignation");
  await button(page, "Back to the game").click();
  expect(await page.locator("[aria-current]").innerText()).toBe("a7-a6");
});

test("a board far down a post calls nothing until it is scrolled to", async () => {
  const table = await site.start();
  const blog = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html>
      <script type="module" src="${site.origin}/widget.js"></script>
      <div style="height: 5000px"></div><gounki-board game="${table.id}"></gounki-board>`),
  );
  const page = await visitor();
  const calls = [];
  page.on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
  await page.goto(blog, { waitUntil: "networkidle" });
  expect(calls).toEqual([]);
  await page.locator("gounki-board").scrollIntoViewIfNeeded();
  await sees(page, "Zoé vs René");
});
