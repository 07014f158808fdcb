import { type Board, doMove, hasPieces, occupancyIndex, SIDE, stackCount, toBoard, undoMove } from "../engine/board.ts";
import type { Cell } from "../engine/cells.ts";
import { generateFrom, MAX_MOVES } from "../engine/generate.ts";
import { isExit, type Move, originOf } from "../engine/move.ts";
import type { Position } from "../engine/position.ts";
import { legalMoves, play, winBy } from "../engine/rules.ts";
import { BLACK } from "../engine/stack.ts";
import { victimOf } from "./ordering.ts";
import { exitFor, mayComeNear, mayStop, mayStopFrom, nearExit, turnsOutAfter } from "./threats.ts";

// Exhaustive search, with no evaluation and no pruning that could miss a defence. So a win that it finds is certain.

/** Whether a side could win with its next move, if the other side's move helped it: that can at most make two stacks one. */
const mayWinAtOnce = (board: Board, side: number): boolean =>
  nearExit(board, side) !== 0 || stackCount(board, side ^ BLACK) <= 2;

/** In a direct win, each move captures, or leaves a stack within so many turns of getting out. */
const DIRECT_TURNS = 3;

class Prover {
  readonly #board: Board;
  readonly #moves: Int32Array;
  /** The last move that settled the matter with so many turns left, for each side. It is tried first. */
  readonly #killers: Int32Array;

  /** It looks only for direct wins. */
  readonly #isDirect: boolean;

  constructor(position: Position, turns: number, isDirect = false) {
    this.#isDirect = isDirect;
    this.#board = toBoard(position);
    this.#moves = new Int32Array((2 * turns + 1) * MAX_MOVES);
    this.#killers = new Int32Array(2 * turns + 2);
  }

  /** Whether `move` wins within `turns` of the mover's turns, itself included. */
  wins(move: Move, turns: number, start = 0): boolean {
    if (isExit(move)) return true;
    const board = this.#board;
    const mustRun = this.#isDirect && turns > 2 && !victimOf(board, move);
    const overwritten = doMove(board, move);
    const isHopeless =
      turns === 1 ||
      (turns === 2 && !mayWinAtOnce(board, board[SIDE]! ^ BLACK)) ||
      (mustRun && turnsOutAfter(board, move) > DIRECT_TURNS);
    const won = !hasPieces(board, board[SIDE]!) || (!isHopeless && !this.#canHold(turns - 1, start));
    undoMove(board, move, overwritten);
    return won;
  }

  #holds(move: Move, turns: number, start: number): boolean {
    const overwritten = doMove(this.#board, move);
    const holds = !this.canWin(turns, start);
    undoMove(this.#board, move, overwritten);
    return holds;
  }

  /**
   * Whether a move of one stack settles the matter. An even `ply` is the winner's, and they count down to 2.
   * `threat` is an exit that the move must stop, or 0.
   */
  #settlesFrom(from: Cell, ply: number, start: number, threat: Move): boolean {
    if (threat && !mayStopFrom(this.#board, from, originOf(threat))) return false;
    const moves = this.#moves;
    const end = generateFrom(this.#board, from, moves, start);
    const killer = this.#killers[ply]!;
    for (let index = start + 1; index < end; index++) {
      if (moves[index] !== killer) continue;
      moves[index] = moves[start]!;
      moves[start] = killer;
    }
    for (let index = start; index < end; index++) {
      const move = moves[index]!;
      if (threat && !mayStop(this.#board, move, originOf(threat))) continue;
      if (!(ply & 1 ? this.#holds(move, ply >> 1, end) : this.wins(move, ply >> 1, end))) continue;
      this.#killers[ply] = move;
      return true;
    }
    return false;
  }

  /** The same for any stack, or any that may come near the exit. The first move mostly settles it, so each stack's are listed apart. */
  #settles(ply: number, start: number, mustComeNear: boolean): boolean {
    const board = this.#board;
    const side = board[SIDE]!;
    const threat = ply & 1 ? exitFor(board, side ^ BLACK) : 0;
    const first = originOf(this.#killers[ply]!);
    if (board[first] && (board[first]! & BLACK) === side && this.#settlesFrom(first, ply, start, threat)) return true;
    for (let half = 0; half < 2; half++) {
      for (let cells = board[occupancyIndex(side) + half]!; cells !== 0; cells &= cells - 1) {
        const from = half * 32 + 31 - Math.clz32(cells & -cells);
        if (from === first || (mustComeNear && !mayComeNear(board, from))) continue;
        if (this.#settlesFrom(from, ply, start, threat)) return true;
      }
    }
    return false;
  }

  canWin(turns: number, start = 0): boolean {
    const board = this.#board;
    const side = board[SIDE]!;
    if (exitFor(board, side)) return true;
    const enemies = stackCount(board, side ^ BLACK);
    if (turns === 1 && enemies > 1) return false;
    const mustComeNear = turns === 2 && enemies > 3 && !nearExit(board, side);
    return this.#settles(2 * turns, start, mustComeNear);
  }

  #canHold(turns: number, start: number): boolean {
    return !!exitFor(this.#board, this.#board[SIDE]!) || this.#settles(2 * turns + 1, start, false);
  }
}

/** Whether a move wins by force within `turns` of the mover's turns, itself included. */
export const winsWithin = (position: Position, move: Move, turns: number): boolean =>
  new Prover(position, turns).wins(move, turns);

/** Every move that wins by force within `turns` of the mover's turns, by exhaustive search. */
export function winningMoves(position: Position, turns: number): Move[] {
  const prover = new Prover(position, turns);
  return legalMoves(position).filter((move) => prover.wins(move, turns));
}

/** The fewest turns in which the side to move wins by force, if that is at most `most`. */
export function fastestWin(position: Position, most: number): number | undefined {
  for (let turns = 1; turns <= most; turns++) if (new Prover(position, turns).canWin(turns)) return turns;
  return undefined;
}

/** The fewest turns in which the opponent wins by force after a move, if that is at most `most`. */
export function fastestLoss(position: Position, move: Move, most: number): number | undefined {
  const after = play(position, move);
  return winBy(move, after) ? undefined : fastestWin(after, most);
}

/** A game from a position that is won in exactly `turns`, in which the loser holds out for all of them. */
export function winningLine(position: Position, turns: number): Move[] {
  const move = legalMoves(position).find((tried) => winsWithin(position, tried, turns))!;
  if (turns === 1) return [move];
  const after = play(position, move);
  const longest = legalMoves(after).filter((tried) => !fastestLoss(after, tried, turns - 2));
  // A defence that takes something is the one that a reader wants to see answered.
  const reply = longest.find((tried) => victimOf(toBoard(after), tried)) ?? longest[0]!;
  return [move, reply, ...winningLine(play(after, reply), turns - 1)];
}

/** Whether the side to move has a direct win within `turns`. It misses a few wins, but takes a fraction of the time. */
export const winsDirectly = (position: Position, turns: number): boolean =>
  new Prover(position, turns, true).canWin(turns);
