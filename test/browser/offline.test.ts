import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { listen } from "../support/site.ts";
import { button, cell, enter, keepKey, PHONE, playerOf, seatUrl, sees, site, test, visitor } from "./visitor.ts";

/** The site behind a network that can be cut, which a browser's own switch does not do for a service worker. */
async function network() {
  const line = { origin: "", cut: false, rewrite: (text: string) => text };
  line.origin = await listen((incoming, outgoing) => {
    if (line.cut) return void incoming.socket.destroy();
    const { "if-none-match": _, ...headers } = incoming.headers;
    const options = { method: incoming.method, headers: { ...headers, "accept-encoding": "identity" } };
    const forwarded = request(site.origin + incoming.url, options, async (answer) => {
      const body = Buffer.from(line.rewrite((await buffer(answer)).toString("latin1")), "latin1");
      // Whatever works offline must be the service worker's doing.
      outgoing.writeHead(answer.statusCode!, { ...answer.headers, "cache-control": "no-store" }).end(body);
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  return line;
}

const controlled = (page) =>
  expect.poll(() => page.evaluate(() => !!navigator.serviceWorker.controller), { timeout: 20_000 }).toBe(true);
const cacheNames = (page) => page.evaluate(() => caches.keys());

test("after one visit the study pages work with no network, and a game shows its last known position", async () => {
  const [line, table] = [await network(), await site.start()];
  await table.play("b2-b3");
  const page = await visitor({ ...PHONE, serviceWorkers: "allow" }, line.origin);
  await controlled(page);
  await keepKey(page, await playerOf("black", table));
  await page.goto(`${line.origin}/g/${table.id}`);
  await sees(page, "Your turn");

  line.cut = true;
  await page.reload();
  await sees(page, "Last known position");
  await sees(page, "b2-b3");
  expect(await page.locator("[data-cell]").count()).toBe(0);
  line.cut = false;
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await sees(page, "Your turn");

  line.cut = true;
  for (const path of ["/learn", "/puzzles", "/analysis", "/play"]) {
    await page.goto(line.origin + path);
    await cell(page, "d2").waitFor();
  }
  await enter(page, "d2-d3");
  await expect
    .poll(() => page.evaluate(() => JSON.parse(localStorage["gounki.practice"]).moves.length), { timeout: 20_000 })
    .toBe(2);

  await page.goto(`${line.origin}/puzzles#n=1`);
  await button(page, "Puzzles by theme").click();
  await page.getByRole("button", { name: /^Defence/ }).click();
  await page.waitForURL(/n=15[6-9]&theme=defence/);
  await page.goto(`${line.origin}/rules`);
  await page.goto(`${line.origin}/puzzles#n=1`);
  await enter(page, "d2-c2");
  await sees(page, "d2-c2 fails to");

  const [name] = await cacheNames(page);
  const kept = await page.evaluate(async (one) => (await (await caches.open(one)).keys()).map(({ url }) => url), name);
  expect(kept.filter((url) => /^\/(api|g|embed)\b/.test(new URL(url).pathname))).toEqual([]);
});

test("a new release shows at the next visit, and is stored only when it is whole", async () => {
  const line = await network();
  const page = await visitor({ serviceWorkers: "allow" }, `${line.origin}/rules`);
  await controlled(page);
  const [first] = await cacheNames(page);
  const build = () => page.locator("html").getAttribute("data-build");
  const old = await build();
  const newWorker = (text) => text.replaceAll(first.slice(-8), "22222222");
  const newPage = (text) => text.replaceAll(old, "33333333");

  // The new service worker expects a page that the server does not have.
  line.rewrite = (text) => (text.startsWith("<!doctype") ? text : newPage(newWorker(text)));
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  line.cut = true;
  await page.reload();
  expect([await cacheNames(page), await build()]).toEqual([[first], old]);

  Object.assign(line, { cut: false, rewrite: (text) => newPage(newWorker(text)) });
  await page.reload();
  expect(await build()).toBe("33333333");
  const isStored = () =>
    page.evaluate(async () => !!(await caches.match("/", { cacheName: "gounki.release-22222222" })));
  await expect.poll(isStored, { timeout: 20_000 }).toBe(true);
  line.cut = true;
  await page.reload();
  expect(await build()).toBe("33333333");
});

test("whatever fails to load says so, and a retry brings it", async () => {
  const table = await site.start();
  const page = await visitor(PHONE);
  const retry = async (message) => {
    await sees(page, message);
    await page.unrouteAll();
    await page.getByRole("button", { name: /^Try again/ }).click();
  };
  const block = (pattern) => page.route(pattern, (route) => route.abort());

  await block("**/js/*");
  await page.goto(seatUrl(site.origin, table, "white"));
  await retry("This page has not loaded.");
  await sees(page, "Your turn");

  for (const pattern of ["**/widget.js*", "**/puzzle-sets/index.json"]) {
    await block(pattern);
    await page.goto(`${site.origin}/puzzles`);
    await retry("Part of this page has not loaded.");
    await cell(page, "d2").waitFor();
  }

  await block("**/widget-computer.js*");
  await page.goto(`${site.origin}/play`);
  await enter(page, "d2-d3");
  await sees(page, "The computer could not be loaded.");
  expect(await page.getByText("is thinking").count()).toBe(0);
  await retry("The computer could not be loaded.");
  await sees(page, "Your turn");
  expect(await button(page, "Try again").count()).toBe(0);

  await page.goto(`${site.origin}/archive?cursor=cut`);
  await sees(page, "cursor: not a value that this site gave out");
});
