import { type Board, doMove, hasPieces, occupancyIndex, SIDE, toBoard, undoMove } from "../engine/board.ts";
import type { Move } from "../engine/move.ts";
import type { Position } from "../engine/position.ts";
import { BLACK } from "../engine/stack.ts";
import { evaluate, mayCapture } from "./evaluate.ts";
import { CHECK_KEYS, hashChange, hashOf, SLOT_KEYS, turnChange } from "./hash.ts";
import {
  dropMinor,
  forgetOrdering,
  learnCutoff,
  listCaptures,
  listDefences,
  listLikely,
  listRest,
  nextMove,
  victimOf,
} from "./ordering.ts";
import { scramble } from "./random.ts";
import { DECISIVE, MAX_PLY, WIN } from "./score.ts";
import { AT_LEAST, AT_MOST, EXACT, Table } from "./table.ts";
import { exitFor, nearExit } from "./threats.ts";

export interface Limits {
  nodes: number;
  /** On the `performance.now()` clock. */
  deadline: number;
  /** The most by which a position may be misjudged, and the seed that picks each error. */
  noise: number;
  seed: number;
}

const FUTILITY_MARGIN = 90;
const CAPTURE_MARGIN = 260;

/** A stack must be taller than this for its capture to make up a deficit. Any capture may stop a forced loss. */
const heightToMakeUp = (deficit: number): number => (deficit > DECISIVE / 2 ? 0 : deficit / CAPTURE_MARGIN);

/** One alpha-beta search, called with growing depths. */
export class Searcher {
  nodes = 0;
  stopped = false;
  /** The best line found from each ply. The root's is only replaced by a fully searched move. */
  readonly #lines = new Int32Array(MAX_PLY * MAX_PLY);
  readonly #lineLengths = new Int32Array(MAX_PLY + 1);
  #rootScore = 0;
  readonly #board: Board;
  readonly #limits: Limits;
  readonly #table: Table;
  readonly #slots = new Int32Array(MAX_PLY + 1);
  readonly #checks = new Int32Array(MAX_PLY + 1);
  /** Positions that the game has already seen twice. */
  readonly #drawn: ReadonlySet<number>;

  constructor(position: Position, drawn: ReadonlySet<number>, limits: Limits) {
    this.#board = toBoard(position);
    this.#drawn = drawn;
    this.#limits = limits;
    this.#table = new Table(Math.min(limits.nodes, (limits.deadline - performance.now()) * 3000));
    this.#slots[0] = hashOf(SLOT_KEYS, this.#board);
    this.#checks[0] = hashOf(CHECK_KEYS, this.#board);
    forgetOrdering();
  }

  /** Searches to `depth`. If stopped part-way, it gives the best move that it finished. */
  deepen(depth: number): { score: number; line: Move[] } {
    this.#search(depth, 0, -WIN, WIN, 0, false);
    return { score: this.#rootScore, line: [...this.#lines.subarray(0, this.#lineLengths[0])] };
  }

  #outOfBudget(): boolean {
    const { nodes, deadline } = this.#limits;
    this.nodes++;
    // There must be a move to give before the search may stop.
    if (this.#lineLengths[0] === 0) return false;
    if (this.nodes >= nodes || ((this.nodes & 255) === 0 && performance.now() >= deadline)) this.stopped = true;
    return this.stopped;
  }

  #judge(ply: number): number {
    const { noise, seed } = this.#limits;
    return evaluate(this.#board) + (noise && scramble(this.#checks[ply]! ^ seed) % noise);
  }

  #repeats(ply: number): boolean {
    const check = this.#checks[ply]!;
    for (let earlier = ply - 4; earlier >= 0; earlier -= 2) if (this.#checks[earlier] === check) return true;
    return this.#drawn.size > 0 && this.#drawn.has(check);
  }

  #noteHashes(ply: number, move: Move, overwritten: number): void {
    this.#slots[ply + 1] = this.#slots[ply]! + hashChange(SLOT_KEYS, move, overwritten);
    this.#checks[ply + 1] = this.#checks[ply]! + hashChange(CHECK_KEYS, move, overwritten);
  }

