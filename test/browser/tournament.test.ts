import { expect } from "vitest";
import { listen } from "../support/site.ts";
import { players } from "./players.ts";
import { button, enter, fromMenu, PHONE, sees, site, test, visitor } from "./visitor.ts";

const link = (scope, name) => scope.getByRole("link", { name });

test("a tournament goes from its form to its final table, which a blog shows too", async () => {
  const { call } = players(site.origin);
  const organiser = await visitor({}, site.origin);
  await link(organiser, "Run a tournament").click();
  await organiser.getByLabel("Its name").fill("<i>Class 4");
  await button(organiser, "Create the tournament").click();
  await sees(organiser, "It needs 3 more entrants.");
  const url = organiser.url();
  const path = `/tournaments/${url.slice(-16)}`;

  const ann = await visitor(PHONE, url);
  await ann.getByLabel("Your name").fill("Ann");
  await link(ann, "New to Gounki?").click();
  await link(ann, "Back to the tournament").click();
  await button(ann, "Enter the tournament").dblclick();
  await sees(ann, "You are entered as Ann.");
  const others = [];
  for (const name of ["Bo", "Cy", "Troll"]) {
    const { key } = await call("POST", "/players", undefined, { name });
    others.push({ key, ...(await call("POST", `${path}/entrants`, key, {})).entrant });
  }
  await organiser.reload();
  await button(organiser.getByRole("listitem").filter({ hasText: "Troll" }), "Remove").click();
  await sees(organiser, "1 group, 6 games");
  await button(organiser, "Start").click();
  await sees(organiser, "In progress");

  await ann.reload();
  await link(ann, "Your move in 2 games").waitFor();
  expect(await ann.locator(".standings .place").allTextContents()).toEqual(["–", "–", "–"]);
  await ann.getByText("All the games").click();
  await link(ann, "Ann is playing Bo, as White").click();
  await link(ann, "<i>Class 4").waitFor();
  await sees(ann, "Your turn");
  await fromMenu(ann, "Resign");
  await link(ann, "Tournament table").click();
  await ann.getByText("All the games").click();
  await link(ann, "Ann lost to Bo, as White").waitFor();
  expect(await ann.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await call("DELETE", `${path}/entrants/${others[1].id}`, others[1].key);
  await button(ann, "Leave").click();
  await sees(ann, "Finished");
  const rows = (scope) => scope.locator(".standings :is(bdi, .points)").allTextContents();
  // Bo never moved, and so scores nothing.
  expect((await rows(ann)).sort()).toEqual(["0", "0", "0", "Ann", "Bo", "Cy"]);

  await organiser.reload();
  const snippet = await organiser
    .locator("details", { hasText: "Put it in a blog" })
    .locator("textarea")
    .first()
    .inputValue();
  await button(organiser, "Open the next edition").click();
  await sees(organiser, "<i>Class 4, edition 2");
  const frame = `<iframe sandbox="allow-scripts" src="${site.origin}/embed#tournament=${url.slice(-16)}"></iframe>`;
  const blog = await listen((_request, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${snippet}${frame}`);
  });
  await ann.goto(blog);
  for (const scope of [ann, ann.frameLocator("iframe")]) {
    await sees(scope, "Open for entries");
    expect(await rows(scope)).toContain("Bo");
  }
});

test("a live event takes each player to their games and back, with a latecomer who joins by the code", async () => {
  const teacher = await visitor({}, `${site.origin}/tournament`);
  await teacher.getByRole("radio", { name: "A live event" }).check();
  await teacher.getByLabel("Its name").fill("Lesson");
  await teacher.getByLabel("Let opponents chat").uncheck();
  await teacher.getByText("More choices").click();
  await teacher.getByLabel("Places").fill("1");
  await teacher.getByText("More choices").click();
  await button(teacher, "Create the tournament").click();
  await teacher.getByLabel("Places").fill("30");
  await button(teacher, "Create the tournament").click();
  const code = await teacher.locator(".join-code").innerText();
  const [wall] = await Promise.all([teacher.context().waitForEvent("page"), link(teacher, "For a projector").click()]);

  async function pupil(name) {
    const page = await visitor(PHONE, `${site.origin}/join`);
    await page.getByRole("textbox").fill(code.toLowerCase());
    await button(page, "Go to the tournament").tap();
    await page.getByLabel("Your name").fill(name);
    await button(page, "Enter the tournament").tap();
    return page;
  }
  const [first, second] = [await pupil("Léa"), await pupil("léa")];
  await second.getByLabel("so you are léa (2)").fill("Sam");
  await button(second, "Change my name").tap();
  await sees(wall, "Léa · Sam");
  await button(teacher, "Start").click();
  await Promise.all([first, second].map((page) => page.waitForURL("**/g/*")));
  await wall.locator("figure svg").waitFor();
  const { turn, players: sides, rules } = await (await fetch(first.url().replace("/g/", "/api/games/"))).json();
  expect([turn, rules.chat]).toEqual(["white", false]);
  const [white, black] = sides.white.name === "Léa" ? [first, second] : [second, first];
  await enter(white, "b2-b3");
  await enter(black, "a7-a6");

  const late = await pupil("Max");
  await sees(late, "Looking for your next opponent");
  const old = first.url();
  await fromMenu(second, "Resign");
  await late.waitForURL("**/g/*");
  await expect
    .poll(() => [first, second].map((page) => page.url()).sort(), { timeout: 15_000 })
    .toEqual([late.url(), teacher.url()]);
  expect(late.url()).not.toBe(old);
  expect(await wall.locator(".standings :is(bdi, .points)").allTextContents()).toEqual([
    "Léa",
    "1",
    "Max",
    "0",
    "Sam",
    "0",
  ]);
});
