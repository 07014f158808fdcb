import { victimOf } from "../src/computer/ordering.ts";
import type { Random } from "../src/computer/random.ts";
import { type Board, doMove, hasPieces, SIDE, toBoard, undoMove } from "../src/engine/board.ts";
import { type Cell, rankOf } from "../src/engine/cells.ts";
import { generate, MAX_MOVES } from "../src/engine/generate.ts";
import { isExit, landingAt, landingCount, type Move, originOf } from "../src/engine/move.ts";
import type { Position } from "../src/engine/position.ts";
import { legalMoves } from "../src/engine/rules.ts";
import { BLACK, roundsIn, squaresIn } from "../src/engine/stack.ts";

// The yardstick, after the recipe of Boardspace.net's Gounki robots: fixed-depth alpha-beta that counts
// a square 100, a round 67, and one point per stack for each rank advanced. Move ordering makes it
// faster and leaves its values unchanged. It picks at random among equal moves.

const WIN = 100_000;
const MAX_DEPTH = 9;
const moves = new Int32Array((MAX_DEPTH + 1) * MAX_MOVES);
const killers = new Int32Array(MAX_DEPTH + 1);

/** What the stack on a cell is worth to White. */
function worth(board: Board, cell: Cell): number {
  const stack = board[cell]!;
  if (!stack) return 0;
  const material = 100 * squaresIn(stack) + 67 * roundsIn(stack);
  return stack & BLACK ? -(material + 7 - rankOf(cell)) : material + rankOf(cell);
}

function worthAround(board: Board, move: Move): number {
  const from = originOf(move);
  let sum = worth(board, from);
  for (let step = 0; step < landingCount(move); step++) {
    const cell = landingAt(move, step);
    if (cell !== from && (step < 2 || cell !== landingAt(move, 0))) sum += worth(board, cell);
  }
  return sum;
}

/** The mover's value of `move`, where `lead` is White's lead before it. */
function moveValue(board: Board, move: Move, lead: number, depth: number, alpha: number, beta: number): number {
  if (isExit(move)) return WIN + depth;
  const sign = board[SIDE] ? -1 : 1;
  const before = worthAround(board, move);
  const overwritten = doMove(board, move);
  const after = lead - before + worthAround(board, move);
  let value = sign * after;
  if (!hasPieces(board, board[SIDE]!)) value = WIN + depth;
  else if (depth > 1) value = -bestValue(board, after, depth - 1, -beta, -alpha);
  undoMove(board, move, overwritten);
  return value;
}

function bestValue(board: Board, lead: number, depth: number, floor: number, beta: number): number {
  const start = depth * MAX_MOVES;
  const end = generate(board, moves, start);
  let promising = start;
  for (let index = start; index < end; index++) {
    const move = moves[index]!;
    if (isExit(move)) return WIN + depth;
    if (move !== killers[depth] && !victimOf(board, move)) continue;
    moves[index] = moves[promising]!;
    moves[promising++] = move;
  }
  let alpha = floor;
  for (let index = start; index < end && alpha < beta; index++) {
    const value = moveValue(board, moves[index]!, lead, depth, alpha, beta);
    if (value <= alpha) continue;
    alpha = value;
    killers[depth] = moves[index]!;
  }
  return alpha;
}

export function baselineMove(position: Position, depth: number, random: Random): Move {
  const board = toBoard(position);
  const lead = position.cells.reduce((sum, _, cell) => sum + worth(board, cell), 0);
  const guess = (move: Move): number => moveValue(board, move, lead, Math.min(depth, 3), -2 * WIN, 2 * WIN);
  const candidates = legalMoves(position)
    .map((move) => ({ move, order: guess(move) + random() }))
    .sort((a, b) => b.order - a.order);
  let best = { move: 0, value: -2 * WIN };
  for (const { move } of candidates) {
    const value = moveValue(board, move, lead, depth, best.value, 2 * WIN);
    if (value > best.value) best = { move, value };
  }
  return best.move;
}
