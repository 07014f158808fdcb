import { type Board, doMove, hasPieces, SIDE, toBoard, undoMove } from "../engine/board.ts";
import { generate, MAX_MOVES } from "../engine/generate.ts";
import { isExit, type Move } from "../engine/move.ts";
import type { Position } from "../engine/position.ts";
import { legalMoves, play, winBy } from "../engine/rules.ts";
import { victimOf } from "./ordering.ts";
import { exitFor } from "./threats.ts";

// Exhaustive search, with no evaluation and no pruning that could miss a defence.

class Prover {
  readonly #board: Board;
  readonly #moves: Int32Array;
  /** The last move that settled the matter with so many turns left, for each side. It is tried first. */
  readonly #killers: Int32Array;

  constructor(position: Position, turns: number) {
    this.#board = toBoard(position);
    this.#moves = new Int32Array((2 * turns + 1) * MAX_MOVES);
    this.#killers = new Int32Array(2 * turns + 2);
  }

  /** Whether `move` wins within `turns` of the mover's turns, itself included. */
  wins(move: Move, turns: number, start = 0): boolean {
    if (isExit(move)) return true;
    const board = this.#board;
    const overwritten = doMove(board, move);
    const won = !hasPieces(board, board[SIDE]!) || (turns > 1 && !this.#canHold(turns - 1, start));
    undoMove(board, move, overwritten);
    return won;
  }

  #list(start: number, killer: number): number {
    const moves = this.#moves;
    const end = generate(this.#board, moves, start);
    for (let index = start + 1; index < end; index++) {
      if (moves[index] === this.#killers[killer]) [moves[start], moves[index]] = [moves[index]!, moves[start]!];
    }
    return end;
  }

  canWin(turns: number, start = 0): boolean {
    if (exitFor(this.#board, this.#board[SIDE]!)) return true;
    const end = this.#list(start, 2 * turns);
    for (let index = start; index < end; index++) {
      if (!this.wins(this.#moves[index]!, turns, end)) continue;
      this.#killers[2 * turns] = this.#moves[index]!;
      return true;
    }
    return false;
  }

  #canHold(turns: number, start: number): boolean {
    const board = this.#board;
    if (exitFor(board, board[SIDE]!)) return true;
    const end = this.#list(start, 2 * turns + 1);
    for (let index = start; index < end; index++) {
      const move = this.#moves[index]!;
      const overwritten = doMove(board, move);
      const holds = !this.canWin(turns, end);
      undoMove(board, move, overwritten);
      if (!holds) continue;
      this.#killers[2 * turns + 1] = move;
      return true;
    }
    return false;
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
