import { formatMove, type GameNode, type Move, play, rootNode } from "../../engine/index.ts";
import { isBadMark } from "../../engine/record/annotations.ts";
import { follow, lineFrom, type MoveNode, movesTo } from "../../engine/record/tree.ts";
import { winBy } from "../../engine/rules.ts";
import { Cursor } from "../board/cursor.ts";

const MISTAKE = 2;

const isMarkedWrong = ({ marks, move, position }: MoveNode): boolean =>
  Boolean(marks?.some(isBadMark)) && !winBy(move, position);

/** One try at a puzzle. Its cursor has a tree of its own, which holds only what has been found. */
export class Puzzle {
  readonly cursor: Cursor;
  /** The last move tried, in writing, if it was wrong. */
  wrongMove: string | undefined;
  /** The wrong tries that win too, though not in time. */
  readonly slowerWins = new WeakSet<GameNode>();
  /** Where the reader asked for a hint. */
  hinted: GameNode | undefined;
  /** The whole solution, while the reader looks at it. */
  shown: Cursor | undefined;
  readonly #solution: GameNode;

  constructor(solution: GameNode) {
    this.#solution = solution;
    this.cursor = new Cursor({ ...rootNode(solution.position), comment: solution.comment });
  }

  /** The author's node for one of the reader's tree. */
  #known(node: GameNode): GameNode | undefined {
    let known: GameNode | undefined = this.#solution;
    for (const { move } of movesTo(node)) known = known?.children.find((child) => child.move === move);
    return known;
  }

  /** The author's moves from one of their nodes, less the reader's wrong tries. The defence may play any move. */
  #rightFrom({ ply, children }: GameNode): MoveNode[] {
    const right = children.filter((child) => ply % 2 === 1 || !isMarkedWrong(child));
    // A puzzle needs an answer, so if every move is marked, the main line is it.
    return right.length > 0 ? right : children.slice(0, 1);
  }

  /** The solution's moves from a node of the reader's tree. There are none once it is solved. */
  movesFrom(node: GameNode): MoveNode[] {
    const known = this.#known(node);
    return known ? this.#rightFrom(known) : [];
  }

  /** The wrong try that the reader's node lies in, if the author foresaw it. */
  mistakeBefore(node: GameNode): MoveNode | undefined {
    let known = this.#solution;
    for (const played of movesTo(node)) {
      const next = known.children.find(({ move }) => move === played.move);
      if (!next) break;
      if (!this.#rightFrom(known).includes(next)) return played;
      known = next;
    }
    return undefined;
  }

  /** Adds a move to the solution as a wrong try, unless it is known or wins, so that `attempt` plays it. */
  foresee(move: Move): void {
    const known = this.#known(this.cursor.node)!;
    const isKnown = known.children.some((child) => child.move === move);
    if (!isKnown && !winBy(move, play(known.position, move))) follow(known, move).marks = [MISTAKE];
  }

  /**
   * Plays a move if it is right: any variation not marked as bad is, and so is any win at once.
   * A wrong move that the author foresaw is played too, and its refutation is put after it.
   */
  attempt(move: Move): boolean {
    const { cursor } = this;
    const { node } = cursor;
    const right = this.movesFrom(node).some((known) => known.move === move) || !!winBy(move, play(node.position, move));
    const foreseen = this.#known(node)?.children.find((known) => known.move === move);
    this.wrongMove = right || foreseen ? undefined : formatMove(node.position, move);
    if (right) {
      this.reveal(node, move);
      cursor.promote();
    } else if (foreseen) {
      let last = node;
      for (const known of lineFrom(foreseen)) last = copy(last, known.move, known);
      cursor.play(move);
    }
    return right;
  }

  /** Plays a move, with what the solution says of it. */
  reveal(from: GameNode, move: Move): void {
    const known = this.#known(from)?.children.find((child) => child.move === move);
    this.cursor.go(copy(from, move, known));
  }

  /** Opens the whole record, at the move that the reader was looking for. */
  showSolution(): void {
    const { node } = this.cursor;
    const from = this.mistakeBefore(node)?.parent ?? node;
    this.shown = new Cursor(this.#solution, this.movesFrom(from)[0] ?? this.#known(from));
  }
}

function copy(parent: GameNode, move: Move, known: GameNode | undefined): MoveNode {
  return Object.assign(follow(parent, move), { lead: known?.lead, comment: known?.comment, marks: known?.marks });
}
