import { expect, test } from "vitest";
import { longGame } from "../../bench/long-game.ts";
import * as engine from "../../src/engine/index.ts";

const { formatMove, formatPosition, parseMove, parsePosition, parseStart, START } = engine;

test.each([
  [START, "B2 – B3!?", "b2-b3"],
  [START, "c1b1", "c1-b1+"],
  [START, "b2×b3", "b2-b3"],
  ["7r/8/8/8/8/1(RS)6/8/8 w", "b3+b4-c5", "b3*b4,c5"],
  ["7r/8/8/8/8/8/1(RSS)6/8 w", "b2 * c3 c4 c5", "b2*c3,c4,c5"],
  ["6S1/8/8/8/8/8/8/r7 w", "g8#", "g8-OUT"],
  ["8/6(RS)1/8/8/8/8/8/r7 w", "g7#", "g7*f8,OUT"],
  ["6(RS)1/8/8/8/8/8/8/r7 w", "g8*out", "g8-OUT"],
])("in %s, %s reads as %s", (diagram, written, expected) => {
  const position = parsePosition(diagram);
  expect(formatMove(position, parseMove(position, written))).toBe(expected);
});

test("a position may use _ and any order in a stack", () => {
  expect(formatPosition(parsePosition("7r/3(SRR)4/8/8/8/8/8/8_b"))).toBe("7r/3(RRS)4/8/8/8/8/8/8 b");
});

test.each([
  ["8/8/8 w", "position_form"],
  ["8/8/8/8/8/8/8/8", "position_form"],
  ["7/8/8/8/8/8/8/8 w", "rank_length"],
  ["7(Rs)/8/8/8/8/8/8/8 w", "bad_stack"],
  ["7(RRRR)/8/8/8/8/8/8/8 w", "bad_stack"],
  ["7R/8/8/8/8/8/8/8 w", "empty_side"],
  ["r7/8/8/8/8/8/R7/RRRRRRRR w", "too_many_pieces"],
])("no game starts from %s", (text, code) => {
  expect(() => parseStart(text)).toThrow(expect.objectContaining({ code }));
});

test("the third time that a position stands, the game is drawn", () => {
  const shuffle = ["a1-b1", "h8-g8", "b1-a1", "g8-h8"];
  const nodes = engine.replay("7s/8/8/8/8/8/8/S7 w", [...shuffle, ...shuffle]);
  expect(engine.outcomeAt(nodes[7])).toBeNull();
  expect(engine.outcomeAt(nodes[8])).toEqual({ winner: null, reason: "repetition" });
});

test("the thousandth ply draws", () => {
  const nodes = engine.replay(START, longGame());
  expect(engine.outcomeAt(nodes[999])).toBeNull();
  expect(engine.outcomeAt(nodes[1000])).toEqual({ winner: null, reason: "length" });
});
