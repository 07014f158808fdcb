import { type Board, doMove, toBoard } from "../engine/board.ts";
import { type Cell, fileOf, OUT, rankOf } from "../engine/cells.ts";
import { isDeployment, isExit, landingsOf } from "../engine/move.ts";
import { makePosition } from "../engine/position.ts";
import { routesOf } from "../engine/routes.ts";
import { BLACK, heightOf, MAX_HEIGHT, PIECES, type Stack } from "../engine/stack.ts";

// What a stack can do on an empty board, indexed by `stack * 64 + cell`. Sets of cells take two
// words, at twice that index.

/** The nine stacks of White. */
export const KINDS: readonly Stack[] = Array.from({ length: PIECES }, (_, index) => index + 1).filter(
  (stack) => heightOf(stack) <= MAX_HEIGHT,
);

/** The turns that a stack needs to get out, deployments included. */
export const TURNS_OUT = new Uint8Array(32 * 64);
/** The cells on which a stack can capture. */
export const REACH = new Int32Array(2 * 32 * 64);
/** The cells from which an enemy can still meet a stack on its way out. */
export const GUARD_POSTS = new Int32Array(2 * 32 * 64);

/** A cell as its owner sees it: the home rank first. */
export const ownView = (side: number, cell: Cell): Cell => (side ? cell ^ 56 : cell);

function mark(table: Int32Array, index: number, cell: Cell): void {
  table[2 * index + (cell >> 5)]! |= 1 << cell;
}

const EMPTY = toBoard(makePosition(Array<Stack>(64).fill(0), "white"));

function turnsOut(stack: Stack, from: Cell): number {
  const index = stack * 64 + from;
  if (TURNS_OUT[index]) return TURNS_OUT[index];
  let best = 99;
  for (const { move } of routesOf(stack, from)) {
    if (isExit(move)) best = 1;
    const ahead = landingsOf(move).filter((cell) => rankOf(cell) > rankOf(from));
    if (best === 1 || ahead.length === 0) continue;
    const board: Board = EMPTY.slice();
    board[from] = stack;
    doMove(board, move);
    for (const cell of ahead) best = Math.min(best, 1 + turnsOut(board[cell]!, cell));
  }
  TURNS_OUT[index] = best;
  return best;
}

for (const kind of KINDS) {
  for (let cell = 0; cell < 64; cell++) {
    const turns = turnsOut(kind, cell);
    for (const side of [0, BLACK]) {
      const index = (kind | side) * 64 + ownView(side, cell);
      TURNS_OUT[index] = turns;
      for (const { move, path } of routesOf(kind, cell)) {
        const end = path.at(-1)!;
        if (!isDeployment(move) && end !== OUT) mark(REACH, index, ownView(side, end));
      }
      // Nothing goes backward, so only what stands level or ahead can interfere, and it closes one file a turn.
      for (let post = rankOf(cell) * 8; post < 64; post++) {
        const spread = Math.min(rankOf(post) - rankOf(cell) + 1, turns);
        if (Math.abs(fileOf(post) - fileOf(cell)) <= spread) mark(GUARD_POSTS, index, ownView(side, post));
      }
    }
  }
}
