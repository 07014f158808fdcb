import { chromium, type Locator, type Page } from "playwright-core";
import { test as anyTest, expect, inject, onTestFinished } from "vitest";
import { makeClient } from "../support/client.ts";
import { CHROMIUM, HEADLESS_SHELL, LAUNCH } from "./chromium.ts";

export const test = anyTest.runIf(CHROMIUM);

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Other tests use this site at the same time. One that reads a public list needs `serveSite`. */
export const site = { origin: inject("origin"), ...makeClient(inject("origin")) };

/** Each serves every file that this process runs, and ends with the process. */
const browsers = new Map();

function browserAt(executablePath: string) {
  if (!browsers.has(executablePath)) browsers.set(executablePath, chromium.launch({ ...LAUNCH, executablePath }));
  return browsers.get(executablePath);
}

/** A separate browser profile. The test fails if its page throws or breaks its Content-Security-Policy. */
export async function visitor(options = {}, url?: string) {
  const browser = await browserAt("permissions" in options ? CHROMIUM : HEADLESS_SHELL);
  const context = await browser.newContext({
    locale: "en-GB",
    reducedMotion: "reduce",
    serviceWorkers: "block",
    ...options,
  });
  const faults: string[] = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  context.on("dialog", (dialog) => faults.push(`The browser's own dialog: ${dialog.message()}`) && dialog.dismiss());
  // Unless a test sets `hesitates`, the visitor goes on whenever the site asks if they are sure.
  await context.addInitScript(() => {
    const goOn = () => globalThis.hesitates || document.querySelector("[role=alertdialog][open] .primary")?.click();
    new MutationObserver(goOn).observe(document, { subtree: true, attributeFilter: ["open"] });
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  if (url) await page.goto(url);
  return page;
}

export const button = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
export const cell = (scope: Page | Locator, name: string) => scope.locator(`[data-cell="${name}"]`);
export const sees = (scope: Page | Locator, text: string | RegExp) =>
  scope.getByText(text).filter({ visible: true }).first().waitFor();

/** Enters a move on the board, as a person would: by finger on a phone, else by mouse. */
export async function enter(scope: Page | Locator, move: string, { confirm = false, touch = false } = {}) {
  const press = (target: Locator) => (touch ? target.tap() : target.click());
  const [from, ...steps] = move.match(/[a-h][1-8]|OUT/g)!;
  await press(scope.locator(`.movable[data-cell="${from}"]`));
  if (move.includes("*")) await press(button(scope, /^(Deploy|Déployer)$/));
  for (const step of steps) await press(cell(scope, step));
  if (confirm) await press(scope.locator(".toolbar .primary"));
}

export async function fromMenu(page: Page, name: string | RegExp) {
  if (!(await button(page, name).isVisible())) await page.getByText("More", { exact: true }).click();
  await button(page, "Flip the board").waitFor();
  if (!(await button(page, name).isVisible())) await button(page, "Settings for this game").click();
  await button(page, name).click();
}

/** Opens the sheet "New game", and chooses with whom. */
export async function newGame(page: Page, partner = "A friend") {
  await button(page, "New game").click();
  await page.getByRole("radio", { name: partner }).check();
}

/** Opens a line of the settings, unless it is open, and gives it. */
export async function setting(scope: Page | Locator, name: string) {
  const region = scope.getByRole("region", { name, exact: true });
  await region.waitFor();
  if ((await region.locator("> details").getAttribute("open")) === null)
    await region.locator("summary").first().click();
  return region;
}

export const seatUrl = (origin: string, table, color: string) => `${origin}/g/${table.id}#seat=${table.tokens[color]}`;

export const chooseLanguage = (page: Page, label: string) => page.locator("footer select").selectOption({ label });

/** Opens one of the player's channels from a game's page. */
export async function channelCard(page: Page, name: string) {
  await fromMenu(page, "Notifications");
  return setting(page.getByRole("dialog"), name);
}

export const keyIn = (page: Page) => page.evaluate(() => JSON.parse(localStorage.getItem("gounki.player"))?.key);

export const keepKey = (page: Page, key: string) =>
  page.evaluate((key) => localStorage.setItem("gounki.player", JSON.stringify({ key, cookieAt: Date.now() })), key);

/** Makes a player who holds one side of these games, and gives their key. */
export async function playerOf(color: string, ...tables) {
  const { key } = (await site.call("POST", "/api/players", { body: {} })).body;
  const seats = tables.map(({ id, tokens }) => ({ id, token: tokens[color] }));
  if (seats.length > 0) await site.call("POST", "/api/me/games", { token: key, body: { seats } });
  return key;
}

/** A browser that has a player's key. */
export async function deviceOf(key: string, options = {}, path?: string) {
  const page = await visitor(options, `${site.origin}/rules`);
  await keepKey(page, key);
  if (path) await page.goto(site.origin + path);
  return page;
}
