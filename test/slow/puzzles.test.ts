import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json" with { type: "json" };
import { winningMoves } from "../../src/computer/index.ts";
import { fastestLoss, fastestWin } from "../../src/computer/prove.ts";
import { legalMoves, outcomeAt, parseRecords } from "../../src/engine/index.ts";

function check(node, turns) {
  const written = node.children.map(({ move }) => move);
  if (turns === 1) return expect(outcomeAt(node.children[0]).winner).toBe(node.position.turn);
  expect(written.sort()).toEqual(winningMoves(node.position, turns).sort());
  for (const child of node.children) check(child.children[0], turns - 1);
}

test("each puzzle has one first move, no faster win, and every move that wins in time in its solution", () => {
  for (const { position, turns, moves } of puzzles.filter(({ theme }) => theme !== "defence")) {
    const [{ root }] = parseRecords(`[Position "${position}"] ${moves}`);
    expect([root.children.length, fastestWin(root.position, turns - 1)]).toEqual([1, undefined]);
    check(root, turns);
  }
});

test("in each defence, every move loses in time but one, which holds for three turns at least", () => {
  for (const { position, turns, moves } of puzzles.filter(({ theme }) => theme === "defence")) {
    const [{ root }] = parseRecords(`[Position "${position}"] ${moves}`);
    const holding = legalMoves(root.position).filter((move) => !fastestLoss(root.position, move, turns));
    expect(holding).toEqual(root.children.map(({ move }) => move));
    expect(fastestLoss(root.position, holding[0], 3)).toBeUndefined();
  }
});
