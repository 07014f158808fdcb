import type { Move } from "../../engine/index.ts";
import { addMove, endOf, type GameNode, isMoveNode, type MoveNode } from "../../engine/record/tree.ts";
import { Cursor } from "../board/cursor.ts";
import { Edits } from "./edits.ts";

function isKnown(from: GameNode, moves: readonly Move[]): boolean {
  let node: GameNode | undefined = from;
  for (const move of moves) node = node?.children.find((child) => child.move === move);
  return node !== undefined;
}

/** The cursor of the analysis page. Each change can be undone, and a try never passes for a move of the game. */
export class StudyCursor extends Cursor {
  readonly edits: Edits;
  /** Where the record ended when it was opened. */
  readonly end: GameNode;
  readonly #played: boolean;

  /** `played` says that the main line up to `end` is a real game, which the reader's moves must not lengthen. */
  constructor(root: GameNode, played: boolean, end: GameNode = endOf(root)) {
    super(root, endOf(root));
    this.edits = new Edits(root);
    this.end = end;
    this.#played = played;
  }

  /** Whether the game had no move, so that all those in the tree, the first line included, are tries. */
  get onlyTries(): boolean {
    return this.#played && this.end === this.root && this.root.children.length > 0;
  }

  override playLine(moves: readonly Move[], from: GameNode = this.node): void {
    const { end } = this;
    const pastTheEnd = this.#played && from === end && isMoveNode(end);
    // A record can only vary a move that exists, so a try after the last one repeats that move in a variation.
    const start = pastTheEnd ? end.parent.children.find((other) => other !== end && other.move === end.move) : from;
    if (!start || !isKnown(start, moves)) this.edits.remember(this.node);
    super.playLine(moves, pastTheEnd ? (start ?? addMove(end.parent, end.move)) : from);
  }

  override remove(node: MoveNode): void {
    this.edits.remember(this.node);
    super.remove(node);
  }

  override promote(): void {
    this.edits.remember(this.node);
    super.promote();
  }

  override setComment(text: string, part: "lead" | "comment" = "comment"): void {
    this.edits.remember(this.node, this.node);
    this.node[part] = text;
    this.go(this.node);
  }

  /** Changes the marks or the drawings of the move shown, as one step to undo. */
  annotate(notes: Pick<GameNode, "comment" | "marks">): void {
    this.edits.remember(this.node);
    this.go(Object.assign(this.node, notes));
  }

  travel(way: "undo" | "redo"): void {
    this.go(this.edits.travel(way, this.node));
  }
}
