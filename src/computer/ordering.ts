import { type Board, SIDE } from "../engine/board.ts";
import { MAX_MOVES } from "../engine/generate.ts";
import { isDeployment, landingAt, landingCount, type Move, originOf } from "../engine/move.ts";
import { BLACK, heightOf, type Stack } from "../engine/stack.ts";
import { MAX_PLY } from "./score.ts";
import { mayComeNear } from "./threats.ts";

const FIRST = 1 << 30;
const CAPTURE = 1 << 28;
const KILLER = 1 << 26;
const HISTORY_LIMIT = 1 << 14;

/** The stack that a move captures, or 0. */
export function victimOf(board: Board, move: Move): Stack {
  const target = board[landingAt(move, 0)]!;
  return (target & BLACK) === board[SIDE] ? 0 : target;
}

const historyIndex = (board: Board, move: Move): number =>
  (board[SIDE]! << 9) |
  (Number(isDeployment(move)) << 12) |
  (originOf(move) << 6) |
  (landingAt(move, landingCount(move) - 1) & 63);

/** The move lists of the line being searched, handed out most promising first. */
export const moves = new Int32Array(MAX_PLY * MAX_MOVES);
const priorities = new Int32Array(MAX_PLY * MAX_MOVES);
const killers = new Int32Array(2 * MAX_PLY);
const history = new Int32Array(1 << 14);

export function forgetOrdering(): void {
  killers.fill(0);
  history.fill(0);
}

export function rankMoves(board: Board, start: number, end: number, ply: number, first: Move): void {
  for (let index = start; index < end; index++) {
    const move = moves[index]!;
    const victim = victimOf(board, move);
    if (move === first) priorities[index] = FIRST;
    else if (victim) priorities[index] = CAPTURE + 4 * heightOf(victim) - heightOf(board[originOf(move)]!);
    else if (move === killers[2 * ply]) priorities[index] = KILLER + 1;
    else if (move === killers[2 * ply + 1]) priorities[index] = KILLER;
    else priorities[index] = history[historyIndex(board, move)]!;
  }
}

/** Brings the best of the remaining moves to `index`. Most lists are cut short, so none is fully sorted. */
export function nextMove(index: number, end: number): Move {
  let best = index;
  for (let other = index + 1; other < end; other++) if (priorities[other]! > priorities[best]!) best = other;
  const move = moves[best]!;
  moves[best] = moves[index]!;
  priorities[best] = priorities[index]!;
  moves[index] = move;
  return move;
}

/** Drops the moves from `start` on that can neither capture nor come near the exit, and returns where the rest end. */
export function dropMinor(board: Board, start: number, end: number): number {
  let kept = start;
  for (let index = start; index < end; index++) {
    const move = moves[index]!;
    if (!victimOf(board, move) && !mayComeNear(board, originOf(move))) continue;
    priorities[kept] = priorities[index]!;
    moves[kept++] = move;
  }
  return kept;
}

/** Rewards the quiet move at `index`, which refuted the position, and blames those tried before it. */
export function learnCutoff(board: Board, start: number, index: number, ply: number, depth: number): void {
  if (killers[2 * ply] !== moves[index]) {
    killers[2 * ply + 1] = killers[2 * ply]!;
    killers[2 * ply] = moves[index]!;
  }
  const weight = Math.min(16 * depth * depth, 1024);
  for (let tried = start; tried <= index; tried++) {
    const at = historyIndex(board, moves[tried]!);
    history[at]! += (tried === index ? weight : -weight) - (history[at]! * weight) / HISTORY_LIMIT;
  }
}
