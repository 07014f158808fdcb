// The pages and the widget, in a new profile whose CPU is slowed four times.
import type { Browser, Locator, Page } from "playwright-core";
import { timed } from "../statistics.ts";
import type { Inputs } from "./inputs.ts";
import type { Features } from "./programs.ts";

const SLOWDOWN = 4;

/** A locator's own wait looks less and less often, up to half a second apart. */
async function untilVisible(locator: Locator): Promise<void> {
  await locator.first().waitFor({ state: "attached" });
  while (!(await locator.first().isVisible())) await locator.page().waitForTimeout(10);
}

function inNewProfile(browser: Browser, { origin, key }: Inputs, work: (page: Page) => Promise<number>) {
  return async (): Promise<number> => {
    const localStorage = [{ name: "gounki.player", value: JSON.stringify({ key, cookieAt: Date.now() }) }];
    const context = await browser.newContext({
      locale: "en-GB",
      viewport: { width: 375, height: 667 },
      serviceWorkers: "block",
      bypassCSP: true,
      baseURL: origin,
      storageState: { cookies: [], origins: [{ origin, localStorage }] },
    });
    const page = await context.newPage();
    await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    return work(page).finally(() => context.close());
  };
}

/** Gives the time at which something first showed, by the page's own clock. */
async function whenShown(page: Page, selector: string): Promise<number> {
  const scope = `(document.querySelector("gounki-board")?.shadowRoot ?? document)`;
  const shownAt = await page.waitForFunction(
    `${scope}.querySelector(${JSON.stringify(selector)}) && performance.now()`,
  );
  return Number(await shownAt.jsonValue());
}

async function open(page: Page, path: string, selector: string): Promise<number> {
  await page.goto(path, { waitUntil: "commit" });
  return whenShown(page, selector);
}

/** The script's time for a tap, up to the end of what it redraws. */
const tapTime = (page: Page, selector: string): Promise<number> =>
  page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    document.querySelector(${JSON.stringify(selector)}).click();
    scheduler.postTask(() => resolve(performance.now() - start), { priority: "user-blocking" });
  })`);

export function browserFeatures(browser: Browser, inputs: Inputs): Features {
  const { table, record, file, tournament } = inputs;
  const inAnalysis = `/analysis#${new URLSearchParams({ record })}`;
  async function openExplorer(page: Page): Promise<number> {
    await open(page, "/analysis", ".board");
    return timed(async () => {
      await page.getByText("Games from here").click();
      await page.getByRole("combobox").first().selectOption("archive");
      await untilVisible(page.getByText(/This position is in [1-9]/));
    });
  }
  const works: Record<string, (page: Page) => Promise<number>> = {
    "page: a game": (page) => open(page, `/g/${table.id}`, ".board"),
    "page: home": (page) => open(page, "/", 'a[href^="/g/"]'),
    "page: a tournament": (page) => open(page, `/t/${tournament}`, ".standings"),
    "page: the archive": (page) => open(page, "/archive", 'a[href^="/g/"]'),
    "page: analysis": (page) => open(page, inAnalysis, ".moves button"),
    async "page: a step in analysis"(page) {
      await open(page, inAnalysis, ".moves button");
      return tapTime(page, '[aria-label="Previous move"]');
    },
    async "page: open a file"(page) {
      await open(page, "/analysis", ".board");
      await page.getByRole("button", { name: "Open a record" }).click();
      const chosen = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(file) };
      return timed(async () => {
        await page.getByLabel("Or choose a file").setInputFiles(chosen);
        await untilVisible(page.getByRole("dialog").getByText("Zoé"));
      });
    },
    "page: fill the explorer": openExplorer,
    async "page: a step in the explorer"(page) {
      await openExplorer(page);
      return tapTime(page, ".continuations button");
    },
    "widget: a live game": (page) => open(page, `/embed/${table.id}`, ".moves button"),
    "widget: a record": (page) => open(page, `/embed#${new URLSearchParams({ record })}`, ".moves button"),
    "widget: a table": (page) => open(page, `/embed#tournament=${tournament}`, ".standings"),
  };
  return Object.fromEntries(Object.entries(works).map(([name, work]) => [name, inNewProfile(browser, inputs, work)]));
}
