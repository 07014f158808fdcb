// Moves in words, for someone who does not know the notation.

import {
  COLORS,
  formatCell,
  heightOf,
  isDeployment,
  isExit,
  landingsOf,
  originOf,
  ownerOf,
  type Position,
  parseCell,
  parseMove,
  roundsIn,
  type Stack,
  squaresIn,
  stackAt,
} from "../engine/index.ts";
import { threatsOf } from "../engine/threats.ts";
import { describePieces } from "./game.ts";
import type { Say } from "./say.ts";

const kindOf = (stack: Stack): "round" | "square" | "stack" =>
  heightOf(stack) > 1 ? "stack" : roundsIn(stack) ? "round" : "square";

/** One sentence on what the player with this `name` did by the move `text`, from the position `before` it. */
export function describeMove(say: Say, name: string, before: Position, text: string): string {
  const move = parseMove(before, text);
  const landings = landingsOf(move);
  const moved = stackAt(before, originOf(move));
  const facts = { name, from: formatCell(originOf(move)), piece: say(`moveWords.${kindOf(moved)}`) };
  if (isExit(move)) return say("moveWords.out", facts);
  const to = new Intl.ListFormat(say.lang).format(landings.map(formatCell));
  if (isDeployment(move)) return say("moveWords.deployed", { ...facts, to });
  const met = stackAt(before, landings[0]!);
  if (!met) return say("moveWords.moved", { ...facts, to });
  if (ownerOf(met) === ownerOf(moved)) return say("moveWords.stacked", { ...facts, to });
  return say("moveWords.captured", { ...facts, to, taken: say(`moveWords.${kindOf(met)}`) });
}

/** A line for each stack that can move: "b2 (1 square): b2-a2+  b2-b3". */
export function movesByPiece(say: Say, position: Position, legalMoves: readonly string[]): string[] {
  const cells = [...new Set(legalMoves.map((move) => move.slice(0, 2)))];
  return cells.map((cell) => {
    const stack = stackAt(position, parseCell(cell)!);
    const moves = legalMoves.filter((move) => move.startsWith(cell));
    return `${cell} (${describePieces(say, roundsIn(stack), squaresIn(stack))}): ${moves.join(" · ")}`;
  });
}

/** The simplest of these moves to read, from near the middle of the list. It shows the notation, and is no advice. */
export function exampleMove(legalMoves: readonly string[]): string | undefined {
  const plain = legalMoves.filter((move) => /^\w\d-\w\d$/.test(move));
  return plain[plain.length >> 1] ?? legalMoves[0];
}

/** The rules that someone who asks for help is sent. */
export const RULES_IN_SHORT = [
  "exit",
  "round",
  "square",
  "capture",
  "stacking",
  "range",
  "deployment",
  "bounce",
] as const;

/** "Black threatens to get out from c3.", for each side that can get out in one move. */
export const describeThreats = (say: Say, position: Position): string[] =>
  COLORS.flatMap((color) => {
    const cells = new Intl.ListFormat(say.lang).format(threatsOf(position, color).map(formatCell));
    return cells ? say(color === position.turn ? `canGetOut.${color}` : `threatens.${color}`, { cells }) : [];
  });
