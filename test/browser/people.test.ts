import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { players } from "./players.ts";
import { button, fromMenu, newGame, PHONE, sees, site, test, visitor } from "./visitor.ts";

const link = (page, name) => page.getByRole("link", { name });

test("two friends give their names, finish a game, and play again with no link to send", async () => {
  const zoe = await visitor(PHONE, site.origin);
  await newGame(zoe);
  await button(zoe, "Play a friend").click();
  await zoe.getByLabel("Your name, for your opponent").fill("Zoé");
  // Going straight to the link saves the name too.
  await button(zoe, "Copy").click();
  await sees(zoe, "Zoé");
  const sam = await visitor(PHONE, await zoe.getByLabel("Invite link").inputValue());
  await sees(sam, "Zoé invites you");
  await sam.getByLabel("Your name").fill("Sam");
  await button(sam, "Join the game").click();
  await fromMenu(sam, "Resign");
  await sees(zoe, "You against Sam: 1 win, 0 losses");
  await sees(sam, "You against Zoé: 0 wins, 1 loss");
  await sees(sam, /^Ended on /);

  await button(zoe, "Play again").click();
  await zoe.locator(".terms summary").click();
  await zoe.getByLabel("Clock").selectOption({ label: "1 day a move" });
  await button(zoe, "Invite Sam").click();
  await sees(zoe, "Waiting for an answer");
  expect(await button(zoe, /rematch/i).count()).toBe(0);
  await sam.reload();
  await button(sam, "Accept").waitFor();
  await sam.goto(site.origin);
  await button(sam, "Decline").click();
  await button(sam, "Decline").waitFor({ state: "detached" });
  await zoe.goto(site.origin);
  await sees(zoe, "Your invitation was declined");

  await link(zoe, "History").first().click();
  const [file] = await Promise.all([zoe.waitForEvent("download"), button(zoe, "Download all my games").click()]);
  expect(readFileSync(await file.path(), "utf8")).toContain('"Sam"]');
  await link(zoe, /Sam 1 win/).click();
  await link(zoe, /Sam Won/).waitFor();
  await sees(zoe, "Mute or block");
  await button(zoe, "Play again").click();
  await button(zoe, "Invite Sam").click();
  await sees(zoe, "Invitation sent");
  await sam.reload();
  await button(sam, "Accept").click();
  await sees(sam, "You against Zoé");

  await zoe.goto(`${site.origin}/analysis`);
  await button(zoe, "Open a record").click();
  await zoe.locator("input[type=file]").setInputFiles(await file.path());
  await expect.poll(() => zoe.url()).toContain("Sam");
});

test("a blocked person's words and new name never show, and the panel and Settings say how things stand", async () => {
  const table = await site.create({}, await players(site.origin).newKey());
  const page = await visitor(PHONE, `${site.origin}/g/${table.id}#invite=${table.invite}`);
  await button(page, "Join the game").click();
  await table.as("white", "POST", "/messages", { text: "You will lose" });
  await sees(page, "You will lose");
  await fromMenu(page, "Mute or block");
  await page.getByLabel("Block this person").check();
  await page.getByText("You will lose").first().waitFor({ state: "detached" });

  await table.as("white", "PUT", "/seat/name", { name: "Insult" });
  await table.as("white", "POST", "/offers", { kind: "draw" });
  await page.addInitScript(() => {
    const note = () => document.body?.textContent.includes("Insult") && sessionStorage.setItem("seen", "yes");
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await page.reload();
  await sees(page, "Zoé offers a draw");
  await fromMenu(page, "Mute or block");
  expect([
    await page.getByLabel("Mute this person").isChecked(),
    await page.getByLabel("Block this person").isChecked(),
  ]).toEqual([true, true]);
  await page.goto(site.origin);
  await sees(page, "Zoé offers a draw");

  await page.goto(`${site.origin}/me`);
  await page.locator(".setting summary", { hasText: "Blocked" }).click();
  expect(await link(page, "Zoé").getAttribute("href")).toBe(`/g/${table.id}`);
  await button(page, "Unblock").click();
  await button(page, "Unblock").waitFor({ state: "detached" });
  expect(await page.evaluate(() => sessionStorage.getItem("seen"))).toBeNull();
});

test("a long name leaves (bot) in sight", async () => {
  const { call } = players(site.origin);
  const { key } = await call("POST", "/players", undefined, { name: "W".repeat(40) });
  const { challenge } = await call("POST", "/challenges", key, { clock: { perMove: 86_400 }, bot: true });
  const page = await visitor(PHONE, challenge.url);
  await button(page, "Accept the challenge").click();
  await page.waitForURL("**/g/*");
  async function isInSight(within) {
    const [mark, box] = [
      await page.locator(within).getByText("(bot)", { exact: true }).boundingBox(),
      await page.locator(within).boundingBox(),
    ];
    return mark.x + mark.width <= box.x + box.width && box.x + box.width <= PHONE.viewport.width;
  }
  expect(await isInSight(".player:has-text('(bot)')")).toBe(true);
  await page.goto(site.origin);
  expect(await isInSight(".game-card")).toBe(true);
});
