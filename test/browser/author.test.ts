import { expect } from "vitest";
import { button, cell, enter, PHONE, sees, site, test, visitor } from "./visitor.ts";

test("a game is annotated by touch, keyboard and mouse, reloaded, and made a puzzle", async () => {
  const page = await visitor(PHONE, `${site.origin}/analysis`);
  await enter(page, "b2-b3", { touch: true });
  await button(page, "Good move").tap();
  await button(page, "Draw arrows and mark cells").tap();
  await cell(page, "a7").tap();
  await cell(page, "a6").tap();
  await button(page, "Red").tap();
  await cell(page, "d4").press("Enter");
  await cell(page, "d4").press("Enter");
  await cell(page, "e5").hover();
  await page.mouse.down({ button: "right" });
  await cell(page, "f6").hover();
  await page.mouse.up({ button: "right" });
  await button(page, "Players and event").tap();
  await page.getByLabel("White player").fill("Ada");
  await page.keyboard.press("Enter");
  await page.getByLabel("Comment on this move").pressSequentially("A quiet start");
  await page.reload();
  await sees(page, "A quiet start");
  const record = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("record");
  expect(record).toContain('[White "Ada"]');
  expect(record).toMatch(/b2-b3(!| \$1) \{A quiet start \[%csl Rd4\] \[%cal Ga7a6,Re5f6\]\}/);

  await button(page, "First position").tap();
  await button(page, "Make a puzzle from here").tap();
  await enter(page.getByRole("dialog"), "b2-b3", { touch: true });
  await sees(page.getByRole("dialog"), "Solved");
});

test("notes on a game in progress open with no server, and learn the result when there is one", async () => {
  const table = await site.start();
  await table.play("b2-b3");
  const page = await visitor({}, `${site.origin}/analysis#game=${table.id}`);
  await page.getByLabel("Comment on this move").fill("One\n\nTwo\u00a0!");
  await page.waitForURL(/Two/);
  await page.route("**/api/**", (route) => route.abort());
  await page.reload();
  expect(await page.getByLabel("Comment on this move").inputValue()).toBe("One\n\nTwo\u00a0!");
  await table.play("a7-a6");
  await table.as("black", "POST", "/resign");
  await page.unrouteAll();
  await page.reload();
  await sees(page, "White wins by resignation");
  await button(page, "1... a7-a6").waitFor();
});

test("Open takes a puzzle's link, and the good games of a file with a bad one", async () => {
  const page = await visitor({}, `${site.origin}/analysis`);
  async function open(text) {
    await button(page, "Open a record").click();
    await page.getByLabel("Paste a record").fill(text);
    await button(page, "Read").click();
  }
  await open(`${site.origin}/puzzles#n=1`);
  await button(page, "1... e3-d2+").waitFor();
  await open(`${site.origin}/embed#record=1.+b7-b8&mode=puzzle&position=7s/1S6/8/8/8/8/8/8+w`);
  await button(page, "1. b7-b8").waitFor();
  await open("1. b2-b3 (1. d2-d3) *\n1. b2-b5 *\n1. f2-f3 *");
  await sees(page, "Game 2 of the file was left out: line 2, b2-b5");
  await button(page.getByRole("dialog", { name: "2 games in this file" }), /^1\. White vs Black/).click();
  await button(page, "1. b2-b3").click();
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => page.locator(".moves [aria-current]").textContent()).toBe("1. d2-d3");
});
