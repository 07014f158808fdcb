// What a side could do if it were its turn.

import { type Cell, COLORS, type Color, opponent } from "./cells.ts";
import { isDeployment, isExit, landingsOf, type Move, originOf } from "./move.ts";
import type { Position } from "./position.ts";
import { legalMoves, play } from "./rules.ts";
import { ownerOf } from "./stack.ts";

const movesOf = (position: Position, color: Color): readonly Move[] => legalMoves({ ...position, turn: color });

/** The cells from which a side can get out in one move. */
export const threatsOf = (position: Position, color: Color): Cell[] => [
  ...new Set(movesOf(position, color).filter(isExit).map(originOf)),
];

export const allThreats = (position: Position): Cell[] => COLORS.flatMap((color) => threatsOf(position, color));

/** Whether the opponent can get out after this move, though some other move would have won or stopped that. */
export function losesNeedlessly(position: Position, move: Move): boolean {
  const letsOut = (one: Move): boolean =>
    !isExit(one) && threatsOf(play(position, one), opponent(position.turn)).length > 0;
  return letsOut(move) && !legalMoves(position).every(letsOut);
}

/** Where a stack can land whole, and where only its deployments can leave a piece. Either may hold `OUT`. */
export interface Reach {
  from: Cell;
  moving: Cell[];
  deploying: Cell[];
}

export function reachOf(position: Position, from: Cell): Reach {
  const moves = movesOf(position, ownerOf(position.cells[from]!)).filter((move) => originOf(move) === from);
  const landings = (deploys: boolean): Cell[] => [
    ...new Set(moves.filter((move) => isDeployment(move) === deploys).flatMap(landingsOf)),
  ];
  const moving = landings(false);
  return { from, moving, deploying: landings(true).filter((cell) => !moving.includes(cell) && cell !== from) };
}
