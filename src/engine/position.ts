import { type Cell, COLORS, type Color } from "./cells.ts";
import { excerpt, GounkiError } from "./errors.ts";
import { formatStack, heightOf, makeStack, ownerOf, roundsIn, type Stack, squaresIn } from "./stack.ts";

/** What stands on the board, and whose turn it is. It never changes: `play` makes a new one. */
export interface Position {
  /** 64 stacks, from a1 to h8. */
  readonly cells: readonly Stack[];
  readonly turn: Color;
}

/** The usual starting position, as text for `parsePosition`. */
export const START = "rsrsrsrs/srsrsrsr/8/8/8/8/RSRSRSRS/SRSRSRSR w";
export const PIECES_PER_SHAPE = 8;

export const makePosition = (cells: Stack[], turn: Color): Position =>
  Object.freeze({ cells: Object.freeze(cells), turn });

/** What a cell holds: 0 if it is empty or off the board. */
export const stackAt = (position: Position, cell: Cell): Stack => position.cells[cell] ?? 0;

/** Reads a position written like `START`, rank 8 first and stacks in brackets, or throws a `GounkiError`. */
export function parsePosition(text: string): Position {
  const [, diagram = "", side] = /^([^\s_]{1,400})[\s_]+([wb])$/i.exec(text.trim()) ?? [];
  const ranks = diagram.split("/").reverse();
  if (!side || ranks.length !== 8) throw new GounkiError("position_form");
  return makePosition(([] as Stack[]).concat(...ranks.map(parseRank)), side.toLowerCase() === "w" ? "white" : "black");
}

/** Most of a position, which a room reads whenever it wakes. */
const LONE_PIECES = new Map([..."RSrs"].map((letter) => [letter, parseStack(letter)]));

function parseRank(text: string, index: number): Stack[] {
  const cells: Stack[] = [];
  for (const token of text.match(/\([^()]*\)|./gu) ?? []) {
    if (Number(token) > 0) for (let empty = Number(token); empty > 0; empty--) cells.push(0);
    else cells.push(LONE_PIECES.get(token) ?? parseStack(token));
  }
  if (cells.length !== 8) throw new GounkiError("rank_length", { rank: index + 1, count: cells.length });
  return cells;
}

function parseStack(token: string): Stack {
  const letters = /^\(?([RS]{1,3}|[rs]{1,3})\)?$/.exec(token)?.[1];
  if (!letters) throw new GounkiError("bad_stack", { text: excerpt(token) });
  const rounds = letters.replace(/s/gi, "").length;
  return makeStack(/[RS]/.test(letters) ? "white" : "black", rounds, letters.length - rounds);
}

/** Writes a position for `parsePosition`. Equal positions give equal text. */
export function formatPosition({ cells, turn }: Position): string {
  let text = "";
  for (let rank = 7; rank >= 0; rank--) {
    let empty = 0;
    for (let file = 0; file < 8; file++) {
      const stack = cells[rank * 8 + file];
      if (stack) {
        text += (empty || "") + (heightOf(stack) > 1 ? `(${formatStack(stack)})` : formatStack(stack));
        empty = 0;
      } else empty++;
    }
    text += (empty || "") + (rank ? "/" : " ");
  }
  return text + turn[0];
}

/** How many rounds and squares a side has, those in stacks included. */
export function countPieces(position: Position, color: Color): { rounds: number; squares: number } {
  const count = { rounds: 0, squares: 0 };
  for (const stack of position.cells) {
    if (ownerOf(stack) !== color) continue;
    count.rounds += roundsIn(stack);
    count.squares += squaresIn(stack);
  }
  return count;
}

/** Like `parsePosition`, but only for a position that a game may start from. */
export function parseStart(text: string): Position {
  const position = parsePosition(text);
  for (const color of COLORS) {
    const { rounds, squares } = countPieces(position, color);
    if (rounds + squares === 0) throw new GounkiError("empty_side");
    if (Math.max(rounds, squares) > PIECES_PER_SHAPE) throw new GounkiError("too_many_pieces");
  }
  return position;
}
