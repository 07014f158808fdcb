import { type Board, occupancyIndex, SIDE } from "../engine/board.ts";
import { generate, generateFrom, MAX_MOVES } from "../engine/generate.ts";
import { isDeployment, landingAt, landingCount, type Move, originOf } from "../engine/move.ts";
import { BLACK, heightOf, type Stack } from "../engine/stack.ts";
import { MAX_PLY } from "./score.ts";
import { mayComeNear, mayStop, reachesEnemy } from "./threats.ts";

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

function priorityOf(board: Board, move: Move, ply: number, first: Move): number {
  if (move === first) return FIRST;
  const victim = victimOf(board, move);
  if (victim) return CAPTURE + 4 * heightOf(victim) - heightOf(board[originOf(move)]!);
  if (move === killers[2 * ply]) return KILLER + 1;
  return move === killers[2 * ply + 1] ? KILLER : history[historyIndex(board, move)]!;
}

// Each of the lists below is written from `start`, ranked, and gives where it ends. `first` is the move to try first.

/** All the moves of the stacks that may capture, and of those on three more cells. */
function generateSome(board: Board, start: number, one = -1, two = -1, three = -1): number {
  let end = start;
  for (let half = 0; half < 2; half++) {
    for (let cells = board[occupancyIndex(board[SIDE]!) + half]!; cells !== 0; cells &= cells - 1) {
      const from = half * 32 + 31 - Math.clz32(cells & -cells);
      if (from === one || from === two || from === three || reachesEnemy(board, from)) {
        end = generateFrom(board, from, moves, end);
      }
    }
  }
  return end;
}

/** The captures of stacks that are taller than `height`. */
export function listCaptures(board: Board, start: number, ply: number, height: number): number {
  let kept = start;
  for (let index = start, end = generateSome(board, start); index < end; index++) {
    const move = moves[index]!;
    const victim = victimOf(board, move);
    if (!victim || heightOf(victim) <= height) continue;
    priorities[kept] = priorityOf(board, move, ply, 0);
    moves[kept++] = move;
  }
  return kept;
}

/** The captures, and the moves that refuted like positions. One of these mostly settles it, and spares listing the rest. */
export function listLikely(board: Board, start: number, ply: number, first: Move): number {
  const end = generateSome(board, start, originOf(first), originOf(killers[2 * ply]!), originOf(killers[2 * ply + 1]!));
  let kept = start;
  for (let index = start; index < end; index++) {
    priorities[kept] = priorityOf(board, moves[index]!, ply, first);
    if (priorities[kept]! >= KILLER) moves[kept++] = moves[index]!;
  }
  return kept;
}

/** The moves that `listLikely` leaves out. */
export function listRest(board: Board, start: number, ply: number, first: Move): number {
  let kept = start;
  for (let index = start, end = generate(board, moves, start); index < end; index++) {
    priorities[kept] = priorityOf(board, moves[index]!, ply, first);
    if (priorities[kept]! < KILLER) moves[kept++] = moves[index]!;
  }
  return kept;
}

/** The moves that may stop the exit `threat`, or else one move to lose with. */
export function listDefences(board: Board, start: number, ply: number, first: Move, threat: Move): number {
  const end = generate(board, moves, start);
  let kept = start;
  for (let index = start; index < end; index++) {
    const move = moves[index]!;
    if (!mayStop(board, move, originOf(threat))) continue;
    priorities[kept] = priorityOf(board, move, ply, first);
    moves[kept++] = move;
  }
  return Math.min(Math.max(kept, start + 1), end);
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
