import { expect } from "vitest";
import { button, deviceOf, enter, PHONE, playerOf, sees, site, test, visitor } from "./visitor.ts";

const startGames = (...clocks) =>
  Promise.all(clocks.map((days) => site.start({ name: `Days ${days}`, clock: days && { perMove: days * 86_400 } })));
const opponents = (page, group = "") => page.locator(`.game-cards${group} .name`).allTextContents();
const loaded = (page) => page.locator(".freshness:empty").waitFor({ state: "attached" });

async function holding(tables) {
  const page = await deviceOf(await playerOf("black", ...tables), PHONE, "/");
  await loaded(page);
  return page;
}

test("my games come by deadline and lead on to each other, at three requests of the Worker for a visit and a move", async () => {
  const [theirs, later, sooner] = await startGames(null, 7, 1);
  await Promise.all([later.play("b2-b3"), sooner.play("b2-b3")]);
  const page = await holding([theirs, later, sooner]);
  const requests = [];
  page.on("request", (request) => request.url().includes("/api/") && requests.push(new URL(request.url()).pathname));
  page.on("websocket", () => requests.push("socket"));
  await page.reload();
  await loaded(page);
  expect(await opponents(page)).toEqual(["Days 1", "Days 7", "Days null"]);
  await expect.poll(() => page.title()).toBe("(2) My games · Gounki");

  await page.getByText("Days 1").tap();
  await enter(page, "a7-a6", { touch: true });
  const play = await page.locator(".toolbar .primary").boundingBox();
  await page.locator(".toolbar .primary").tap();
  const next = page.getByRole("link", { name: "Next game (1)" });
  expect((await next.boundingBox()).y).toBeCloseTo(play.y, -1);
  expect(requests).toEqual(["/api/me/games", "socket", `/api/games/${sooner.id}/moves`]);
  await next.tap();
  await page.waitForURL(`**/g/${later.id}`);

  await page.route("**/api/me/games?*", (route) => route.abort());
  await page.goto(site.origin);
  await sees(page, "Last known list");
  expect(await opponents(page, ".waiting")).toEqual(["Days 7"]);
  await page.unrouteAll();
  await theirs.play("b2-b3");
  await expect
    .poll(async () => {
      await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
      return opponents(page, ".waiting");
    })
    .toEqual(["Days 7", "Days null"]);
});

test("Next game counts what waits now, and a skipped game comes last", async () => {
  const tables = await startGames(1, 3, 7, 14);
  const [first, second, third, fourth] = tables;
  await Promise.all([first.play("b2-b3"), second.play("b2-b3")]);
  const page = await holding(tables);
  await page.getByText("Days 1", { exact: true }).tap();
  await page.getByRole("link", { name: "Skip to the next game" }).tap();
  await page.waitForURL(`**/g/${second.id}`);
  await Promise.all([third.play("b2-b3"), fourth.play("b2-b3")]);
  await enter(page, "a7-a6", { touch: true, confirm: true });
  await page.getByRole("link", { name: "Next game (3)" }).tap();
  await page.waitForURL(`**/g/${third.id}`);
});

test("a released file of seats and a pasted link still open", async () => {
  const [inFile, linked] = await startGames(1, 3);
  const page = await visitor(PHONE, `${site.origin}/me`);
  const loadFile = (content) =>
    page
      .getByLabel("Load games from a file")
      .setInputFiles({ name: "x.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(content)) });
  await loadFile([]);
  await sees(page, "This is not a file of saved Gounki games");
  await loadFile({ format: "gounki-seats-1", seats: [{ id: inFile.id, color: "black", token: inFile.tokens.black }] });
  await sees(page, "Games added: 1");
  await page.goto(site.origin);
  await expect.poll(() => opponents(page)).toEqual(["Days 1"]);

  await page.goto(`${site.origin}/me`);
  await page.getByLabel("Paste your link").fill(`${site.origin}/g/${linked.id}#seat=${linked.tokens.white}`);
  await button(page, "Open").click();
  await sees(page, "Your turn");
});
