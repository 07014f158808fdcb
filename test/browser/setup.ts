import { startSite } from "../support/site.ts";
import { CHROMIUM } from "./chromium.ts";

const MISSING = "No Chrome or Chromium on PATH or in CHROMIUM";

/** Starts the one site that the browser tests share. */
export default async function setup(project) {
  if (!CHROMIUM && process.env.CI === "true") throw new Error(`${MISSING}: the browser tests cannot run.`);
  const site = await startSite();
  project.provide("origin", site.origin);
  return async () => {
    await site.stop();
    const rule = "!".repeat(78);
    if (!CHROMIUM) console.warn(`\n${rule}\n${MISSING}: THE BROWSER TESTS WERE SKIPPED.\n${rule}\n`);
  };
}
