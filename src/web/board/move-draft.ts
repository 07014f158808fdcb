import {
  type Cell,
  isDeployment,
  landingsOf,
  legalMoves,
  type Move,
  OUT,
  originOf,
  type Position,
} from "../../engine/index.ts";
import { pieceLeft } from "../../engine/move.ts";
import { BLACK, heightOf, type Stack } from "../../engine/stack.ts";

/** A move while it is being entered. */
export interface MoveDraft {
  from: Cell;
  deploys: boolean;
  steps: readonly Cell[];
}

/** The legal moves that a draft could still become. */
const candidates = (position: Position, { from, deploys, steps }: MoveDraft): Move[] =>
  legalMoves(position).filter(
    (move) =>
      originOf(move) === from &&
      isDeployment(move) === deploys &&
      steps.every((cell, step) => landingsOf(move)[step] === cell),
  );

export const canGo = (position: Position, from: Cell, deploys: boolean): boolean =>
  candidates(position, { from, deploys, steps: [] }).length > 0;

/** The cells that a draft can go to next, and still become a whole move. */
export const nextSteps = (position: Position, draft: MoveDraft): Cell[] => [
  ...new Set(candidates(position, draft).flatMap((move) => landingsOf(move)[draft.steps.length] ?? [])),
];

export const finishedMove = (position: Position, draft: MoveDraft): Move | undefined =>
  candidates(position, draft).find((move) => landingsOf(move).length === draft.steps.length);

export const draftOf = (move: Move): MoveDraft => ({
  from: originOf(move),
  deploys: isDeployment(move),
  steps: landingsOf(move),
});

export function pickUp(position: Position, from: Cell): MoveDraft | undefined {
  const deploys = [false, true].find((way) => canGo(position, from, way));
  return deploys === undefined ? undefined : { from, deploys, steps: [] };
}

/** A second tap on a stack turns to deploying it, and a third puts it down. A miss keeps a deployment's steps. */
export function tap(position: Position, draft: MoveDraft | undefined, cell: Cell): MoveDraft | undefined {
  if (!draft) return pickUp(position, cell);
  const { from, deploys, steps } = draft;
  if (nextSteps(position, draft).includes(cell)) return { ...draft, steps: [...steps, cell] };
  if (steps.length > 0 && (deploys || cell === steps[0])) return draft;
  if (cell !== from || steps.length > 0) return pickUp(position, cell);
  return !deploys && canGo(position, from, true) ? { ...draft, deploys: true } : undefined;
}

/** The board with the stack lifted and the pieces of `drops` left, and what is still carried. */
export function midway(position: Position, from: Cell, drops: readonly Cell[]): { position: Position; carried: Stack } {
  const cells = [...position.cells];
  let carried = cells[from]!;
  cells[from] = 0;
  drops.forEach((cell, step) => {
    if (cell === OUT) return;
    const piece = pieceLeft(drops[step - 1] ?? from, cell);
    cells[cell] = (cells[cell]! | (carried & BLACK)) + piece;
    carried -= piece;
  });
  return { position: { ...position, cells }, carried: heightOf(carried) ? carried : 0 };
}
