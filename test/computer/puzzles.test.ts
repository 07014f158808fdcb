import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json" with { type: "json" };

test("there are over a hundred different puzzles, of each length", () => {
  expect(new Set(puzzles.map(({ position }) => position)).size).toBeGreaterThanOrEqual(100);
  expect(new Set(puzzles.map(({ turns }) => turns))).toEqual(new Set([2, 3, 4]));
});
