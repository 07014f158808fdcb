import * as fc from "fast-check";
import { legalMoves, outcomeAt, parsePosition, START } from "../../src/engine/index.ts";
import { makePosition } from "../../src/engine/position.ts";
import { addMove, type GameNode, rootNode } from "../../src/engine/record/tree.ts";
import { makeStack } from "../../src/engine/stack.ts";

fc.configureGlobal({ seed: 1997 });

const color = fc.constantFrom("white", "black");
const stack = fc
  .tuple(color, fc.integer({ min: 1, max: 3 }), fc.nat(3))
  .map(([owner, height, rounds]) => makeStack(owner, Math.min(rounds, height), height - Math.min(rounds, height)));

/** Any diagram, from nearly empty to crowded. */
export const anyPosition = fc
  .tuple(fc.array(fc.tuple(fc.nat(63), stack), { minLength: 2, maxLength: 40, size: "max" }), color)
  .map(([stacks, turn]) => {
    const cells = Array(64).fill(0);
    for (const [cell, placed] of stacks) cells[cell] = placed;
    return makePosition(cells, turn);
  });

export function playChoices(from: GameNode, choices: number[]) {
  let node = from;
  for (const choice of choices) {
    if (outcomeAt(node)) break;
    const moves = legalMoves(node.position);
    node = addMove(node, moves[choice % moves.length]);
  }
  return node;
}

/** The last node of a legal game from the usual start. */
export const anyGame = fc
  .array(fc.nat(1000), { minLength: 1, maxLength: 120, size: "max" })
  .map((choices) => playChoices(rootNode(parsePosition(START)), choices));
