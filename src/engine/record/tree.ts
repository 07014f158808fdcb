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
  readonly children: MoveNode[];
  /** A comment that stands before the move, at the head of a variation. */
  lead?: string;
  comment?: string;
  /** `$n` marks. */
  marks?: number[];
}

/** Any node but the root: a move led to it. */
export interface MoveNode extends GameNode {
  readonly parent: GameNode;
  readonly move: Move;
}

/** Whether a move led to the node, as it did to all but the root. */
export const isMoveNode = (node: GameNode): node is MoveNode => node.parent !== undefined;

/** How a recorded game ended. */
export interface RecordResult {
  readonly winner: Color | null;
  /** `unknown` when a record gives a result that neither its moves nor its tags explain. */
  readonly reason: string;
}

/** One game of a record: its tags, its tree of moves, and its result if it has one. */
export interface GameRecord {
  readonly tags: Readonly<Record<string, string>>;
  readonly root: GameNode;
  readonly result: RecordResult | null;
}

/** The start of a tree, with no moves yet. */
export const rootNode = (position: Position): GameNode => ({ position, ply: 0, text: "", children: [] });

/** Adds a legal move as the last child. */
export function addMove(parent: GameNode, move: Move): MoveNode {
  const { position, ply } = parent;
  const text = formatMove(position, move);
  const node = { position: play(position, move), ply: ply + 1, parent, move, text, children: [] };
  parent.children.push(node);
  return node;
}

/** The child that a legal move leads to, added if it is new. */
export const follow = (parent: GameNode, move: Move): MoveNode =>
  parent.children.find((child) => child.move === move) ?? addMove(parent, move);

/** `node`, then the line that continues it. */
export function lineFrom<First extends GameNode>(node: First): [First, ...MoveNode[]] {
  const line: [First, ...MoveNode[]] = [node];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/** The last node of the line that continues `node`. */
export const endOf = (node: GameNode): GameNode => lineFrom(node).at(-1) ?? node;

/** Every node after the root, down to `node`. */
export function movesTo(node: GameNode): MoveNode[] {
  const moves: MoveNode[] = [];
  for (let step = node; isMoveNode(step); step = step.parent) moves.push(step);
  return moves.reverse();
}

/** The root, then every node down to `node`. */
export function lineTo(node: GameNode): [GameNode, ...MoveNode[]] {
  const moves = movesTo(node);
  return [moves[0]?.parent ?? node, ...moves];
}

/** The nodes of a game given in writing, from its start to its last position. */
export function replay(start: string, moves: readonly string[]): [GameNode, ...MoveNode[]] {
  let node = rootNode(parsePosition(start));
  for (const text of moves) node = addMove(node, parseMove(node.position, text));
  return lineTo(node);
}

/** Whether a move can follow, repetition aside: that would take the whole line to judge. */
export const canContinue = ({ move, position, ply }: GameNode): boolean =>
  ply < MAX_PLIES && (move === undefined || !winBy(move, position));

/** How the rules end the game at `node`, repetition included; null if it goes on. */
export function outcomeAt(node: GameNode): Outcome | null {
  const [root, ...rest] = lineTo(node);
  return outcome(
    root.position,
    rest.map(({ move }) => move),
  );
}

/** "3." before White's move and "3..." before Black's. */
export function moveNumber({ ply, position }: { ply: number; position: Pick<Position, "turn"> }): string {
  return position.turn === "black" ? `${(ply >> 1) + 1}.` : `${(ply + 1) >> 1}...`;
}
