import { type GameNode, isMoveNode, type Move, type MoveNode } from "../../engine/index.ts";

/** The computer's view of one position. */
export interface Assessment {
  /** White's share of the points, from 0 to 1. */
  chance: number;
  best?: Move;
}

/** A move that gives away this much of the points turns the game. */
const TURNING = 0.2;

/** The moves of `line` that lost the most, each with the move that was better. `assessments` may be only a start. */
export function turningPoints(
  line: readonly GameNode[],
  assessments: readonly Assessment[],
): { node: MoveNode; better: Move }[] {
  return assessments.slice(1).flatMap(({ chance }, index) => {
    const { chance: before, best } = assessments[index]!;
    const node = line[index + 1]!;
    const lost = (before - chance) * (node.position.turn === "black" ? 1 : -1);
    return isMoveNode(node) && best !== undefined && best !== node.move && lost >= TURNING
      ? { node, better: best }
      : [];
  });
}
