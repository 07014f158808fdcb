import { CHROMIUM } from "./chromium.ts";

const MISSING = "No Chrome or Chromium on PATH or in CHROMIUM";

export function setup() {
  if (!CHROMIUM && process.env.CI === "true") throw new Error(`${MISSING}: the browser tests cannot run.`);
}

export function teardown() {
  const rule = "!".repeat(78);
  if (!CHROMIUM) console.warn(`\n${rule}\n${MISSING}: THE BROWSER TESTS WERE SKIPPED.\n${rule}\n`);
}
