import { expect } from "vitest";
import puzzles from "../../public/puzzles.json";
import { DAY } from "../../src/game/limits.ts";
import { frameSnippet, iframeSnippet, pictureSnippet } from "../../src/picture/embed.ts";
import { embedFragment } from "../../src/picture/embed-address.ts";
import { DAILY_CYCLE } from "../../src/web/data/puzzles.ts";
import { listen } from "../support/site.ts";
import { button, cell, enter, sees, site, test, visitor } from "./visitor.ts";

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
