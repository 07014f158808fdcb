import { expect, test } from "vitest";
import { formatCell, parseCell, parseMove, parsePosition, START } from "../../src/engine/index.ts";
import { allThreats, losesNeedlessly, reachOf } from "../../src/engine/threats.ts";

const names = (cells) => cells.map(formatCell).sort();

test.each([
  [START, []],
  ["7s/8/8/8/8/2(rrs)5/8/7S w", ["c3"]],
  ["7s/8/8/8/2(rrs)5/8/8/7S w", []],
  ["7s/8/8/8/8/2(rs)5/8/7S b", []],
  ["R6s/8/8/8/8/8/2(rs)5/7S w", ["a8", "c2"]],
])("in %s, the stacks that can get out are on %j", (position, cells) => {
  expect(names(allThreats(parsePosition(position)))).toEqual(cells);
});

test.each([
  ["7s/8/8/8/8/2(rrs)5/2S5/7S w", "h1-h2", true],
  ["7s/8/8/8/8/2(rrs)5/2S5/7S w", "c2xc3", false],
  // Nothing helps here, so no move is worse than another.
  ["7s/8/8/8/8/2(rrs)5/8/7S w", "h1-h2", false],
  ["R6s/8/8/8/8/2(rrs)5/8/7S w", "h1-h2", true],
  ["R6s/8/8/8/8/2(rrs)5/8/7S w", "a8-OUT", false],
])("in %s, %s loses needlessly: %s", (text, move, loses) => {
  const position = parsePosition(text);
  expect(losesNeedlessly(position, parseMove(position, move))).toBe(loses);
});

test("a stack's reach has its deployments, whoever is to move", () => {
  const { moving, deploying } = reachOf(parsePosition("8/8/3(rs)4/8/8/8/8/7S w"), parseCell("d6"));
  expect(names(moving)).toEqual(["c5", "c6", "d5", "e5", "e6"]);
  expect(names(deploying)).toEqual(["b5", "c4", "e4", "f5"]);
});
