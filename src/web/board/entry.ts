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
export interface Entry {
  from: Cell;
  deploys: boolean;
  steps: readonly Cell[];
}

/** The legal moves that an entry could still become. */
const candidates = (position: Position, { from, deploys, steps }: Entry): Move[] =>
  legalMoves(position).filter(
    (move) =>
      originOf(move) === from &&
      isDeployment(move) === deploys &&
      steps.every((cell, step) => landingsOf(move)[step] === cell),
  );

export const canGo = (position: Position, from: Cell, deploys: boolean): boolean =>
  candidates(position, { from, deploys, steps: [] }).length > 0;

/** Only steps from which the move can be finished. */
export const nextSteps = (position: Position, entry: Entry): Cell[] => [
  ...new Set(candidates(position, entry).flatMap((move) => landingsOf(move)[entry.steps.length] ?? [])),
];

export const finishedMove = (position: Position, entry: Entry): Move | undefined =>
  candidates(position, entry).find((move) => landingsOf(move).length === entry.steps.length);

export const entryOf = (move: Move): Entry => ({
  from: originOf(move),
  deploys: isDeployment(move),
  steps: landingsOf(move),
});

export function pickUp(position: Position, from: Cell): Entry | undefined {
  const deploys = [false, true].find((way) => canGo(position, from, way));
  return deploys === undefined ? undefined : { from, deploys, steps: [] };
}

/** A second tap on a stack turns to deploying it, and a third puts it down. A miss keeps a deployment's steps. */
export function tap(position: Position, entry: Entry | undefined, cell: Cell): Entry | undefined {
  if (!entry) return pickUp(position, cell);
  const { from, deploys, steps } = entry;
  if (nextSteps(position, entry).includes(cell)) return { ...entry, steps: [...steps, cell] };
  if (steps.length > 0 && (deploys || cell === steps[0])) return entry;
  if (cell !== from || steps.length > 0) return pickUp(position, cell);
  return !deploys && canGo(position, from, true) ? { ...entry, deploys: true } : undefined;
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