  #extendLine(ply: number, move: Move, rest: number): void {
    this.#lines[ply * MAX_PLY] = move;
    this.#lines.copyWithin(ply * MAX_PLY + 1, (ply + 1) * MAX_PLY, (ply + 1) * MAX_PLY + rest);
    this.#lineLengths[ply] = rest + 1;
  }

  /** With no depth left, only captures and answers to a threat of leaving the board are searched. */
  #search(depth: number, ply: number, floor: number, ceiling: number, start: number, mayPass: boolean): number {
    const board = this.#board;
    const side = board[SIDE]!;
    const root = ply === 0;
    if (this.#outOfBudget()) return 0;
    if (!root) {
      this.#lineLengths[ply] = 0;
      if (!hasPieces(board, side)) return ply - WIN;
      if (this.#repeats(ply)) return 0;
      const exit = exitFor(board, side);
      if (exit) {
        this.#extendLine(ply, exit, 0);
        return WIN - ply - 1;
      }
      if (ply >= MAX_PLY - 2) return this.#judge(ply);
    }

    const principal = ceiling - floor > 1;
    let alpha = Math.max(floor, ply - WIN);
    const beta = Math.min(ceiling, WIN - ply);
    if (alpha >= beta) return alpha;

    const table = this.#table;
    const entry = depth > 0 ? table.find(this.#slots[ply]!, this.#checks[ply]!) : -1;
    if (entry >= 0 && !principal && table.depth(entry) >= depth) {
      const score = table.score(entry, ply);
      if (table.bound(entry) & (score >= beta ? AT_LEAST : AT_MOST)) return score;
    }

    const threat = exitFor(board, side ^ BLACK);
    const threatened = threat !== 0;
    const quiescent = depth <= 0 && !threatened;
    // Once a forced result is at stake nothing is pruned, so "wins in N" is exact.
    const selective = !threatened && Math.abs(alpha) < DECISIVE && Math.abs(beta - 1) < DECISIVE;
    const standing = threatened ? 0 : this.#judge(ply);
    let best = -WIN;
    if (quiescent) {
      if (standing >= beta || !mayCapture(board)) return standing;
      best = standing;
      alpha = Math.max(alpha, standing);
    } else if (selective && !principal && standing >= beta) {
      if (depth <= 3 && standing - FUTILITY_MARGIN * depth >= beta) return standing;
      if (mayPass && depth >= 3 && this.#passHolds(depth, ply, beta, start)) return beta;
    }

    const first = root ? this.#lines[0]! : entry < 0 ? 0 : table.move(entry);
    let end = start;
    if (threatened) end = listDefences(board, start, ply, first, threat);
    else if (quiescent) end = listCaptures(board, start, ply, heightToMakeUp(alpha - standing));
    else end = listLikely(board, start, ply, first);
    let isListWhole = threatened || quiescent;

    let bestMove = 0;
    let searched = 0;
    let hasDropped = false;
    for (let index = start; ; index++) {
      if (index === end && !isListWhole) {
        end = listRest(board, end, ply, first);
        isListWhole = true;
        hasDropped = false;
      }
      if (index === end) break;
      const move = nextMove(index, end);
      const quiet = victimOf(board, move) === 0;
      const overwritten = doMove(board, move);
      const forcing = exitFor(board, side) !== 0;
      const minor = selective && quiet && !forcing && best > -DECISIVE;
      const hopeless =
        minor && !principal && depth <= 3 && (searched > 6 * depth || standing + FUTILITY_MARGIN * depth <= alpha);
      const ignoresThreat = threatened && searched > 0 && exitFor(board, side ^ BLACK) !== 0;
      if (hopeless || ignoresThreat) {
        undoMove(board, move, overwritten);
        // Every minor move that is left is as hopeless, unless it could clear a stack's way out.
        if (hopeless && !hasDropped && !nearExit(board, side)) end = dropMinor(board, index + 1, end);
        hasDropped ||= hopeless;
        continue;
      }

      this.#noteHashes(ply, move, overwritten);
      const next = forcing && depth > 0 ? depth : depth - 1;
      let score = alpha + 1;
      if (searched > 0 && depth > 0) {
        const late = minor && searched >= 2 && depth >= 3;
        const reduction = late ? Math.floor(0.75 + (Math.log(depth) * Math.log(searched)) / 2) - Number(principal) : 0;
        if (reduction > 0) score = -this.#search(Math.max(next - reduction, 1), ply + 1, -alpha - 1, -alpha, end, true);
        if (score > alpha && principal) score = -this.#search(next, ply + 1, -alpha - 1, -alpha, end, true);
      }
      if (score > alpha) score = -this.#search(next, ply + 1, -beta, -alpha, end, true);
      undoMove(board, move, overwritten);
      if (this.stopped) return 0;
      searched++;

      best = Math.max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      bestMove = move;
      if (principal) this.#extendLine(ply, move, this.#lineLengths[ply + 1]!);
      if (root) this.#rootScore = score;
      if (score < beta) continue;
      if (quiet && depth > 0) learnCutoff(board, start, index, ply, depth);
      break;
    }

    if (depth > 0) {
      const bound = best >= beta ? AT_LEAST : bestMove ? EXACT : AT_MOST;
      const remembered = bestMove || (entry < 0 ? 0 : table.move(entry));
      table.store(this.#slots[ply]!, this.#checks[ply]!, remembered, best, ply, depth, bound);
    }
    return best;
  }

  /** Null-move pruning: a side that is still ahead after passing need not be searched. */
  #passHolds(depth: number, ply: number, beta: number, start: number): boolean {
    const board = this.#board;
    const side = board[SIDE]!;
    // With only a stack or two, having to move can be the very thing that loses.
    const stacks = board[occupancyIndex(side)]! | board[occupancyIndex(side) + 1]!;
    const others = stacks & (stacks - 1);
    if ((others & (others - 1)) === 0) return false;
    this.#slots[ply + 1] = this.#slots[ply]! + turnChange(side);
    this.#checks[ply + 1] = this.#checks[ply]! + turnChange(side);
    board[SIDE] = side ^ BLACK;
    const score = -this.#search(depth - 3 - (depth >> 2), ply + 1, -beta, 1 - beta, start, false);
    board[SIDE] = side;
    return score >= beta;
  }
}
