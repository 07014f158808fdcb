import { expect } from "vitest";
import { button, enter, PHONE, seatUrl, sees, site, test, visitor } from "./visitor.ts";

async function explore(table, color) {
  const page = await visitor(PHONE, seatUrl(site.origin, table, color));
  await button(page, "Explore").tap();
  await sees(page, "Exploring");
  return page;
}

async function tryLine(page, line) {
  const present = button(page, "The game’s position");
  if (await present.isEnabled()) await present.tap();
  for (const move of line.split(" ")) await enter(page, move, { touch: true });
}

const cancel = (page, line) => button(page, `Cancel the conditional line ${line}`);

test("branching conditional lines are entered on the board, cancelled on a slow network, and played at once", async () => {
  const table = await site.start();
  const page = await explore(table, "black");
  for (const line of ["b2-b3 a7-a6", "f2-f3 a7-a6", "d2-d3 c7-c6"]) {
    await tryLine(page, line);
    await button(page, "Make conditional").tap();
    await cancel(page, line).waitFor();
  }
  await tryLine(page, "d2-d3 a7-a6");
  await button(page, "Make conditional").tap();
  await expect
    .poll(async () => (await page.getByText("Two lines give different").boundingBox()).y)
    .toBeLessThan(PHONE.viewport.height - 40);

  const held = [];
  await page.route("**/conditionals", (route) => void held.push(route));
  for (const line of ["b2-b3 a7-a6", "f2-f3 a7-a6"]) await cancel(page, line).tap();
  await expect.poll(() => held.length).toBe(2);
  for (const route of held) await route.continue();
  await expect.poll(async () => (await table.seat("black")).conditionals).toEqual([["d2-d3", "c7-c6"]]);

  expect((await table.play("d2-d3")).moves).toEqual(["d2-d3", "c7-c6"]);
  await sees(page, "The game is no longer here");
  await page.getByRole("list", { name: "Your lines" }).waitFor({ state: "detached" });
});

test("lines are saved on leaving, outlive the opponent's move and a deletion undone, and lead to a move", async () => {
  const table = await site.start();
  const phone = await explore(table, "black");
  for (const line of ["d2-d3", "b2-b3 a7-a6 b3-b4"]) await tryLine(phone, line);
  await phone.goto("about:blank");
  await expect.poll(async () => (await table.as("black", "GET", "/explored")).body.lines.length).toBe(2);

  const page = await explore(table, "black");
  await button(page, "2. b3-b4").tap();
  await table.play("b2-b3");
  await sees(page, "In the game: b2-b3 · Your turn");
  await button(page, "Delete from b3-b4").tap();
  await button(page, "Undo").tap();
  await expect.poll(() => page.locator(".lines button").allTextContents()).toEqual(["1... a7-a6", "2. b3-b4"]);
  await button(page, "Play this move").tap();
  await page.locator(".toolbar .primary").tap();
  await expect.poll(async () => (await table.read()).moves).toEqual(["b2-b3", "a7-a6"]);
});
