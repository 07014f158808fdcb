import { expect } from "vitest";
import { listen, serveSite } from "../support/site.ts";
import { button, PHONE, sees, test, visitor } from "./visitor.ts";

const site = await serveSite();

const link = (page, name) => page.getByRole("link", { name });

test("two readers take a challenge from a blog, one through the lessons and one with a lost answer", async () => {
  const owner = await visitor(PHONE, `${site.origin}/challenge`);
  await owner.getByLabel("Your name").fill("<b>Zoé");
  await owner.getByLabel("Games at a time").fill("2");
  await button(owner, "Post a challenge").click();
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
  await button(second, "Accept the challenge").click();
  await second.waitForURL("**/g/*");
  expect(second.url()).not.toBe(first.url());

  await owner.reload();
  await sees(owner, "Games in progress: 2 of 2");
  await button(owner, "Close this challenge").click();
  await sees(owner, "You closed it.");
  await first.goto(blog);
  await sees(first, "This challenge is closed.");
});

test("the first to look for an opponent posts a challenge, and the second takes it", async () => {
  const first = await visitor(PHONE, site.origin);
  await sees(first, "Nobody else is waiting");
  await button(first, "Find an opponent").click();
  await sees(first, "Turn on a notification");
  await expect.poll(async () => (await site.call("GET", "/api/challenges")).body.challenges).toHaveLength(1);

  const second = await visitor(PHONE, site.origin);
  await link(second, "Anonymous").waitFor();
  await button(second, "Find an opponent").click();
  await second.waitForURL("**/g/*");
});
