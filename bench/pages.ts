// How soon a newcomer can use a page on a slow phone network, beside an earlier commit in the same run.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { listLanguages } from "../scripts/list-languages.js";
import { readyOrigin } from "../scripts/ready.ts";
import { fail } from "../scripts/run.ts";
import { CHROMIUM, LAUNCH } from "../test/browser/chromium.ts";
import { openTable } from "./service/load.ts";
import { percentile, round, timed } from "./statistics.ts";

/** The release of format 3. */
const BASELINE = "5a0132f";
const ROUNDS = 5;
const BYTES_A_SECOND = 1_600_000 / 8;
const NETWORK = { offline: false, latency: 400, downloadThroughput: BYTES_A_SECOND, uploadThroughput: BYTES_A_SECOND };

interface Visit {
  address(origin: string): Promise<string>;
  /** The page can be used once this is visible. */
  shows(page: Page): Locator;
}

async function newInvite(origin: string): Promise<string> {
  const created = await fetch(`${origin}/api/games`, { method: "POST", body: "{}" });
  return ((await created.json()) as { invite: { url: string } }).invite.url;
}

/** The link of a mail that says it is White's turn. */
async function mailedLink(origin: string): Promise<string> {
  const { id, tokens } = await openTable(origin);
  return `${origin}/g/${id}#seat=${tokens[0]}`;
}

const VISITS: Record<string, Visit> = {
  mailedLink: { address: mailedLink, shows: (page) => page.locator('.movable[data-cell="d2"]') },
  invite: { address: newInvite, shows: (page) => page.getByRole("button", { name: "Join the game" }) },
  puzzle: { address: async (origin) => `${origin}/puzzles`, shows: (page) => page.locator('[data-cell="d2"]') },
  home: { address: async (origin) => origin, shows: (page) => page.getByRole("main").getByRole("button").first() },
};

interface Sample {
  milliseconds: number;
  requests: number;
}

/** Each visit has a new profile, so nothing is cached. */
async function measure(browser: Browser, origin: string, { address, shows }: Visit): Promise<Sample> {
  const url = await address(origin);
  const context = await browser.newContext({ locale: "en-GB", viewport: { width: 375, height: 667 } });
  try {
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.emulateNetworkConditions", NETWORK);
    let requests = 0;
    page.on("request", () => requests++);
    const milliseconds = await timed(async () => {
      await page.goto(url, { waitUntil: "commit" });
      // A locator's own wait looks less and less often, up to half a second apart.
      while (!(await shows(page).isVisible())) await page.waitForTimeout(10);
    });
    return { milliseconds, requests };
  } finally {
    await context.close();
  }
}

/** Builds and serves the tree in a folder, until the function that it gives is called. */
async function serve(cwd: string, dataDir: string): Promise<{ origin: string; stop(): Promise<unknown> }> {
  const env = { ...process.env, PORT: "0", DATA_DIR: dataDir, RATE_LIMITS: "off" };
  const child = spawn(process.execPath, ["scripts/start.ts"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  return { origin: await readyOrigin(child), stop: () => Promise.resolve(child.kill("SIGINT")).then(() => exited) };
}

/** The earlier commit is built with today's libraries, so that nothing need be installed. */
function checkOut(commit: string, folder: string): void {
  execFileSync("tar", ["-x", "-C", folder], {
    input: execFileSync("git", ["archive", commit], { maxBuffer: 2 ** 28 }),
  });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  listLanguages(folder);
}

const summarise = (samples: Sample[]): { seconds: number; requests: number } => ({
  seconds: round(
    percentile(
      samples.map(({ milliseconds }) => milliseconds),
      50,
    ) / 1000,
  ),
  requests: percentile(
    samples.map(({ requests }) => requests),
    50,
  ),
});

export async function benchmark([commit = BASELINE]: string[]): Promise<object> {
  const browser = await chromium.launch(CHROMIUM ? LAUNCH : fail("Put Chromium on PATH, or name it in CHROMIUM."));
  const folder = mkdtempSync(join(tmpdir(), "gounki-pages-"));
  const servers = [];
  try {
    checkOut(commit, folder);
    servers.push(await serve(folder, join(folder, "before")), await serve(".", join(folder, "now")));
    const results: Record<string, object> = {};
    for (const [name, visit] of Object.entries(VISITS)) {
      const samples = servers.map((): Sample[] => []);
      // The two take turns, so that a noisy neighbour favours neither.
      for (let turn = 0; turn < ROUNDS * 2; turn++) {
        samples[turn % 2]!.push(await measure(browser, servers[turn % 2]!.origin, visit));
      }
      const [before, now] = samples.map(summarise);
      results[name] = { before, now, ratio: round(now!.seconds / before!.seconds) };
      console.error(name, JSON.stringify(results[name]));
    }
    return { commit, ...results };
  } finally {
    await Promise.all([browser.close(), ...servers.map((server) => server.stop())]);
    rmSync(folder, { recursive: true });
  }
}
