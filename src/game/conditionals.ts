import { excerpt } from "../engine/errors.ts";
import {
  type Color,
  follow,
  GounkiError,
  lineTo,
  opponent,
  parseMove,
  parsePosition,
  rootNode,
} from "../engine/index.ts";
import { canContinue } from "../engine/record/tree.ts";
import { orRefuse, refuse } from "./problem.ts";
import type { Step } from "./step.ts";

export interface LinesRequest {
  lines: string[][];
  ply: number;
  takebacks: number;
}

/**
 * Each line starts from the present position and ends with the seat's own move. On the seat's own turn a
 * line starts with the move that it means to make, which is never played for it: that is how a player
 * prepares for an opponent whose replies are instant.
 */
export function setLines(step: Step, color: Color, request: LinesRequest): void {
  step.requireCurrent(request);
  const root = rootNode(parsePosition(step.match.position));
  const ends = request.lines.map((line, index) => {
    let node = root;
    for (const text of line) {
      const parent = node;
      node = orRefuse("illegal_move", { move: excerpt(text) }, () => {
        if (!canContinue(parent)) throw new GounkiError("game_over");
        return follow(parent, parseMove(parent.position, text));
      });
      const replies = parent !== root && parent.position.turn === color ? parent.children.length : 0;
      if (replies > 1) refuse("lines_conflict", { move: parent.text });
    }
    if (node.ply < 2 || node.position.turn !== opponent(color)) refuse("bad_line", { count: index + 1 });
    return node;
  });
  step.seat(color).lines = [...new Set(ends)]
    .filter((end) => end.children.length === 0)
    .map((end) => lineTo(end).flatMap(({ text }) => text || []));
  step.keep();
}
