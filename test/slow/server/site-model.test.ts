import { test } from "vitest";
import { emptySite } from "../../server/harness.ts";
import { runSiteModel } from "../../support/site-model.ts";

const SEEDS = Array.from({ length: 20 }, (_, index) => 100 + index);

test.each(SEEDS)("long runs of people, failures and restores break none of the rules (seed %i)", async (seed) => {
  await emptySite();
  await runSiteModel({ seed, numRuns: 2, maxCommands: 120 });
});
