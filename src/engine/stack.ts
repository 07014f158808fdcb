import type { Color } from "./cells.ts";

export type Shape = "round" | "square";

/** What a cell holds, in five bits: rounds, squares, and whether they are Black's. 0 is empty. */
export type Stack = number;

export const ROUND: Stack = 1;
export const SQUARE: Stack = 4;
export const PIECES = 15;
export const BLACK = 16;
export const MAX_HEIGHT = 3;

/** How many rounds a stack holds. */
export const roundsIn = (stack: Stack): number => stack & 3;
/** How many squares a stack holds. */
export const squaresIn = (stack: Stack): number => (stack >> 2) & 3;
/** How many pieces a stack holds: 0 to 3. */
export const heightOf = (stack: Stack): number => roundsIn(stack) + squaresIn(stack);
/** Whose stack it is. An empty cell reads as `white`, so rule that out first. */
export const ownerOf = (stack: Stack): Color => (stack & BLACK ? "black" : "white");

export const makeStack = (color: Color, rounds: number, squares: number): Stack =>
  rounds + squares === 0 ? 0 : rounds * ROUND + squares * SQUARE + (color === "black" ? BLACK : 0);

export function formatStack(stack: Stack): string {
  const letters = "R".repeat(roundsIn(stack)) + "S".repeat(squaresIn(stack));
  return stack & BLACK ? letters.toLowerCase() : letters;
}
