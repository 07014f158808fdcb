import type { Color } from "../cells.ts";
import type { Move } from "../move.ts";
import { formatMove, parseMove } from "../notation.ts";
import { type Position, parsePosition } from "../position.ts";
import { MAX_PLIES, type Outcome, outcome, play, winBy } from "../rules.ts";

/** A position in a game with variations. The first child continues the line. */
export interface GameNode {
  readonly position: Position;
  readonly ply: number;
  /** Absent at the root, like `move`. */
  readonly parent?: GameNode;
  readonly move?: Move;
  /** The move in writing; empty at the root. */
  readonly text: string;
  readonly children: GameNode[];
  /** A comment that stands before the move, at the head of a variation. */
  lead?: string;
  comment?: string;
  /** `$n` marks. */
  marks?: number[];
}

export interface RecordResult {
  readonly winner: Color | null;
  /** `unknown` when a record gives a result that neither its moves nor its tags explain. */
  readonly reason: string;
}

export interface GameRecord {
  readonly tags: Readonly<Record<string, string>>;
  readonly root: GameNode;
  readonly result: RecordResult | null;
}

export const rootNode = (position: Position): GameNode => ({ position, ply: 0, text: "", children: [] });

/** Adds a legal move as the last child. */
export function addMove(parent: GameNode, move: Move): GameNode {
  const { position, ply } = parent;
  const text = formatMove(position, move);
  const node = { position: play(position, move), ply: ply + 1, parent, move, text, children: [] };
  parent.children.push(node);
  return node;
}

/** The child that a legal move leads to, added if it is new. */
export const follow = (parent: GameNode, move: Move): GameNode =>
  parent.children.find((child) => child.move === move) ?? addMove(parent, move);

/** `node`, then the line that continues it. */
export function lineFrom(node: GameNode): GameNode[] {
  const line = [node];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/** The root, then every node down to `node`. */
export function lineTo(node: GameNode): GameNode[] {
  const line = [node];
  for (let previous = node.parent; previous; previous = previous.parent) line.push(previous);
  return line.reverse();
}

/** The nodes of a game given in writing, from its start to its last position. */
export function replay(start: string, moves: readonly string[]): GameNode[] {
  let node = rootNode(parsePosition(start));
  for (const text of moves) node = addMove(node, parseMove(node.position, text));
  return lineTo(node);
}

/** Whether a move can follow, repetition aside: that would take the whole line to judge. */
export const canContinue = ({ move, position, ply }: GameNode): boolean =>
  ply < MAX_PLIES && (move === undefined || !winBy(move, position));

export function outcomeAt(node: GameNode): Outcome | null {
  const [root, ...rest] = lineTo(node);
  return outcome(
    root!.position,
    rest.map(({ move }) => move!),
  );
}

/** "3." before White's move and "3..." before Black's. */
export function moveNumber({ ply, position }: { ply: number; position: Pick<Position, "turn"> }): string {
  return position.turn === "black" ? `${(ply >> 1) + 1}.` : `${(ply + 1) >> 1}...`;
}
