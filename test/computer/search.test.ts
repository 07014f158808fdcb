import { expect, test } from "vitest";
import { chooseMove, search, turnsToWin, winningMoves } from "../../src/computer/index.ts";
import { seededRandom } from "../../src/computer/random.ts";
import { formatMove, legalMoves, parsePosition, play, replay, START } from "../../src/engine/index.ts";
import forcedWins from "../vectors/forced-wins.json" with { type: "json" };

const start = parsePosition(START);

test.each(forcedWins)("finds the one win in $plies plies: $move", (vector) => {
  const position = parsePosition(vector.position);
  const turns = (vector.plies + 1) / 2;
  const { move, score } = search(position, { nodes: 100_000 });
  expect([formatMove(position, move), turnsToWin(score)]).toEqual([vector.move, turns]);
  expect(winningMoves(position, turns)).toEqual([move]);
});

test("a budget of nodes gives the same legal line every time", () => {
  const first = search(start, { nodes: 20_000 });
  search(parsePosition(forcedWins[0].position), { nodes: 20_000 });
  expect(search(start, { nodes: 20_000 })).toEqual(first);
  let position = start;
  for (const move of first.line) {
    expect(legalMoves(position)).toContain(move);
    position = play(position, move);
  }
});

test("the smallest budget still gives a legal move", () => {
  expect(legalMoves(start)).toContain(search(start, { nodes: 0 }).move);
  expect(legalMoves(start)).toContain(search(start, { milliseconds: 0 }).move);
});

test("it takes the faster win and the slower loss", () => {
  const winning = parsePosition("7r/8/(SS)7/8/8/8/8/8 w");
  expect(turnsToWin(search(winning, { nodes: 20_000 }).score)).toBe(2);
  const losing = parsePosition("8/8/8/8/7s/8/s7/1S6 b");
  const afterThreat = parsePosition("8/8/8/8/7s/8/1r6/R7 w");
  expect(search(losing, { nodes: 20_000 }).score).toBeGreaterThan(0);
  expect(formatMove(afterThreat, search(afterThreat, { nodes: 20_000 }).move)).toBe("a1xb2");
});

test("a lost side takes a draw by repetition", () => {
  const shuffle = ["h5-g5", "a8-b8", "g5-h5", "b8-a8"];
  const nodes = replay("s7/8/8/7S/8/8/8/8 w", [...shuffle, ...shuffle].slice(0, -1));
  const { position } = nodes.at(-1);
  expect(search(position, { nodes: 50_000 }).score).toBeLessThan(0);
  const { move, score } = search(position, { nodes: 50_000, history: nodes.map((node) => node.position) });
  expect([formatMove(position, move), score]).toEqual(["b8-a8", 0]);
});

test("openings vary", () => {
  const firstMoves = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => chooseMove(start, 4, [], seededRandom(seed)));
  expect(new Set(firstMoves).size).toBeGreaterThan(2);
});
