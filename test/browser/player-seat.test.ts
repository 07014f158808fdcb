import { expect } from "vitest";
import { inbox } from "../support/local-mail.ts";
import { receiver } from "../support/site.ts";
import {
  button,
  deviceOf,
  enter,
  fromMenu,
  keepKey,
  keyIn,
  newGame,
  PHONE,
  playerOf,
  seatUrl,
  sees,
  site,
  test,
  visitor,
} from "./visitor.ts";

const gameUrl = ({ id }) => `${site.origin}/g/${id}`;
const once = () => ({ "idempotency-key": crypto.randomUUID() });
const linkIn = ({ text }, pattern = /http\S+/) => pattern.exec(text)[0];
const gamesOf = async (token) => (await site.call("GET", "/api/me/games", { token })).body.games;

async function ownedGame() {
  const table = await site.start();
  return { table, key: await playerOf("white", table) };
}

function identityRequests(page) {
  const paths = [];
  page.on(
    "request",
    (request) => /\/api\/(restore|me|players)/.test(request.url()) && paths.push(new URL(request.url()).pathname),
  );
  return paths;
}

test("a turn mail in a new browser makes a guest, who gets all their games with one tap and a mail", async () => {
  const [table, other, mailbox] = [await site.create(), await site.create(), inbox(site.origin)];
  const key = await playerOf("white", table, other);
  await site.call("PUT", "/api/me/email", { token: key, body: { address: mailbox.address } });
  const token = /confirm=(\w+)/.exec((await mailbox.next()).text)[1];
  await site.call("POST", "/api/mail/confirm", { body: { token } });
  await table.join();

  const page = await visitor(PHONE, linkIn(await mailbox.next(), /http\S+#seat=\S+/));
  await sees(page, "You are playing as Zoé, by a link");
  await enter(page, "b2-b3", { touch: true, confirm: true });
  await sees(page, "Waiting for René");
  await page.goto(`${site.origin}/me`);
  await button(page, "Get all my games here").waitFor();
  expect(await page.getByText("Vacation", { exact: true }).count()).toBe(0);
  await page.goto(site.origin);
  await button(page, "Get all my games here").tap();
  await sees(page, "A link is on its way");
  expect(await keyIn(page)).toBeUndefined();

  await page.goto(linkIn(await mailbox.next()));
  await button(page, "Open my games").tap();
  await page.waitForURL(`${site.origin}/`);
  await expect.poll(() => page.locator(".game-card").count()).toBe(2);
  expect([await keyIn(page), await button(page, "Get all my games here").count()]).toEqual([key, 0]);
});

test("a guest who starts a game is asked who they are, and may back out", async () => {
  const { table, key } = await ownedGame();
  const page = await visitor(PHONE, seatUrl(site.origin, table, "white"));
  await button(page, "Get all my games here").waitFor();
  await page.goto(site.origin);
  await newGame(page);
  await button(page, "Play a friend").tap();
  await button(page.getByRole("dialog", { name: "Are you Zoé?" }), "Yes, get all my games here").tap();
  await sees(page, "There is no address to which we can mail");
  await button(page, "Close").last().tap();
  expect([await keyIn(page), await page.getByRole("alert").count()]).toEqual([undefined, 0]);

  await button(page, "Play a friend").tap();
  await button(page, "No, I am someone new").tap();
  await page.waitForURL(/\/g\//);
  expect([(await gamesOf(await keyIn(page))).length, (await gamesOf(key)).length]).toEqual([1, 1]);
  await page.goto(site.origin);
  await sees(page.locator("details"), "Your turn");
});

test("someone who has played before opens their link from an invite, and joins as themselves", async () => {
  const [{ key }, table] = [await ownedGame(), await site.create()];
  const page = await visitor(PHONE, `${gameUrl(table)}#invite=${table.invite}`);
  await button(page, "Played before?").tap();
  await page.getByLabel("Paste your link").fill(`${site.origin}/me#key=${key}`);
  await button(page, "Open").tap();
  await button(page, "It is mine: use it here").tap();
  await button(page, "Join the game").tap();
  await sees(page, "Waiting for Zoé");
  expect(await gamesOf(key)).toHaveLength(2);
});

test("loading a link makes no player, as a scanner does; a tap adds the seat to one's games", async () => {
  const table = await site.start();
  const page = await visitor();
  const asked = identityRequests(page);
  for (const url of [seatUrl(site.origin, table, "white"), site.origin, `${site.origin}/me`, gameUrl(table)])
    await page.goto(url, { waitUntil: "networkidle" });
  expect([asked.filter((path) => path !== "/api/restore"), (await table.seat("white")).hasPlayer]).toEqual([[], false]);

  await button(page, "Add to my games").click();
  await button(page, "Tell me when it is my turn").waitFor();
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await sees(page, "Your turn");
});

test("a spectator's browser looks for a key only once", async () => {
  const [table, page] = [await site.start(), await visitor()];
  const asked = identityRequests(page);
  await page.goto(gameUrl(table));
  await page.waitForFunction(() => localStorage.getItem("gounki.player"));
  await page.reload({ waitUntil: "networkidle" });
  await sees(page, "White to move");
  expect(asked).toEqual(["/api/restore"]);
});

test("a new key puts an open tab out and says so, until its browser has that key", async () => {
  const { table, key } = await ownedGame();
  const page = await deviceOf(key, {}, `/g/${table.id}`);
  await sees(page, "Your turn");
  const replaced = await site.call("POST", "/api/me/key", { token: key, headers: once() });
  await sees(page, "no longer works on this device");

  const otherTab = await page.context().newPage();
  await otherTab.goto(site.origin);
  await sees(otherTab, "link no longer works");
  await keepKey(otherTab, replaced.body.key);
  await sees(page, "Your turn");
  await enter(page, "b2-b3", { confirm: true });
  await expect.poll(async () => (await table.read()).ply).toBe(1);
});

test("when a seat's link is replaced on one phone, the other plays on, and a guest is told", async () => {
  const { table, key } = await ownedGame();
  const [one, other] = [await deviceOf(key, PHONE, `/g/${table.id}`), await deviceOf(key, PHONE)];
  await other.goto(seatUrl(site.origin, table, "white"));
  const guest = await visitor({}, seatUrl(site.origin, table, "white"));
  for (const page of [other, guest]) await sees(page, "Your turn");
  await fromMenu(one, "My private link");
  await button(one, "It has leaked: replace it").tap();
  await sees(guest, "it has been replaced. You are watching.");
  await enter(other, "b2-b3", { touch: true, confirm: true });
  await expect.poll(async () => (await table.read()).ply).toBe(1);
});

test("a leaked link is replaced with those of two rematches, and all three seats stay their player's", async () => {
  const { table, key } = await ownedGame();
  const leaked = [{ id: table.id, token: table.tokens.white }];
  let theirs = table.tokens.black;
  for (const _ of [1, 2]) {
    const { id, token: mine } = leaked.at(-1);
    const call = async (token, method, path, body?) =>
      (await site.call(method, `/api/games/${id}${path}`, { token, body })).body;
    await call(mine, "POST", "/resign");
    const { offer } = await call(mine, "POST", "/offers", { kind: "rematch" });
    await call(theirs, "POST", `/offers/${offer.id}/accept`);
    await expect.poll(async () => (await call(mine, "GET", "/seat")).rematch).not.toBeNull();
    leaked.push((await call(mine, "GET", "/seat")).rematch);
    theirs = (await call(theirs, "GET", "/seat")).rematch.token;
  }
  const page = await deviceOf(key, {}, `/g/${table.id}`);
  await fromMenu(page, "My private link");
  await button(page, "It has leaked: replace it").click();
  await sees(page, "This is your new link");
  await page.reload();
  await fromMenu(page, "My private link");
  await button(page, "Replace those too").click();
  await sees(page, "The rematches have new links too.");
  for (const { id, token } of leaked)
    expect((await site.call("GET", `/api/games/${id}/seat`, { token })).status).toBe(401);
  expect((await gamesOf(key)).map(({ lost }) => lost)).toEqual([false, false, false]);
});

test("a seat is renamed and silenced, and the prompt opens the player's notifications until there are some", async () => {
  const { table, key } = await ownedGame();
  const page = await deviceOf(key, {}, `/g/${table.id}`);
  await fromMenu(page, "Change my name");
  await page.getByLabel("Your name in this game").fill("Zoë <b>");
  await button(page, "Save").click();
  await sees(page, "Zoë <b> (you)");
  await button(page, "Tell me when it is my turn").click();
  await sees(page.getByRole("dialog"), "For all your games");

  await site.call("PUT", "/api/me/webhook", { token: key, body: { url: (await receiver()).url } });
  await page.goto(gameUrl(table));
  await fromMenu(page, "Notifications");
  await page.getByLabel("Mute this game").click();
  await expect.poll(async () => (await site.call("GET", "/api/me", { token: key })).body.muted).toEqual([table.id]);
  for (const device of [page, await deviceOf(key)]) {
    await device.goto(gameUrl(table), { waitUntil: "networkidle" });
    await sees(device, "Your turn");
    expect(await button(device, "Tell me when it is my turn").count()).toBe(0);
  }
});
