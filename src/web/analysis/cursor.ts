// The analysis page's cursor, whose every change can be undone.

import type { GameNode, Move, MoveNode } from "../../engine/index.ts";
import { addMove, endOf, isMoveNode, lineTo, movesTo } from "../../engine/record/tree.ts";
import type { Step } from "../board/cursor.ts";
import { Cursor } from "../board/cursor.ts";

const MAX_EDITS = 100;

type Contents = Pick<GameNode, "lead" | "comment" | "marks"> & { children: MoveNode[] };

/** A tree as it stood, and where the reader was in it. It keeps the nodes themselves, so what points at one still holds. */
interface Snapshot {
  shown: GameNode;
  contents: Map<GameNode, Contents>;
}

function snapshotOf(root: GameNode, shown: GameNode): Snapshot {
  const contents = new Map<GameNode, Contents>();
  const nodes = [root];
  for (const node of nodes) {
    const { lead, comment, marks, children } = node;
    contents.set(node, { lead, comment, marks: marks && [...marks], children: [...children] });
    nodes.push(...children);
  }
  return { shown, contents };
}

/** Undo and redo for any change to a tree of moves. */
export class Edits {
  readonly #root: GameNode;
  readonly #steps: Record<"undo" | "redo", Snapshot[]> = { undo: [], redo: [] };
  #run: unknown;

  constructor(root: GameNode) {
    this.#root = root;
  }

  /** Call it just before a change. Changes in a row with the same `run`, such as keystrokes, are undone together. */
  remember(shown: GameNode, run?: unknown): void {
    if (run !== undefined && run === this.#run) return;
    this.#run = run;
    this.#steps.undo = [...this.#steps.undo, snapshotOf(this.#root, shown)].slice(-MAX_EDITS);
    this.#steps.redo = [];
  }

  can(way: "undo" | "redo"): boolean {
    return this.#steps[way].length > 0;
  }

  /** Puts the tree back, and gives where the reader then was. */
  travel(way: "undo" | "redo", shown: GameNode): GameNode {
    const snapshot = this.#steps[way].pop();
    if (!snapshot) return shown;
    this.#run = undefined;
    this.#steps[way === "undo" ? "redo" : "undo"].push(snapshotOf(this.#root, shown));
    for (const [node, { children, ...notes }] of snapshot.contents) {
      Object.assign(node, notes);
      node.children.splice(0, Infinity, ...children);
    }
    return snapshot.shown;
  }
}

function isKnown(from: GameNode, moves: readonly Move[]): boolean {
  let node: GameNode | undefined = from;
  for (const move of moves) node = node?.children.find((child) => child.move === move);
  return node !== undefined;
}

/** The cursor of the analysis page. Each change can be undone, and a try never passes for a move of the game. */
export class AnalysisCursor extends Cursor {
  /** The computer's line that the reader is stepping through, from the root on. */
  #followed: GameNode[] = [];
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
    this.#playUpTo(this.#played ? this.end : undefined, moves, from);
  }

  /**
   * Goes `count` moves into a line of the computer's, and Next then follows the rest. It is a variation, even in a
   * record that the reader's own moves would lengthen.
   */
  showVariation(moves: readonly Move[], from: GameNode, count: number): void {
    this.#playUpTo(this.#played ? this.end : endOf(this.root), moves, from);
    const line = lineTo(this.node);
    this.go(line[from.ply + count]!);
    this.#followed = line;
  }

  override go(node: GameNode): void {
    this.#followed = [];
    super.go(node);
  }

  override destination(step: Step): GameNode | undefined {
    const { node } = this;
    const isFollowing = step === "next" && this.#followed[node.ply] === node;
    return (isFollowing && this.#followed[node.ply + 1]) || super.destination(step);
  }

  override step(step: Step): void {
    const followed = this.#followed;
    super.step(step);
    this.#followed = followed;
  }

  /** The main line stops at `end`, if there is one. */
  #playUpTo(end: GameNode | undefined, moves: readonly Move[], from: GameNode): void {
    const toEnd = end ? movesTo(end).slice(from.ply) : [];
    const passesEnd =
      moves.length > toEnd.length &&
      (toEnd[0]?.parent ?? end) === from &&
      toEnd.every(({ move }, index) => move === moves[index]);
    if (!end || !passesEnd || !isMoveNode(end)) {
      if (!isKnown(from, moves)) this.edits.remember(this.node);
      super.playLine(moves, from);
      return;
    }
    // A record can only vary a move that exists, so a try after the last one repeats that move in a variation.
    const repeat = end.parent.children.find((other) => other !== end && other.move === end.move);
    const tries = moves.slice(toEnd.length);
    if (!repeat || !isKnown(repeat, tries)) this.edits.remember(this.node);
    super.playLine(tries, repeat ?? addMove(end.parent, end.move));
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
