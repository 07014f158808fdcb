import { type Board, bitCount, occupancyIndex, SIDE } from "../engine/board.ts";
import { BLACK, heightOf } from "../engine/stack.ts";
import { GUARD_POSTS, KINDS, ownView, REACH, TURNS_OUT } from "./geometry.ts";
import { WEIGHTS } from "./weights.ts";

// A position is a list of terms for each side. Each term has two weights, for a full and an empty
// board, which scripts/tune.ts fits to self-play. 100 is about one square.

/** Kind of stack × rank × distance from the side edge. */
const PLACE = 0;
/** Turns to get out (1 to 5) × enemies placed to stop it (0 to 4). */
const RUNNER = PLACE + 9 * 8 * 4;
/** Owner to move or not × height × attacked or not × defended or not. */
const SAFETY = RUNNER + 5 * 5;
/** Each of the four home ranks × how many of its cells the side can capture on. */
const COVER = SAFETY + 2 * 3 * 4;
/** Turns needed by the unstoppable stack that wins the race (1 to 5). */
const RACE = COVER + 4 * 9;
const TEMPO = RACE + 5;
export const TERM_COUNT = TEMPO + 1;

const FULL_BOARD = 32;
const NO_RUNNER = 99;

const PLACES = new Int16Array(32 * 64);
KINDS.forEach((kind, order) => {
  for (let cell = 0; cell < 64; cell++) {
    const term = PLACE + order * 32 + (cell >> 3) * 4 + Math.min(cell & 7, 7 - (cell & 7));
    for (const side of [0, BLACK]) PLACES[(kind | side) * 64 + ownView(side, cell)] = term;
  }
});

/** The last position's terms: the mover's as they are, the other side's plus `TERM_COUNT`. */
export const tally = { terms: new Int32Array(256), length: 0, fullness: 0 };
const reach = new Int32Array(4);
const fastest = new Int32Array(2);

export function listTerms(board: Board): void {
  const { terms } = tally;
  let length = 0;
  let pieces = 0;

  for (let waits = 0; waits < 2; waits++) {
    const side = board[SIDE]! ^ (waits * BLACK);
    const offset = waits * TERM_COUNT;
    const enemyLow = board[occupancyIndex(side ^ BLACK)]!;
    const enemyHigh = board[occupancyIndex(side ^ BLACK) + 1]!;
    let low = 0;
    let high = 0;
    fastest[waits] = NO_RUNNER;
    for (let half = 0; half < 2; half++) {
      for (let cells = board[occupancyIndex(side) + half]!; cells !== 0; cells &= cells - 1) {
        const cell = half * 32 + 31 - Math.clz32(cells & -cells);
        const index = board[cell]! * 64 + cell;
        terms[length++] = offset + PLACES[index]!;
        low |= REACH[2 * index]!;
        high |= REACH[2 * index + 1]!;
        const turns = TURNS_OUT[index]!;
        if (turns > 5) continue;
        const guards = bitCount(GUARD_POSTS[2 * index]! & enemyLow) + bitCount(GUARD_POSTS[2 * index + 1]! & enemyHigh);
        terms[length++] = offset + RUNNER + (turns - 1) * 5 + Math.min(guards, 4);
        if (guards === 0 && turns < fastest[waits]!) fastest[waits] = turns;
      }
    }
    reach[2 * waits] = low;
    reach[2 * waits + 1] = high;
    for (let rank = 0; rank < 4; rank++) {
      const covered = side ? high >>> (24 - 8 * rank) : low >>> (8 * rank);
      terms[length++] = offset + COVER + rank * 9 + bitCount(covered & 255);
    }
  }

  for (let waits = 0; waits < 2; waits++) {
    const first = waits * (TERM_COUNT + 12) + SAFETY;
    for (let half = 0; half < 2; half++) {
      const defended = reach[2 * waits + half]!;
      const attacked = reach[2 * (1 - waits) + half]!;
      let cells = board[occupancyIndex(board[SIDE]! ^ (waits * BLACK)) + half]!;
      for (; cells !== 0; cells &= cells - 1) {
        const bit = 31 - Math.clz32(cells & -cells);
        const height = heightOf(board[half * 32 + bit]!);
        pieces += height;
        terms[length++] = first + (height - 1) * 4 + ((attacked >> bit) & 1) * 2 + ((defended >> bit) & 1);
      }
    }
  }

  // The side to move wins a level race.
  if (fastest[1]! < fastest[0]!) terms[length++] = TERM_COUNT + RACE + fastest[1]! - 1;
  else if (fastest[0] !== NO_RUNNER) terms[length++] = RACE + fastest[0]! - 1;
  terms[length++] = TEMPO;
  tally.length = length;
  tally.fullness = Math.min(pieces / FULL_BOARD, 1);
}

// Both weights of a term share one word, so that one addition sums the two.
const packed = new Int32Array(2 * TERM_COUNT);

export function useWeights(weights: ArrayLike<number>): void {
  for (let term = 0; term < TERM_COUNT; term++) {
    packed[term] = (Math.round(weights[2 * term]!) << 16) + Math.round(weights[2 * term + 1]!);
    packed[TERM_COUNT + term] = -packed[term]!;
  }
}
useWeights(WEIGHTS);

/** How well the side to move stands, in a position where nothing is about to be captured. */
export function evaluate(board: Board): number {
  listTerms(board);
  const { terms, length, fullness } = tally;
  let sum = 0;
  for (let index = 0; index < length; index++) sum = (sum + packed[terms[index]!]!) | 0;
  const full = (sum + 0x8000) >> 16;
  const empty = (sum << 16) >> 16;
  return (full * fullness + empty * (1 - fullness)) | 0;
}

/** Whether the side to move may have a capture. It holds only for the position that was last evaluated. */
export function mayCapture(board: Board): boolean {
  const enemies = occupancyIndex(board[SIDE]! ^ BLACK);
  return ((reach[0]! & board[enemies]!) | (reach[1]! & board[enemies + 1]!)) !== 0;
}
