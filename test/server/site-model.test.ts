import { expect, test } from "vitest";
import { Room } from "../../src/server/room/room.ts";
import { disturbCalls, runSiteModel } from "../support/site-model.ts";
import { emptySite } from "./harness.ts";

test.each([1, 2, 3, 4, 5, 6])("people, failures and restores break none of the rules (seed %i)", async (seed) => {
  await emptySite();
  await runSiteModel({ seed, numRuns: 2, maxCommands: 40 });
});

test("the model fails if a call that it should disturb has been renamed", () => {
  expect(() => disturbCalls({ trouble: 0 }, Math.random, [[Room, ["syncOwner"]]])).toThrow("syncOwner");
});
