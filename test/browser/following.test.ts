// A page that is left open follows the server.
import { expect } from "vitest";
import { receiver } from "../support/site.ts";
import { channelCard, deviceOf, playerOf, sees, site, test, visitor } from "./visitor.ts";

test("a webhook's card follows its deliveries, and the home page says that it was turned off", async () => {
  const [hook, table] = [await receiver(), await site.start()];
  const token = await playerOf("white", table);
  await site.call("PUT", "/api/me/webhook", { token, body: { url: hook.url } });
  await site.call("POST", "/api/me/webhook/test", { token });
  const page = await deviceOf(token, {}, `/g/${table.id}`);
  await channelCard(page, "Chat room or webhook");
  await sees(page, "The last delivery worked.");
  hook.answer = () => 410;
  await site.call("POST", "/api/me/webhook/test", { token });
  await sees(page, "Turned off after a failure: the server answered 410.");
  await page.goto(site.origin);
  await sees(page.locator(".alert"), "Turned off after a failure:");
});

test("a blog's table appears when its tournament starts, and asks nothing while it is hidden", async () => {
  const token = await playerOf("white");
  const body = { name: "Club", clock: { perMove: 86_400 }, maxEntrants: 4 };
  const { id } = (await site.call("POST", "/api/tournaments", { token, body })).body.tournament;
  const page = await visitor();
  await page.clock.install();
  // The site's own copy of a table is a few seconds old, by a clock that this test does not move.
  let reads = 0;
  await page.route(`**/api/tournaments/${id}*`, async (route) => {
    reads++;
    await route.fulfill({ response: await route.fetch({ headers: { "cache-control": "no-cache" } }) });
  });
  await page.goto(`${site.origin}/embed#tournament=${id}`);
  await sees(page, "Open for entries");
  for (const name of ["Ann", "Bo", "Cy", "Newcomer"]) {
    await site.call("POST", `/api/tournaments/${id}/entrants`, { token: await playerOf("white"), body: { name } });
  }
  await page.clock.fastForward(30_000);
  await sees(page, "Newcomer");

  const before = reads;
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  await page.clock.runFor(600_000);
  expect(reads).toBe(before);
});
