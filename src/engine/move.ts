import { type Cell, fileOf, OUT, rankOf } from "./cells.ts";
import { ROUND, SQUARE, type Stack } from "./stack.ts";

/**
 * A move packed in an integer, so that moves written the same are `===`: the starting cell (6 bits),
 * the number of landings (2 bits) and each landing (7 bits). One landing makes a movement.
 */
export type Move = number;

export const makeMove = (from: Cell, landings: readonly Cell[]): Move =>
  landings.reduce((move, cell, index) => move | (cell << (8 + 7 * index)), from | (landings.length << 6));

/** The cell that a move starts from. */
export const originOf = (move: Move): Cell => move & 63;
export const landingCount = (move: Move): number => (move >> 6) & 3;
export const landingAt = (move: Move, index: number): Cell => (move >> (8 + 7 * index)) & 127;
/** Whether a move spreads a stack piece by piece, rather than moving it whole. */
export const isDeployment = (move: Move): boolean => landingCount(move) > 1;

const OUT_BITS = (OUT << 8) | (OUT << 15) | (OUT << 22);
/** Whether a move leaves the board, and so wins. */
export const isExit = (move: Move): boolean => (move & OUT_BITS) !== 0;

/** Where a move puts pieces, in order: one cell for a movement, and one a step for a deployment. */
export const landingsOf = (move: Move): Cell[] =>
  Array.from({ length: landingCount(move) }, (_, index) => landingAt(move, index));

/** The piece that a deployment leaves after stepping between two neighbouring cells. */
export const pieceLeft = (from: Cell, to: Cell): Stack =>
  fileOf(from) !== fileOf(to) && rankOf(from) !== rankOf(to) ? ROUND : SQUARE;
