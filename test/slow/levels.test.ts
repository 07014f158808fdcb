import { expect, test } from "vitest";
import { baselineMove } from "../../bench/baseline.ts";
import { playMatch } from "../../bench/match.ts";
import { chooseMove, search } from "../../src/computer/index.ts";

test("it beats the baseline at depth 3", () => {
  const computer = (position, history) => search(position, { nodes: 3000, history }).move;
  const baseline = (position, _, random) => baselineMove(position, 3, random);
  expect(playMatch(computer, baseline, 10).score).toBeGreaterThanOrEqual(0.8);
});

test.each([2, 3])("level %i beats the one below", (level) => {
  const player = (strength) => (position, history, random) => chooseMove(position, strength, history, random);
  expect(playMatch(player(level), player(level - 1), 20).score).toBeGreaterThan(0.7);
});
