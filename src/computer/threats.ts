import { type Board, occupancyIndex } from "../engine/board.ts";
import { type Cell, rankOf } from "../engine/cells.ts";
import { generateFrom } from "../engine/generate.ts";
import { isExit, landingAt, landingCount, type Move } from "../engine/move.ts";
import { BLACK, heightOf, MAX_HEIGHT } from "../engine/stack.ts";
import { ownView, REACH, TURNS_OUT } from "./geometry.ts";

const scratch = new Int32Array(32);
const FAR_RANKS = { white: 0xffffff00 | 0, black: 0x00ffffff };

const cellOf = (side: number, bits: number): number => (side ? 0 : 32) + 31 - Math.clz32(bits & -bits);

/** The stacks of a side that could get out if nothing stood in their way, as a mask of the far half of the board. */
export function nearExit(board: Board, side: number): number {
  let near = 0;
  let cells = board[occupancyIndex(side) + (side ? 0 : 1)]! & (side ? FAR_RANKS.black : FAR_RANKS.white);
  for (; cells !== 0; cells &= cells - 1) {
    const from = cellOf(side, cells);
    if (TURNS_OUT[board[from]! * 64 + from] === 1) near |= cells & -cells;
  }
  return near;
}

/** A move that takes a side out, or 0. It need not be that side's turn. */
export function exitFor(board: Board, side: number): Move {
  for (let cells = nearExit(board, side); cells !== 0; cells &= cells - 1) {
    const end = generateFrom(board, cellOf(side, cells), scratch, 0);
    for (let index = 0; index < end; index++) if (isExit(scratch[index]!)) return scratch[index]!;
  }
  return 0;
}

/** No stack gets out in one move from further back. */
const NEAR_RANK = 8 - MAX_HEIGHT;

/** Whether a move of this stack can end where `nearExit` would find it. */
export const mayComeNear = (board: Board, from: Cell): boolean =>
  rankOf(ownView(board[from]! & BLACK, from)) + heightOf(board[from]!) >= NEAR_RANK;

/** Whether a stack could capture, if nothing stood in its way. */
export function reachesEnemy(board: Board, from: Cell): boolean {
  const reach = 2 * (board[from]! * 64 + from);
  const enemies = occupancyIndex((board[from]! & BLACK) ^ BLACK);
  return ((REACH[reach]! & board[enemies]!) | (REACH[reach + 1]! & board[enemies + 1]!)) !== 0;
}

const distance = (one: Cell, other: Cell): number =>
  Math.max(Math.abs((one & 7) - (other & 7)), Math.abs((one >> 3) - (other >> 3)));

/** Whether a move lands on a stack, or near enough to stand in its way out. */
export function mayStop(board: Board, move: Move, runner: Cell): boolean {
  const height = heightOf(board[runner]!);
  for (let index = landingCount(move) - 1; index >= 0; index--) {
    if (distance(landingAt(move, index), runner) < height) return true;
  }
  return false;
}

/** Whether the stack on `from` is near enough to have such a move. */
export const mayStopFrom = (board: Board, from: Cell, runner: Cell): boolean =>
  distance(from, runner) < heightOf(board[from]!) + heightOf(board[runner]!);

/** The turns that the fastest of the stacks that a move has just placed needs to get out. */
export function turnsOutAfter(board: Board, move: Move): number {
  let fewest = 99;
  for (let index = landingCount(move) - 1; index >= 0; index--) {
    const cell = landingAt(move, index);
    fewest = Math.min(fewest, TURNS_OUT[board[cell]! * 64 + cell]!);
  }
  return fewest;
}
