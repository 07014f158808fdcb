import { expect } from "vitest";
import { listen } from "../support/site.ts";
import { players } from "./players.ts";
import { button, fromMenu, PHONE, sees, site, test, visitor } from "./visitor.ts";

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
  await link(ann, "Ann is playing Bo, as White").click();
  await sees(ann, "Your turn");
  await fromMenu(ann, "Resign");
  await link(ann, "Tournament table").click();
  await link(ann, "Ann lost to Bo, as White").waitFor();
  expect(await ann.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await call("DELETE", `${path}/entrants/${others[1].id}`, others[1].key);
  await button(ann, "Leave").click();
  await sees(ann, "Finished");
  const rows = (scope) => scope.locator("tbody :is(.who, .points)").allTextContents();
  expect(await rows(ann)).toEqual(["Bo", "4", "Ann (left)", "2", "Cy (left)", "0"]);

  await organiser.reload();
  const snippet = await organiser.locator("details textarea").first().inputValue();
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
