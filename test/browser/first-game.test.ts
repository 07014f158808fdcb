import { expect } from "vitest";
import { button, cell, enter, fromMenu, keyIn, newGame, PHONE, seatUrl, sees, site, test, visitor } from "./visitor.ts";

const THREAT = "7s/8/8/8/8/2(rrs)5/2S5/7S w";
const controlsIn = (scope) => scope.locator("a, button, summary, select, input").filter({ visible: true }).count();

test("a lone visitor gets a game, whose board teaches until they have learnt", async () => {
  const page = await visitor(PHONE, site.origin);
  await sees(page, "with no account");
  expect((await controlsIn(page.locator("main"))) - (await controlsIn(page.locator("main section")))).toBe(7);
  await newGame(page, "The computer");
  await button(page, "Play the computer").tap();
  await sees(page, "Computer, level 2");
  await sees(page, "Your turn");
  const [{ color }] = (await site.call("GET", "/api/me/games", { token: await keyIn(page) })).body.games;
  const [from, onto] = color === "white" ? ["b2", "c2"] : ["a7", "b7"];
  await cell(page, from).tap();
  await sees(page, "A square steps forward or sideways.");
  await cell(page, onto).tap();
  await page.locator(".toolbar .primary").tap();
  await sees(page, "A stack can also deploy");
  await page.locator(`.movable[data-cell=${onto}]`).tap();
  await sees(page, "Steps: 1 diagonally, or 1 straight.");

  await page.evaluate(() => localStorage.setItem("gounki.movesMade", "50"));
  await page.reload();
  await page.locator(`.movable[data-cell=${onto}]`).tap();
  await button(page, "Deploy").waitFor();
  expect(await page.locator(".why-not").textContent()).toBe("");
});

test("a threat is marked, its reach is shown, and the confirming button warns", async () => {
  const table = await site.start({ position: THREAT });
  const page = await visitor(PHONE, seatUrl(site.origin, table, "white"));
  await sees(page, "Black threatens to get out from c3.");
  expect(await cell(page, "c3").getAttribute("aria-label")).toContain("can get out in one move");
  await cell(page, "c3").tap();
  await sees(page, "c3 can get out in one move.");
  expect(await cell(page, "a1").getAttribute("aria-label")).toContain("within reach");
  await enter(page, "h1-h2", { touch: true });
  await button(page, "Play h1-h2 and let Black get out").waitFor();
  await button(page, "Cancel").tap();
  await enter(page, "c2xc3", { touch: true });
  await button(page, "Play c2xc3").waitFor();

  const unwarned = await site.start({ position: THREAT, rules: { warnings: false } });
  await page.goto(seatUrl(site.origin, unwarned, "white"));
  await enter(page, "h1-h2", { touch: true });
  await button(page, "Play h1-h2").waitFor();
  expect([await page.locator(".threat, .board .red").count()]).toEqual([0]);
});

test("the rules are one tap away, the menu is short, and resigning asks in our own dialog", async () => {
  const table = await site.start({ clock: { perMove: 86_400 }, odds: 2 });
  await table.play("b2-b3", "a7-a6");
  const page = await visitor(PHONE, seatUrl(site.origin, table, "white"));
  await sees(page, "Zoé plays without 2 pieces");
  await button(page, "Rules").tap();
  await sees(page, "A round steps diagonally forward.");
  await button(page, "Close").tap();

  await page.evaluate(() => Object.assign(globalThis, { hesitates: true }) && undefined);
  await fromMenu(page, "Resign");
  await button(page.getByRole("alertdialog"), "Go back").tap();
  expect([await controlsIn(page.getByRole("dialog")), (await table.read()).result]).toEqual([8, null]);
  await button(page, "Resign").tap();
  await button(page.getByRole("alertdialog"), "Resign").tap();
  await sees(page, "You lost");
});

test("every widget has the rules, even a diagram", async () => {
  const page = await visitor(PHONE, `${site.origin}/embed/record#position=${encodeURIComponent(THREAT)}`);
  await page.getByText("Rules", { exact: true }).tap();
  await sees(page, "Step past the far rank to win.");
});
