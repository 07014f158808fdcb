import { expect } from "vitest";
import { players } from "./players.ts";
import { button, fromMenu, PHONE, sees, site, test, visitor } from "./visitor.ts";

test("an opponent is muted and blocked from the game, and unblocked in Settings", async () => {
  const table = await site.create({}, await players(site.origin).newKey());
  const page = await visitor(PHONE, `${site.origin}/g/${table.id}#invite=${table.invite}`);
  await button(page, "Join the game").click();
  await table.as("white", "POST", "/messages", { text: "You will lose" });
  await sees(page, "You will lose");
  await fromMenu(page, "Mute, block or report");
  await page.getByLabel("Mute their messages").check();
  await page.getByText("You will lose").first().waitFor({ state: "detached" });
  await button(page, "Block from my challenges").click();
  await sees(page, "You can undo this in Settings");

  await page.goto(`${site.origin}/me`);
  expect(await page.getByRole("link", { name: "Zoé" }).getAttribute("href")).toBe(`/g/${table.id}`);
  await button(page, "Unblock").click();
  await button(page, "Unblock").waitFor({ state: "detached" });
});
