import { type Board, overwrittenAt, SIDE } from "../engine/board.ts";
import { landingAt, landingCount, type Move, originOf, pieceLeft } from "../engine/move.ts";
import { BLACK, roundsIn, squaresIn } from "../engine/stack.ts";
import { scramble } from "./random.ts";

// A position's hash is the sum of a key for each piece, so stacking and deploying are plain additions.

function makeKeys(seed: number): Int32Array {
  return Int32Array.from({ length: 32 * 64 }, (_, index) => {
    const stack = index >> 6;
    const piece = seed + ((stack & BLACK) * 64 + (index & 63)) * 2;
    return Math.imul(roundsIn(stack), scramble(piece)) + Math.imul(squaresIn(stack), scramble(piece + 1));
  });
}

/** Two independent hashes: one picks the table's slot, the other confirms it. */
export const SLOT_KEYS = makeKeys(10_000);
export const CHECK_KEYS = makeKeys(20_000);

const BLACK_TO_MOVE = 0x5bd1e995;
export const turnChange = (side: number): number => (side ? -BLACK_TO_MOVE : BLACK_TO_MOVE);

export function hashOf(keys: Int32Array, board: Board): number {
  let hash = board[SIDE] ? BLACK_TO_MOVE : 0;
  for (let cell = 0; cell < 64; cell++) hash = (hash + keys[board[cell]! * 64 + cell]!) | 0;
  return hash;
}

/** What a move that stays on the board adds to the hash. `overwritten` is what `doMove` gave. */
export function hashChange(keys: Int32Array, move: Move, overwritten: number): number {
  const stack = overwrittenAt(overwritten, 0);
  const side = stack & BLACK;
  let from = originOf(move);
  let change = turnChange(side) - keys[stack * 64 + from]!;
  const count = landingCount(move);
  if (count === 1) {
    const to = landingAt(move, 0);
    const met = overwrittenAt(overwritten, 1);
    const captured = (met & BLACK) === side ? 0 : met;
    return (change + keys[stack * 64 + to]! - keys[captured * 64 + to]!) | 0;
  }
  for (let step = 0; step < count; step++) {
    const to = landingAt(move, step);
    change += keys[(pieceLeft(from, to) | side) * 64 + to]!;
    from = to;
  }
  return change | 0;
}
