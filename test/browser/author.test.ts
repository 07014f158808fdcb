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
