import { type Color, formatPosition, parseCell, parsePosition, START } from "../engine/index.ts";

/** The side that plays without some of its pieces, and how many. */
export interface Odds {
  by: Color;
  pieces: number;
}

/** Pieces leave the back rank from the corners inwards, so that the two wings and the two shapes stay level. */
const FILES_GIVEN = ["a", "h", "g", "b"];

export const MAX_ODDS = FILES_GIVEN.length;

export function startWithOdds({ by, pieces }: Odds): string {
  const position = parsePosition(START);
  const given = FILES_GIVEN.slice(0, pieces).map((file) => parseCell(`${file}${by === "white" ? 1 : 8}`));
  return formatPosition({
    ...position,
    cells: position.cells.map((stack, cell) => (given.includes(cell) ? 0 : stack)),
  });
}
