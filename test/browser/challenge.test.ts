import { expect } from "vitest";
import { listen, serveSite } from "../support/site.ts";
import { button, newGame, PHONE, sees, test, visitor } from "./visitor.ts";

const site = await serveSite();

const link = (page, name) => page.getByRole("link", { name });

test("two readers take a challenge from a blog, one through the lessons and one with a lost answer", async () => {
  const owner = await visitor(PHONE, `${site.origin}/challenge`);
  await owner.getByLabel("Your name").fill("<b>Zoé");
  await owner.getByLabel("Games at a time").fill("2");
  await button(owner, "Make the link").click();
  await sees(owner, "Games in progress: 0 of 2");
  const preview = await (await fetch(owner.url())).text();
  expect(preview).toContain('"og:title" content="&lt;b&gt;Zoé challenges you to Gounki"');
  const snippet = await owner.locator("details textarea").first().inputValue();
  const frame = `<iframe sandbox="allow-scripts" src="${site.origin}/embed#challenge=${owner.url().slice(-16)}"></iframe>`;
  const blog = await listen((_request, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${snippet}${frame}`);
  });
  async function reader() {
    const page = await visitor(PHONE, blog);
    // A sandbox that is not WordPress's opens no link.
    await link(page.frameLocator("iframe"), "Play me").click();
    await sees(page.frameLocator("iframe").locator("body"), owner.url());
    const [opened] = await Promise.all([page.context().waitForEvent("page"), link(page, "Play me").click()]);
    await sees(opened, "<b>Zoé challenges you");
    return opened;
  }

  const first = await reader();
  await first.getByLabel("Your name").fill("René");
  await link(first, "New to Gounki?").click();
  await link(first, "Back to the challenge").click();
  expect(await first.getByLabel("Your name").inputValue()).toBe("René");
  await button(first, "Accept the challenge").click();
  await first.waitForURL("**/g/*");

  const second = await reader();
  await second.route("**/accept", (route) => route.fetch().then(() => route.abort()), { times: 2 });
  await button(second, "Accept the challenge").click();
  await sees(second, "cannot be reached");
  await second.reload();
  await link(second, "Go to the game").click();
  await second.waitForURL("**/g/*");
  expect(second.url()).not.toBe(first.url());

  await owner.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(owner, "Games in progress: 2 of 2");
  const game = first.url();
  await first.goto(owner.url());
  await link(first, "Go to the game").click();
  await first.waitForURL(game);
  await button(owner, "Close this challenge").click();
  await sees(owner, "You closed it.");
  await first.goto(blog);
  await sees(first, "This challenge is closed.");
});

test("someone who finds nobody plays the computer, and their search goes on", async () => {
  const [first, second] = [await visitor(PHONE, site.origin), await visitor(PHONE, site.origin)];
  await newGame(first, "Anyone");
  await button(first, "Find an opponent").click();
  await button(first, "Play the computer meanwhile").click();
  await sees(first, "Computer, level 2");
  await newGame(second, "Anyone");
  await button(second, "Find an opponent").click();
  await second.waitForURL("**/g/*");
});

test("two people who look for an opponent together are led to one game, under the names just typed", async () => {
  const pages = [await visitor(PHONE, site.origin), await visitor(PHONE, site.origin)];
  for (const [index, page] of pages.entries()) {
    await newGame(page, "Anyone");
    await page.getByLabel("Your name").fill(`Seeker ${index}`);
  }
  await Promise.all(pages.map((page) => button(page, "Find an opponent").click()));
  await Promise.all([sees(pages[0], "Seeker 1"), sees(pages[1], "Seeker 0")]);
  await Promise.all(pages.map((page) => page.waitForURL("**/g/*")));
  expect([pages[0].url(), (await site.call("GET", "/api/challenges")).body.challenges]).toEqual([pages[1].url(), []]);
});
