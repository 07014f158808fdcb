import { expect, test } from "vitest";
import { listen, serveSite } from "../support/site.ts";
import { BROWSERS } from "./browsers.ts";
import { visitor } from "./visitor.ts";

const site = await serveSite();

async function create(page) {
  await page.open(site.origin);
  await page.sees("button", "New game");
  await page.inspect("home");
  await page.press("New game");
  await page.press("Play a friend");
  const link = new URL(await page.read("Invite link"));
  // Opened anew, the page must find the seat in the browser's storage.
  await page.open(link.origin + link.pathname);
  expect(await page.read("Invite link")).toBe(link.href);
  await page.inspect("invite");
  const invite = new URLSearchParams(link.hash.slice(1)).get("invite");
  await site.call("POST", `/api/games/${link.pathname.split("/").at(-1)}/join`, { body: { invite, name: "René" } });
  await page.sees("main", "René");
}

async function joinAndDeploy(page) {
  const table = await site.create({ position: "7s/8/3(rs)4/8/8/8/8/R6S w" });
  await page.open(`${site.origin}/g/${table.id}#invite=${table.invite}`);
  await page.fill("Your name", "Inès");
  await page.press("Join the game");
  await expect.poll(table.read).toMatchObject({ status: "playing", players: { black: { name: "Inès" } } });
  // This comes late and moves the board, which would make a click miss.
  await page.sees("button", "Tell me when it is my turn");
  await table.play("a1-b2");
  await page.enter("d6*e5,e4");
  await page.press("Play d6*e5,e4");
  await expect.poll(async () => (await table.read()).moves).toEqual(["a1-b2", "d6*e5,e4"]);
  await table.play("h1-h2");
  await page.sees('[data-cell="h2"]', "White, 1 square");
  await page.inspect("game");
  return table;
}

/** Plays a first move, which the computer must answer. */
async function meetComputer(page) {
  await page.enter("b2-b3");
  await page.sees('.movable[data-cell="b3"]');
}

async function readBlog(page, table) {
  const blog = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><html lang="en">
      <script type="module" src="${site.origin}/widget.js"></script>
      <gounki-board mode="computer" level="1" style="width: 220px; float: left"></gounki-board>
      <gounki-board game="${table.id}" style="width: 220px; float: left"></gounki-board>`),
  );
  await page.open(blog);
  await page.sees('[data-cell="e4"]', "Black, 1 square");
  await meetComputer(page);
  await page.inspect("widget");
}

test.for(BROWSERS)(
  "$name creates, joins, deploys a stack, shows the widget and plays the computer",
  async (browser) => {
    const page = await visitor(browser);
    await create(page);
    const table = await joinAndDeploy(page);
    await readBlog(page, table);
    await page.open(`${site.origin}/play`);
    await meetComputer(page);
    await page.inspect("computer");
  },
);
