import { type Cell, OUT } from "./cells.ts";
import { landingAt, landingCount, type Move, originOf, pieceLeft } from "./move.ts";
import { makePosition, type Position } from "./position.ts";
import { BLACK, PIECES, type Stack } from "./stack.ts";

/**
 * A position that changes in place, for counting and searching: 64 stacks, an always empty `OUT`,
 * the occupied cells of each side as two 32-bit masks, and the side to move (0 or `BLACK`).
 */
export type Board = Int32Array;

export const SIDE = 69;

/** Where a side's mask for ranks 1 to 4 is; the one for ranks 5 to 8 follows it. */
export const occupancyIndex = (side: number): number => 65 + (side >> 3);

export const hasPieces = (board: Board, side: number): boolean =>
  (board[occupancyIndex(side)]! | board[occupancyIndex(side) + 1]!) !== 0;

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export const stackCount = (board: Board, side: number): number =>
  bitCount(board[occupancyIndex(side)]!) + bitCount(board[occupancyIndex(side) + 1]!);

function put(board: Board, cell: Cell, stack: Stack): void {
  const old = board[cell]!;
  if (old) board[occupancyIndex(old & BLACK) + (cell >> 5)]! ^= 1 << cell;
  if (stack) board[occupancyIndex(stack & BLACK) + (cell >> 5)]! ^= 1 << cell;
  board[cell] = stack;
}

export function toBoard(position: Position): Board {
  const board = new Int32Array(SIDE + 1);
  for (let cell = 0; cell < 64; cell++) put(board, cell, position.cells[cell]!);
  board[SIDE] = position.turn === "black" ? BLACK : 0;
  return board;
}

const NO_STACKS: Stack[] = Array.from({ length: 64 }, () => 0);

export function toPosition(board: Board): Position {
  const cells = NO_STACKS.slice();
  for (let cell = 0; cell < 64; cell++) cells[cell] = board[cell]!;
  return makePosition(cells, board[SIDE] ? "black" : "white");
}

/** Plays a legal move, and returns the stacks that it overwrote, for `undoMove`. */
export function doMove(board: Board, move: Move): number {
  const side = board[SIDE]!;
  const count = landingCount(move);
  let from = originOf(move);
  const lifted = board[from]!;
  let overwritten = lifted;
  put(board, from, 0);
  for (let index = 0; index < count; index++) {
    const cell = landingAt(move, index);
    if (cell === OUT) break;
    const old = board[cell]!;
    const friends = (old & BLACK) === side ? old & PIECES : 0;
    overwritten |= old << (5 + 5 * index);
    put(board, cell, friends + (count === 1 ? lifted : pieceLeft(from, cell) | side));
    from = cell;
  }
  board[SIDE] = side ^ BLACK;
  return overwritten;
}

/** The stack that a move lifted, at 0, and then what stood on each of its landings. */
export const overwrittenAt = (overwritten: number, index: number): Stack => (overwritten >> (5 * index)) & 31;

export function undoMove(board: Board, move: Move, overwritten: number): void {
  for (let index = landingCount(move) - 1; index >= 0; index--) {
    put(board, landingAt(move, index), overwrittenAt(overwritten, index + 1));
  }
  put(board, originOf(move), overwrittenAt(overwritten, 0));
  board[SIDE]! ^= BLACK;
}
