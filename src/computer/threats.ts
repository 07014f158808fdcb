import { type Board, occupancyIndex } from "../engine/board.ts";
import { generateFrom } from "../engine/generate.ts";
import { isExit, type Move } from "../engine/move.ts";
import { TURNS_OUT } from "./geometry.ts";

const scratch = new Int32Array(32);
const FAR_RANKS = { white: 0xffffff00 | 0, black: 0x00ffffff };

/** A move that takes a side out, or 0. It need not be that side's turn. */
export function exitFor(board: Board, side: number): Move {
  const half = side ? 0 : 1;
  let cells = board[occupancyIndex(side) + half]! & (side ? FAR_RANKS.black : FAR_RANKS.white);
  for (; cells !== 0; cells &= cells - 1) {
    const from = half * 32 + 31 - Math.clz32(cells & -cells);
    if (TURNS_OUT[board[from]! * 64 + from] !== 1) continue;
    const end = generateFrom(board, from, scratch, 0);
    for (let index = 0; index < end; index++) if (isExit(scratch[index]!)) return scratch[index]!;
  }
  return 0;
}
