import { expect } from "vitest";
import { receiver } from "../support/site.ts";
import { players } from "./players.ts";
import { button, enter, fromMenu, seatUrl, sees, site, test, visitor } from "./visitor.ts";

const { call, newKey, takeIn } = players(site.origin);
const gameUrl = ({ id }) => `${site.origin}/g/${id}`;
const keepKey = (page, key) =>
  page.evaluate((key) => localStorage.setItem("gounki.player", JSON.stringify({ key, cookieAt: Date.now() })), key);

async function deviceOf(key) {
  const page = await visitor({}, `${site.origin}/rules`);
  await keepKey(page, key);
  return page;
}

async function ownedGame() {
  const [table, key] = [await site.start(), await newKey()];
  await takeIn(key, { id: table.id, token: table.tokens.white });
  return { table, key };
}

function apiRequests(page) {
  const paths = [];
  page.on(
    "request",
    (request) => /\/api\/(restore|me|players)/.test(request.url()) && paths.push(new URL(request.url()).pathname),
  );
  return paths;
}

test("a seat opened by its link is taken in, and found again after storage is erased; a spectator asks once", async () => {
  const table = await site.start();
  const page = await visitor({}, seatUrl(site.origin, table, "white"));
  await page.waitForFunction((id) => localStorage.getItem(`gounki.seat.${id}.white`)?.includes("offered"), table.id);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await sees(page, "Your turn");

  const spectator = await visitor();
  const asked = apiRequests(spectator);
  await spectator.goto(gameUrl(table));
  await spectator.waitForFunction(() => localStorage.getItem("gounki.player"));
  await spectator.reload();
  await sees(spectator, "White to move");
  await spectator.waitForLoadState("networkidle");
  expect(asked).toEqual(["/api/restore"]);
});

test("a new key puts an open tab out, until its browser has that key; a lost seat says so", async () => {
  const { table, key } = await ownedGame();
  const page = await deviceOf(key);
  const asked = apiRequests(page);
  await page.goto(gameUrl(table));
  await sees(page, "Your turn");
  expect(asked).toEqual(["/api/me/games"]);
  const replaced = await call("POST", "/me/key", key);
  await sees(page, "no longer works on this device");

  const otherTab = await page.context().newPage();
  await otherTab.goto(`${site.origin}/rules`);
  await keepKey(otherTab, replaced.key);
  await sees(page, "Your turn");
  await enter(page, "b2-b3", { confirm: true });
  await expect.poll(async () => (await table.read()).ply).toBe(1);

  const [{ seat }] = (await call("GET", "/me/games", replaced.key)).games;
  await call("POST", `/games/${table.id}/seat/token`, seat.token);
  await sees(page, "This seat is no longer yours");
});

test("a leaked link is replaced with those of two rematches, and all three seats leave the thief", async () => {
  const { table, key: thief } = await ownedGame();
  let [id, mine, theirs] = [table.id, table.tokens.white, table.tokens.black];
  for (const _ of [1, 2]) {
    const seatOf = (token) => call("GET", `/games/${id}/seat`, token);
    await call("POST", `/games/${id}/resign`, mine);
    const { offer } = await call("POST", `/games/${id}/offers`, mine, { kind: "rematch" });
    await call("POST", `/games/${id}/offers/${offer.id}/accept`, theirs);
    await expect.poll(async () => (await seatOf(mine)).rematch).not.toBeNull();
    const [next, other] = [(await seatOf(mine)).rematch, (await seatOf(theirs)).rematch];
    [id, mine, theirs] = [next.id, next.token, other.token];
  }
  const key = await newKey();
  const page = await deviceOf(key);
  await page.goto(seatUrl(site.origin, table, "white"));
  await fromMenu(page, "My private link");
  await button(page, "It has leaked: replace it").click();
  await sees(page, "This is your new link");
  await page.reload();
  await fromMenu(page, "My private link");
  await button(page, "Replace those too").click();
  await sees(page, "The rematches have new links too.");
  const lost = async (key) => (await call("GET", "/me/games", key)).games.map((game) => game.lost);
  await expect.poll(() => lost(key)).toEqual([false, false, false]);
  expect(await lost(thief)).toEqual([true, true, true]);
});

test("a seat is renamed and muted, and the prompt opens the player's notifications until there are some", async () => {
  const { table, key } = await ownedGame();
  const page = await deviceOf(key);
  await page.goto(gameUrl(table));
  await fromMenu(page, "Change my name");
  await page.getByLabel("Your name in this game").fill("Zoë <b>");
  await button(page, "Save").click();
  await sees(page, "Zoë <b> (you)");
  await button(page, "Tell me when it is my turn").click();
  await sees(page.getByRole("dialog"), "For all your games");

  await call("PUT", "/me/webhook", key, { url: (await receiver()).url });
  await page.goto(gameUrl(table));
  await fromMenu(page, "Notifications");
  await page.getByLabel("Mute this game").click();
  await expect.poll(async () => (await call("GET", "/me", key)).muted).toEqual([table.id]);
  const asked = apiRequests(page);
  await page.reload({ waitUntil: "networkidle" });
  await sees(page, "Your turn");
  expect([await button(page, "Tell me when it is my turn").count(), asked]).toEqual([0, []]);
});
