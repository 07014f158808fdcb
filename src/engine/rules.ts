import { type Board, doMove, SIDE, toBoard, toPosition, undoMove } from "./board.ts";
import { type Cell, type Color, opponent } from "./cells.ts";
import { allowedAt, generate, MAX_MOVES } from "./generate.ts";
import { isExit, type Move, originOf } from "./move.ts";
import { type Position, stackAt } from "./position.ts";
import { type Route, routesOf } from "./routes.ts";
import { BLACK, ownerOf } from "./stack.ts";

/** A game that lasts this many plies is drawn. */
export const MAX_PLIES = 1000;
export const REPETITIONS = 3;

/** How a game ended on the board. A draw has no `winner`. */
export interface Outcome {
  readonly winner: Color | null;
  readonly reason: "exit" | "capture" | "repetition" | "length";
}

const scratch = new Int32Array(MAX_MOVES + 1);

/** Every move of the side to move, once each. It does not know if the game is over: `outcome` does. */
export function legalMoves(position: Position): Move[] {
  const end = generate(toBoard(position), scratch, 0);
  const moves: Move[] = [];
  for (let index = 0; index < end; index++) moves.push(scratch[index]!);
  return moves;
}

/** Making a board takes longer than a move on it, so `play` has one. It never reads this board's masks. */
const playing: Board = new Int32Array(SIDE + 1);

/** The position after a legal move: one from `legalMoves` or `parseMove`. */
export function play(position: Position, move: Move): Position {
  // `set` is slow with a frozen array.
  for (let cell = 0; cell < 64; cell++) playing[cell] = position.cells[cell]!;
  playing[SIDE] = position.turn === "black" ? BLACK : 0;
  doMove(playing, move);
  return toPosition(playing);
}

/** The first cell at which the position stops a route, if any. */
export function obstacleOn(position: Position, route: Route): Cell | undefined {
  const stack = stackAt(position, originOf(route.move));
  return route.path.find((cell, step) => !((allowedAt(stack, route, step) >> stackAt(position, cell)) & 1));
}

/** Every cell that a move steps on, bounces included; undefined if its stack cannot make it. */
export function pathOf(position: Position, move: Move): readonly Cell[] | undefined {
  const from = originOf(move);
  return routesOf(stackAt(position, from), from).find(
    (route) => route.move === move && obstacleOn(position, route) === undefined,
  )?.path;
}

/** The win that `move` scored by leading to `after`, if any. */
export function winBy(move: Move, after: Position): Outcome | null {
  const winner = opponent(after.turn);
  if (isExit(move)) return { winner, reason: "exit" };
  for (let cell = 0; cell < 64; cell++) {
    const stack = after.cells[cell]!;
    if (stack !== 0 && ownerOf(stack) === after.turn) return null;
  }
  return { winner, reason: "capture" };
}

/** Equal positions have equal keys. It is much quicker than `formatPosition`, which counts when many are compared. */
export const keyOf = ({ cells, turn }: Position): string => turn + String.fromCharCode(...cells);

/** Follows a game from `start`: give it each move with the position after, and it says if the game ended. */
export function referee(start: Position): (move: Move, after: Position) => Outcome | null {
  const seen = new Map([[keyOf(start), 1]]);
  let ply = 0;
  return (move, after) => {
    const key = keyOf(after);
    const times = (seen.get(key) ?? 0) + 1;
    seen.set(key, times);
    ply++;
    const win = winBy(move, after);
    if (win) return win;
    if (times >= REPETITIONS) return { winner: null, reason: "repetition" };
    return ply >= MAX_PLIES ? { winner: null, reason: "length" } : null;
  };
}

/** How the game made by these legal moves ended, or null if it goes on. */
export function outcome(start: Position, moves: readonly Move[]): Outcome | null {
  const judge = referee(start);
  let position = start;
  for (const move of moves) {
    position = play(position, move);
    const result = judge(move, position);
    if (result) return result;
  }
  return null;
}

/** Counts the move sequences of a given length. A won game has no further moves; draws are ignored. */
export function perft(position: Position, depth: number): number {
  return depth < 1 ? 1 : countLeaves(toBoard(position), depth, new Int32Array(depth * MAX_MOVES + 1), 0);
}

function countLeaves(board: Board, depth: number, moves: Int32Array, start: number): number {
  const end = generate(board, moves, start);
  if (depth <= 1) return end - start;
  let leaves = 0;
  for (let index = start; index < end; index++) {
    const move = moves[index]!;
    if (isExit(move)) continue;
    const overwritten = doMove(board, move);
    leaves += countLeaves(board, depth - 1, moves, end);
    undoMove(board, move, overwritten);
  }
  return leaves;
}
