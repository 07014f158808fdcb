import { expect } from "vitest";
import puzzles from "../../public/puzzles.json";
import { DAY } from "../../src/game/limits.ts";
import { frameSnippet, iframeSnippet, pictureSnippet } from "../../src/picture/embed.ts";
import { embedFragment } from "../../src/picture/embed-address.ts";
import { DAILY_CYCLE } from "../../src/web/data/puzzles.ts";
import { listen } from "../support/site.ts";
import { button, cell, enter, newGame, PHONE, sees, site, test, visitor } from "./visitor.ts";

const blog = (body: string) =>
  listen((_request, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${body}`);
  });

/** Finds a link's frame as WordPress does, and sandboxes it likewise. */
async function pasted(link: string) {
  const page = await (await fetch(link)).text();
  const provider = new URL(/json\+oembed" href="([^"]+)/.exec(page)[1].replaceAll("&amp;", "&"));
  provider.searchParams.set("url", link);
  const { html } = await (await fetch(provider)).json();
  const address = /src="([^"]+)/.exec(html)[1];
  return `<iframe sandbox="allow-scripts" src="${address}#?secret=a1B2c3D4e5" width="400" height="640"></iframe>`;
}

test("a live game, a puzzle and the computer work in WordPress's sandbox", async () => {
  const table = await site.start();
  const puzzle = { mode: "puzzle", moves: '[Position "7s/1S6/8/8/8/8/8/8 w"] {Run #1 & win} b7-b8 h8-h7 b8-OUT' };
  const links = [puzzle, { mode: "computer", level: "1" }].map((shown) => `/embed/record${embedFragment(shown)}`);
  const frames = await Promise.all([`/g/${table.id}`, ...links].map((path) => pasted(site.origin + path)));
  const page = await visitor({ viewport: { width: 1280, height: 720 } }, await blog(frames.join("")));
  const [live, solving, computer] = [0, 1, 2].map((index) => page.frameLocator("iframe").nth(index).locator("body"));

  await sees(live, "Zoé vs René");
  await table.play("b2-b3");
  await button(live, "1. b2-b3").waitFor();

  await sees(solving, "Run #1 & win");
  for (const move of ["b7-b8", "b8-OUT"]) await enter(solving, move);
  await sees(solving, "Solved!");

  await enter(computer, "b2-b3");
  await expect.poll(() => computer.locator(".moves button").count(), { timeout: 20_000 }).toBe(2);
  expect(await page.context().cookies()).toEqual([]);
});

test("frames and pictures fit a 300 px column, with no blank", async () => {
  const { id } = await site.start();
  const diagram = { position: "7s/1S6/8/8/8/8/8/8 w" };
  const snippets = [
    iframeSnippet(site.origin, id),
    frameSnippet(`${site.origin}/embed${embedFragment(diagram)}`, diagram),
    (await pasted(`${site.origin}/g/${id}`)).replace("<iframe", '<iframe style="border:0;max-width:100%"'),
    pictureSnippet(`${site.origin}/g/${id}`, "Board"),
  ];
  const page = await visitor({}, await blog(`<div style="width:300px">${snippets.join("")}</div>`));
  expect(await page.locator("img").boundingBox()).toMatchObject({ width: 300, height: 345 });
  for (const frame of await page.locator("iframe").all()) {
    const board = frame.contentFrame().locator("gounki-board");
    await frame.scrollIntoViewIfNeeded();
    await cell(board, "a1").waitFor();
    const [inner, outer] = [await board.boundingBox(), await frame.boundingBox()];
    expect(inner.width).toBeCloseTo(300, 0);
    expect(inner.height).toBeCloseTo(outer.height, 0);
  }
});

test("the puzzles' page and a challenge, pasted into WordPress, show a board; the puzzle changes with the day", async () => {
  const { key } = (await site.call("POST", "/api/players", { body: { name: "Ada" } })).body;
  const { challenge } = (
    await site.call("POST", "/api/challenges", { token: key, body: { clock: { perMove: 86_400 } } })
  ).body;
  const frames = await Promise.all([`${site.origin}/puzzles`, challenge.url].map(pasted));
  const page = await visitor({ viewport: { width: 1280, height: 720 } });
  const address = await blog(frames.join(""));
  const [daily, offer] = [0, 1].map((index) => page.frameLocator("iframe").nth(index).locator("body"));
  for (const index of [0, 1]) {
    await page.clock.setFixedTime((30 * DAILY_CYCLE + index) * DAY);
    await page.goto(address);
    await sees(daily, `win in ${puzzles[index].turns}.`);
  }
  await enter(daily, puzzles[1].moves.split(" ")[1]);
  await sees(daily, "Right. Go on.");
  await sees(offer, "Ada");
});

test("readers vote in a post, in WordPress's sandbox and on the page, and a late vote says so", async () => {
  const author = await visitor(PHONE, site.origin);
  await newGame(author, "My readers");
  await author.getByLabel("Each vote lasts").selectOption("Until I close it");
  await author.locator(".terms summary").tap();
  await author.locator("[name=color]").selectOption("black");
  await button(author, "Play my readers").tap();
  const snippet = await author.getByLabel("Board for a blog").inputValue();
  const address = author.url();
  const post = await visitor({ viewport: { width: 900, height: 1400 } }, await blog(snippet + (await pasted(address))));
  const [script, framed] = [post.locator("gounki-board"), post.frameLocator("iframe").locator("body")];
  const onPage = await visitor(PHONE, address);
  async function vote(reader, move) {
    await enter(reader, move);
    await button(reader, `Vote for ${move}`).click();
    await sees(reader, `You voted for ${move}`);
  }
  await vote(script, "d2-d3");
  await vote(framed, "b2-b3");
  await vote(onPage, "f2-f3");
  await onPage.reload();
  await vote(onPage, "b2-b3");
  for (const reader of [script, framed, onPage, author])
    await expect
      .poll(() => reader.getByLabel("Leading moves").getByRole("listitem").allInnerTexts(), { timeout: 10_000 })
      .toEqual(["b2-b3 2", "d2-d3 1"]);
  expect([
    await post.context().cookies(),
    await post.evaluate(() => localStorage.length + sessionStorage.length),
  ]).toEqual([[], 0]);

  const late = await visitor();
  await late.routeWebSocket(/live/, () => undefined);
  await late.goto(await blog(snippet));
  await enter(late, "f2-f3");
  await button(author, "Close the vote now").tap();
  await sees(author, "Your turn");
  await button(late, "Vote for f2-f3").click();
  await sees(late, "That vote had closed, so yours was not counted. Black to move");
  await button(late, "1. b2-b3").waitFor();
  expect(await late.getByRole("link", { name: "Feed" }).getAttribute("href")).toBe(`${address}.atom`);
});

test("a frame tells WordPress its height, and asks it to open a link", async () => {
  const { key } = (await site.call("POST", "/api/players", { body: { name: "Olga" } })).body;
  const body = { name: "Cup", clock: { perMove: 86_400 } };
  const { url } = (await site.call("POST", "/api/tournaments", { token: key, body })).body.tournament;
  const listener =
    "<script>heard = {}; onmessage = ({ data }) => (heard[data.message] = [data.value, data.secret])</script>";
  const page = await visitor({}, await blog(listener + (await pasted(url))));
  await page.frameLocator("iframe").getByRole("link", { name: "Cup" }).click();
  await expect.poll(() => page.evaluate(() => heard.link)).toEqual([`${url}?edition=1`, "a1B2c3D4e5"]);
  expect((await page.evaluate(() => heard.height))[0]).toSatisfy((height) => height > 40 && height < 300);
  const { html } = await (await fetch(`${site.origin}/oembed?url=${url}`)).json();
  expect(html).toMatch(/^<blockquote><a href="[^"]+">Cup<\/a><\/blockquote><iframe /);
});

test.each(["/puzzles", "/embed/record", "/embed/record?record=b2-b3"])(
  "%s can be found by anyone's oEmbed",
  async (path) => {
    const page = await (await fetch(site.origin + path)).text();
    expect(page).toContain('property="og:image"');
    const provider = /json\+oembed" href="([^"]+)/.exec(page)[1].replaceAll("&amp;", "&");
    expect((await (await fetch(provider)).json()).html).toContain("<iframe");
  },
);

test("a link's path may be typed by hand, works on a game, and never removes the board", async () => {
  const path = "b2-b3 c8-b7+ b1-a2+ a7-b7+ g2-h3 b7-d5 a2*b3+,c4";
  const table = await site.start();
  await table.play("b2-b3");
  const links = {
    typed: `path=${path}`,
    encoded: new URLSearchParams({ path }),
    illegal: "path=b2-b5",
    beyond: "ply=99",
  };
  const page = await visitor(
    {},
    await blog(`<script type="module" src="${site.origin}/widget.js"></script>
      ${Object.entries(links).map(([name, query]) => `<a href="#final?${query}">${name}</a>`)}
      <gounki-board id="final" moves="${path}"></gounki-board>
      <gounki-board id="live" game="${table.id}" path="b2-b3 a7-a6"></gounki-board>`),
  );
  const board = page.locator("#final");
  await cell(board, "a1").waitFor();
  for (const [good, bad] of [
    ["typed", "illegal"],
    ["encoded", "beyond"],
  ]) {
    await page.getByRole("link", { name: good }).click();
    expect(await board.locator(".moves [aria-current]").innerText()).toBe("4. a2*b3+,c4");
    await page.getByRole("link", { name: bad }).click();
    await sees(board, "is not valid");
    expect(await cell(board, "a1").isVisible()).toBe(true);
  }
  await page.locator("#live").scrollIntoViewIfNeeded();
  await page.locator("#live .moves [aria-current]").getByText("a7-a6").waitFor();
});

test("Black's move has its number after a comment, a bracket stays with its move, and the day is the reader's", async () => {
  const page = await visitor({ timezoneId: "America/Los_Angeles" });
  await page.clock.setFixedTime("2027-03-02T03:00:00Z");
  await page.goto(
    await blog(`<script type="module" src="${site.origin}/widget.js"></script>
      <gounki-board moves="1. b2-b3 {Quiet} a7-a6 2. d2-d3 (2. f2-f3) c7-c6"></gounki-board><gounki-board id="daily" puzzle="daily"></gounki-board>
      <script>daily.addEventListener("move", ({ detail }) => (shown = detail.position))</script>`),
  );
  await button(page, "1... a7-a6").waitFor();
  await button(page, "2... c7-c6").waitFor();
  expect(await page.locator(".unbroken").first().textContent()).toBe("(2. f2-f3)");
  await page.locator("gounki-board[puzzle]").scrollIntoViewIfNeeded();
  const shown = page.waitForFunction(() => globalThis.shown).then((position) => position.jsonValue());
  expect(await shown).toBe(puzzles[(Date.parse("2027-03-01") / DAY) % DAILY_CYCLE].position);
});
