import { formatMove, type GameNode, type Move, play, rootNode } from "../../engine/index.ts";
import { follow, type MoveNode, movesTo } from "../../engine/record/tree.ts";
import { winBy } from "../../engine/rules.ts";
import { Cursor } from "../board/cursor.ts";

/** One try at a puzzle. Its cursor has a tree of its own, which holds only what has been found. */
export class Puzzle {
  readonly cursor: Cursor;
  /** The last move tried, in writing, if it was wrong. */
  wrongMove: string | undefined;
  readonly #solution: GameNode;

  constructor(solution: GameNode) {
    this.#solution = solution;
    this.cursor = new Cursor({ ...rootNode(solution.position), comment: solution.comment });
  }

  /** The solution's moves from a node of the reader's tree. There are none once it is solved. */
  movesFrom(node: GameNode): MoveNode[] {
    let moves = this.#solution.children;
    for (const { move } of movesTo(node)) moves = moves.find((known) => known.move === move)?.children ?? [];
    return moves;
  }

  /** Plays a move if it is right: any variation of the solution is, and so is any win at once. */
  attempt(move: Move): boolean {
    const { node } = this.cursor;
    const right = this.movesFrom(node).some((known) => known.move === move) || !!winBy(move, play(node.position, move));
    this.wrongMove = right ? undefined : formatMove(node.position, move);
    if (right) this.reveal(node, move);
    return right;
  }

  /** Plays a move, with what the solution says of it. */
  reveal(from: GameNode, move: Move): void {
    const node = follow(from, move);
    node.comment = this.movesFrom(from).find((known) => known.move === move)?.comment;
    this.cursor.go(node);
  }
}
