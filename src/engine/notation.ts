import { type Cell, formatCell, OUT, parseCell } from "./cells.ts";
import { excerpt, GounkiError } from "./errors.ts";
import { whyIllegal } from "./illegal.ts";
import { isDeployment, isExit, landingAt, landingCount, type Move, makeMove, originOf } from "./move.ts";
import { type Position, stackAt } from "./position.ts";
import { legalMoves, pathOf } from "./rules.ts";
import { heightOf, ownerOf } from "./stack.ts";

/** Writes a legal move of `position` in its standard form, such as `b2-b3`, `c4xd5` or `b2*c3,c4`. */
export function formatMove(position: Position, move: Move): string {
  const from = originOf(move);
  const first = landingAt(move, 0);
  if (!isDeployment(move)) {
    const target = stackAt(position, first);
    const captures = target !== 0 && ownerOf(target) !== position.turn;
    return formatCell(from) + (captures ? "x" : "-") + formatCell(first) + (target && !captures ? "+" : "");
  }
  let text = formatCell(from);
  for (let step = 0; step < landingCount(move); step++) {
    const cell = landingAt(move, step);
    const occupied = (cell !== from && stackAt(position, cell) !== 0) || (step === 2 && cell === first);
    text += (step ? "," : "*") + formatCell(cell) + (occupied ? "+" : "");
  }
  return text;
}

/** Lower case and plain ASCII marks, character for character, so that offsets still fit the original. */
export const fold = (text: string): string =>
  text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u0085\u00ad\u200b-\u200f\u2060]/g, " ")
    .replace(/[×✕]/g, "x")
    .replace(/…/g, ".");

/** Matches a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

// A second digit makes a bad cell (a10), unless it starts a move number or a result (h72.b1, h70-1).
const CELL = /[a-wyz] ?\d(?:\d(?!\d{0,2}\.|-[01]|\/2))?/.source;
const ORIGIN = new RegExp(String.raw`(${CELL})(?:\s*([*+]))?`, "y");
const LANDING = new RegExp(String.raw`\s*(?:[-x,]+\s*)?(${CELL}|out|#)(?:\s*\+)?`, "y");
const EXTRA_STEP = new RegExp(`(?:-|,(?=${CELL}(?![-x*#\\w])))(${CELL})`, "y");

function cellNamed(name: string): Cell {
  const cell = name === "out" || name === "#" ? OUT : parseCell(name.replace(" ", ""));
  if (cell === undefined) throw new GounkiError("bad_cell", { cell: name });
  return cell;
}

/**
 * Reads the move at `offset` of folded text, or returns undefined if none is written there.
 * Only the position tells where a deployment without separators ends.
 */
export function scanMove(position: Position, folded: string, offset: number): { move: Move; end: number } | undefined {
  const origin = matchAt(ORIGIN, folded, offset);
  if (!origin) return undefined;
  const from = cellNamed(origin[1]!);
  const stack = stackAt(position, from);
  const written: string[] = [];
  let end = offset + origin[0].length;
  while (written.length < (origin[2] ? Math.max(heightOf(stack), 1) : 1)) {
    const landing = matchAt(LANDING, folded, end);
    if (!landing) break;
    written.push(landing[1]!);
    end += landing[0].length;
    if (cellNamed(landing[1]!) === OUT) break;
  }
  if (written.length === 0) return undefined;

  const landings = written.map(cellNamed);
  const deploys = origin[2] !== undefined && landings[0] !== OUT;
  const extra = matchAt(EXTRA_STEP, folded, end);
  if (extra && deploys) throw whyIllegal(position, from, [...landings, cellNamed(extra[1]!)], true);
  if (extra) return undefined;

  const move = makeMove(from, landings);
  if (ownerOf(stack) === position.turn && deploys === isDeployment(move) && pathOf(position, move)) {
    return { move, end };
  }
  const wayOut = written[0] === "#" ? firstDeploymentOut(position, from) : undefined;
  if (wayOut === undefined) throw whyIllegal(position, from, landings, deploys);
  return { move: wayOut, end };
}

const firstDeploymentOut = (position: Position, from: Cell): Move | undefined =>
  legalMoves(position)
    .filter((move) => originOf(move) === from && isExit(move))
    .sort((a, b) => (formatMove(position, a) < formatMove(position, b) ? -1 : 1))[0];

const LONGEST_MOVE = 100;

/** Reads one legal move, forgiving case, spaces and marks, or throws a `GounkiError` that says what is wrong. */
export function parseMove(position: Position, text: string): Move {
  const folded = text.length > LONGEST_MOVE ? "" : fold(text).replace(/[\s!?]/g, "");
  const found = scanMove(position, folded, 0);
  if (found?.end === folded.length) return found.move;
  if (found && isDeployment(found.move) && !isExit(found.move) && matchAt(LANDING, folded, found.end)) {
    throw new GounkiError("step_count", { count: landingCount(found.move) });
  }
  throw new GounkiError("unreadable_move", { text: excerpt(text.trim()) });
}
