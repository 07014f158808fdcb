import { doMove, toBoard, toPosition } from "./board.ts";
import { OUT, parseCell } from "./cells.ts";
import { makeMove } from "./move.ts";
import { type Position, parsePosition } from "./position.ts";

/**
 * The position after legal moves as `formatMove` wrote them, such as those of a stored game. It checks nothing,
 * so that a long game fits in a Worker's CPU time. For anything that a person wrote, use `replay`.
 */
export function positionAfter(start: string, moves: readonly string[]): Position {
  const board = toBoard(parsePosition(start));
  for (const text of moves) {
    const [from, ...landings] = text.match(/[a-h]\d|OUT/g)!.map((name) => parseCell(name) ?? OUT);
    doMove(board, makeMove(from!, landings));
  }
  return toPosition(board);
}
