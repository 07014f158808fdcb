import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json" with { type: "json" };
import { likenessesOf, themeOf } from "../../scripts/puzzles/measure.ts";
import { parseNotation } from "../../src/engine/index.ts";
import { DAILY_CYCLE, THEMES } from "../../src/web/data/puzzles.ts";

const RELEASED = 150;
const rootOf = ({ position, moves }) => parseNotation(`[Position "${position}"] ${moves}`)[0].root;

test("there is a puzzle for each day of the cycle, and many of each theme", () => {
  expect(puzzles.length).toBeGreaterThanOrEqual(DAILY_CYCLE);
  expect(THEMES.filter((theme) => puzzles.filter((puzzle) => puzzle.theme === theme).length < 30)).toEqual([]);
});

test("released puzzles keep their numbers", () => {
  const released = puzzles.slice(0, RELEASED).map(({ position, turns, moves }) => [position, turns, moves]);
  expect(createHash("sha256").update(JSON.stringify(released)).digest("hex").slice(0, 16)).toBe("538d9125ba51b004");
});

test("no puzzle has the position or the solution of another, mirrored or with the colours swapped", () => {
  const likenesses = puzzles.map((puzzle) => likenessesOf(rootOf(puzzle)));
  expect(new Set(likenesses.map(([position]) => position)).size).toBe(puzzles.length);
  const lines = likenesses.map(([, line]) => line);
  expect(lines.filter((line, index) => index >= RELEASED && lines.indexOf(line) < index)).toEqual([]);
  const [puzzle, twin] = [
    { position: "7s/1S6/8/8/8/8/8/8 w", moves: "b7-b8 h8-h7 b8-OUT" },
    { position: "8/8/8/8/8/8/6s1/S7 b", moves: "g2-g1 a1-a2 g1-OUT" },
  ];
  expect(likenessesOf(rootOf(twin))).toEqual(likenessesOf(rootOf(puzzle)));
});

test.each([
  ["race", "7s/1S6/8/8/8/8/8/8 w", "b7-b8 h8-h7 b8-OUT"],
  ["capture", "1s5s/1S6/8/8/8/8/8/8 w", "b7xb8 h8-h7 b8-OUT"],
  ["deployment", "7s/3(RS)4/8/8/8/8/8/8 w", "d7*e8,OUT"],
  ["bounce", "7s/8/1(RR)6/8/8/8/8/8 w", "b6-b8 h8-h7 b8-OUT"],
  ["sacrifice", "s7/1S5S/8/8/8/8/8/8 w", "b7-b8 a8xb8 h7-h8 b8-c8 h8-OUT"],
])("a %s is read from its solution", (theme, position, moves) => {
  expect(themeOf({ root: rootOf({ position, moves }) })).toBe(theme);
});
