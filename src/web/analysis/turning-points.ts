import type { GameNode, Move } from "../../engine/index.ts";

/** The computer's view of one position. */
export interface Verdict {
  /** White's share of the points, from 0 to 1. */
  chance: number;
  best?: Move;
}

/** A move that gives away this much of the points turns the game. */
const TURNING = 0.2;

/** The moves of `line` that lost the most, each with the move that was better. `verdicts` may be only a start. */
export function turningPoints(
  line: readonly GameNode[],
  verdicts: readonly Verdict[],
): { node: GameNode; better: Move }[] {
  return verdicts.slice(1).flatMap(({ chance }, index) => {
    const { chance: before, best } = verdicts[index]!;
    const node = line[index + 1]!;
    const lost = (before - chance) * (node.position.turn === "black" ? 1 : -1);
    return best !== undefined && best !== node.move && lost >= TURNING ? { node, better: best } : [];
  });
}
