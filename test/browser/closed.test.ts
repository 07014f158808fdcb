import { expect } from "vitest";
import { OPERATOR_TOKEN } from "../support/operator.ts";
import { serveSite } from "../support/site.ts";
import { site as bare, button, keepKey, keyIn, sees, test, visitor } from "./visitor.ts";

const site = await serveSite({ OPERATOR_TOKEN, CONTACT: "help@example.org" });

test("a page offers Report only where the site has a contact", async () => {
  for (const [{ origin, start }, count] of [
    [site, 1],
    [bare, 0],
  ]) {
    const table = await start();
    const page = await visitor({}, `${origin}/g/${table.id}#seat=${table.tokens.white}`);
    await Promise.all([page.waitForResponse(/contact/), page.getByText("More", { exact: true }).click()]);
    await button(page, "Settings for this game").click();
    await button(page, "Change my name").waitFor();
    await expect.poll(() => button(page, "Report something").count()).toBe(count);
    await page.goto(`${origin}/privacy`, { waitUntil: "networkidle" });
    expect(await page.getByText("Report something").count()).toBe(count);
  }
});

test("during a restore the pages say why, keep their key, and come back by themselves", async () => {
  const restore = (method, body?) => site.call(method, "/api/backup/restore", { token: OPERATOR_TOKEN, body });
  const { key } = (await site.call("POST", "/api/players", { body: {} })).body;
  const table = await site.create({}, key);
  await table.join();
  const page = await visitor({}, `${site.origin}/rules`);
  await keepKey(page, key);
  await page.goto(`${site.origin}/g/${table.id}`);
  await sees(page, "Your turn");
  while (!(await restore("PUT", { backup: "file", format: 3 })).body.isDone);
  await sees(page, "being restored from a backup");
  const other = await page.context().newPage();
  for (const path of ["/", "/me", `/g/${table.id}`]) {
    await other.goto(site.origin + path);
    await sees(other, "being restored from a backup");
  }
  expect(await keyIn(other)).toBe(key);
  while (!(await restore("DELETE")).body.isDone);
  await sees(other, "Your turn");
});
