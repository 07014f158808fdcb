import { type Board, occupancyIndex, SIDE } from "./board.ts";
import { type Cell, OUT } from "./cells.ts";
import { isDeployment, originOf } from "./move.ts";
import { type Route, routesOf } from "./routes.ts";
import { BLACK, heightOf, MAX_HEIGHT, type Stack } from "./stack.ts";

/** No position has more: 64 cells of at most 20 moves. */
export const MAX_MOVES = 1280;

/**
 * The set of stacks that may stand on a route's step for the move to be legal, one bit for each.
 * This is the whole of the rules on what blocks, stacks and captures.
 */
export function allowedAt(stack: Stack, { move, path }: Route, step: number): number {
  const cell = path[step]!;
  if (cell === OUT || cell === originOf(move)) return -1;
  const deploys = isDeployment(move);
  if (!deploys && step < path.length - 1) return 1;
  const arriving = deploys ? path.filter((other) => other === cell).length : heightOf(stack);
  let allowed = 1;
  for (let other = 1; other < 32; other++) {
    const friendly = (other & BLACK) === (stack & BLACK);
    if (friendly ? heightOf(other) + arriving <= MAX_HEIGHT : !deploys) allowed |= 1 << other;
  }
  return allowed;
}

// A row is a move, its three cells packed in one word, each cell's `allowedAt`, and whether the row
// before may already have given this move. Rows are filled on first use, to keep start-up short.
const ROW = 6;
const rows = new Int32Array(ROW * 13_000);
const spans = new Int32Array(2 * 32 * 64);
let filled = ROW;

function fillRows(stack: Stack, from: Cell, key: number): void {
  spans[key] = filled;
  for (const route of [...routesOf(stack, from)].sort((a, b) => a.move - b.move)) {
    const { move, path } = route;
    const repeats = filled > spans[key]! && rows[filled - ROW] === move;
    // A lone piece's ways out are all alike, and its loop does not look for repeats.
    if (repeats && heightOf(stack) === 1) continue;
    const allowed = [0, 1, 2].map((step) => (step < path.length ? allowedAt(stack, route, step) : -1));
    const cells = path.reduce((word, cell, step) => word | (cell << (8 * step)), 0);
    rows.set([move, cells, ...allowed, Number(repeats)], filled);
    filled += ROW;
  }
  spans[key + 1] = filled;
}

/** Writes the moves of the stack on `from` into `moves` at `start`, and returns where they end. */
export function generateFrom(board: Board, from: Cell, moves: Int32Array, start: number): number {
  const stack = board[from]!;
  const key = (stack * 64 + from) * 2;
  if (spans[key] === 0) fillRows(stack, from, key);
  const last = spans[key + 1]!;
  let end = start;
  // Each move is written, then kept or not by arithmetic: a branch here would be unpredictable.
  if (heightOf(stack) === 1) {
    for (let row = spans[key]!; row < last; row += ROW) {
      moves[end] = rows[row]!;
      end += (rows[row + 2]! >> board[rows[row + 1]!]!) & 1;
    }
    return end;
  }
  for (let row = spans[key]!; row < last; row += ROW) {
    const move = rows[row]!;
    if (rows[row + 5] && end > start && moves[end - 1] === move) continue;
    const cells = rows[row + 1]!;
    moves[end] = move;
    end +=
      (rows[row + 2]! >> board[cells & 255]!) &
      (rows[row + 3]! >> board[(cells >> 8) & 255]!) &
      (rows[row + 4]! >> board[cells >> 16]!) &
      1;
  }
  return end;
}

/** Writes every legal move into `moves` at `start`, and returns where they end. */
export function generate(board: Board, moves: Int32Array, start: number): number {
  const index = occupancyIndex(board[SIDE]!);
  let end = start;
  for (let half = 0; half < 2; half++) {
    for (let cells = board[index + half]!; cells !== 0; cells &= cells - 1) {
      end = generateFrom(board, half * 32 + 31 - Math.clz32(cells & -cells), moves, end);
    }
  }
  return end;
}
