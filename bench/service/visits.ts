// What a real browser costs. Each visit is a new tab, and a day passes after it.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, type BrowserContext, chromium, type Locator, type Page } from "playwright-core";
import { fail } from "../../scripts/run.ts";
import type { MyGames } from "../../src/api/index.ts";
import { DAY, PRIVATE_LIFE } from "../../src/game/limits.ts";
import type { Server } from "../../src/local/server.ts";
import { CHROMIUM, LAUNCH } from "../../test/browser/chromium.ts";
import { call, newPlayers, openTable } from "./load.ts";
import { divided, freeMoves, readMeter, startReceiver, subscribeToPush, sum } from "./metering.ts";
import type { Reading } from "./usage.ts";

/** How long a tab stays open once its work is done, so that a late request is counted too. */
const LINGER = 500;

/** The first moves, which stand for all but the last. Those between are made through the API, and not counted. */
const SAMPLED = 4;

const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const linkToGame = (page: Page, id = ""): Locator => page.locator(`a[href*="/g/${id}"]`).first();

async function playMove(page: Page, move: string): Promise<void> {
  const [from, ...steps] = move.match(/[a-h][1-8]|OUT/g)!;
  await page.locator(`.movable[data-cell="${from}"]`).click();
  if (move.includes("*")) await button(page, "Deploy").click();
  for (const step of steps) await page.locator(`[data-cell="${step}"]`).click();
  const answered = page.waitForResponse(/\/moves\b/);
  await page.locator(".toolbar .primary").click();
  assert.ok((await answered).ok(), `${move} was refused`);
}

async function deviceOf(browser: Browser, origin: string, key: string): Promise<BrowserContext> {
  const localStorage = [{ name: "gounki.player", value: JSON.stringify({ key, cookieAt: Date.now() }) }];
  const storageState = { cookies: [], origins: [{ origin, localStorage }] };
  return browser.newContext({ locale: "en-GB", reducedMotion: "reduce", storageState });
}

/**
 * Two players with push, who hold `held` games each, begin one of them and play `moves` in it. Each move is a visit
 * to the home page and then to the game. A game's opening, its ending and its erasure are shared among its moves.
 */
export async function costOfVisits(server: Server, moves: string[], held: number): Promise<object> {
  const { origin } = server;
  const browser = await chromium.launch(CHROMIUM ? LAUNCH : fail("Put Chromium on PATH, or name it in CHROMIUM."));
  const receiver = await startReceiver();
  try {
    const keys = await newPlayers(origin);
    for (const key of keys) await subscribeToPush(server, key, receiver);
    for (let game = 1; game < held; game++) await openTable(origin, game % 2 ? keys : keys.toReversed(), false);
    const devices = await Promise.all(keys.map((key) => deviceOf(browser, origin, key)));
    // The other games send their one nudge now, and not into the count.
    let { now } = await readMeter(server, 20 * DAY);

    async function visit(
      device: BrowserContext,
      url: string,
      work: (page: Page) => Promise<unknown>,
      skip = DAY,
    ): Promise<Reading> {
      const page = await device.newPage();
      await page.addInitScript(`Date.now = ((real) => () => real() + ${now - Date.now()})(Date.now)`);
      await page.goto(url);
      await work(page);
      await sleep(LINGER);
      await page.close();
      const reading = await readMeter(server, skip);
      now = reading.now;
      return reading;
    }

    const homePage = await visit(devices[0]!, origin, (page) => linkToGame(page).waitFor(), 0);
    let invite = "";
    const creating = await visit(devices[0]!, origin, async (page) => {
      await button(page, "New game").click();
      await button(page, "Play a friend").click();
      invite = await page.getByLabel("Invite link").inputValue();
    });
    const id = new URL(invite).pathname.split("/").at(-1)!;
    const joining = await visit(devices[1]!, invite, async (page) => {
      await button(page, "Join the game").click();
      await page.getByText("(you)").first().waitFor();
    });
    const list = await call("GET", `${origin}/api/me/games?limit=100`, undefined, keys[0]);
    const { games }: MyGames = JSON.parse(list);
    const { color, seat } = games.find((game) => game.id === id)!;
    const theirs: MyGames = JSON.parse(await call("GET", `${origin}/api/me/games?limit=100`, undefined, keys[1]));
    const tokens = [seat!.token, theirs.games.find((game) => game.id === id)!.seat!.token];
    if (color === "black") for (const pair of [devices, tokens]) pair.reverse();
    await readMeter(server);

    function visitGame(ply: number, work: (page: Page) => Promise<unknown>, skip?: number): Promise<Reading> {
      return visit(
        devices[ply % 2]!,
        origin,
        (page) =>
          linkToGame(page, id)
            .click()
            .then(() => work(page)),
        skip,
      );
    }
    const pushedBefore = receiver.received;
    const turns: Reading[] = [];
    const last = moves.length - 1;
    for (const [ply, move] of moves.entries()) {
      if (ply < SAMPLED || ply === last) turns.push(await visitGame(ply, (page) => playMove(page, move)));
      else {
        await call("POST", `${origin}/api/games/${id}/moves`, { move, ply }, tokens[ply % 2]);
        ({ now } = await readMeter(server, DAY));
      }
    }
    assert.ok(receiver.received - pushedBefore >= moves.length, "A move was not pushed");
    const seesResult = (page: Page): Promise<void> =>
      page
        .getByText(/You (won|lost)|Draw/)
        .first()
        .waitFor();
    const seeingResult = await visitGame(moves.length, seesResult, PRIVATE_LIFE);

    const ordinary = divided(sum(turns.slice(0, SAMPLED)), SAMPLED);
    const whole = [creating, joining, ...Array(last).fill(ordinary), turns.at(-1)!, seeingResult];
    const perMove = divided(sum(whole), moves.length);
    return {
      homePage: homePage.requests,
      visitAndMove: turns[SAMPLED - 1]!.requests,
      costliestVisit: turns.toSorted((a, b) => b.workerRequests - a.workerRequests)[0]!.requests,
      opening: [...creating.requests, ...joining.requests],
      perMove,
      ...freeMoves(perMove),
    };
  } finally {
    receiver.close();
    await browser.close();
  }
}
