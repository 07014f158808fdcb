import { type Cell, fileOf, OUT, rankOf } from "./cells.ts";
import { type Move, makeMove } from "./move.ts";
import { BLACK, roundsIn, type Stack, squaresIn } from "./stack.ts";

/** A move that a stack has on an empty board, with every cell that it steps on. */
export interface Route {
  readonly move: Move;
  readonly path: readonly Cell[];
}

type Direction = readonly [sideways: number, forward: number];

export const ROUND_DIRECTIONS: readonly Direction[] = [
  [-1, 1],
  [1, 1],
];
export const SQUARE_DIRECTIONS: readonly Direction[] = [
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** Up to `steps` cells in one direction, bouncing off the sides and ending at `OUT`. */
export function walk(stack: Stack, from: Cell, [sideways, forward]: Direction, steps: number): Cell[] {
  const path: Cell[] = [];
  let file = fileOf(from);
  let rank = rankOf(from);
  let drift = sideways;
  while (path.length < steps) {
    if (file + drift < 0 || file + drift > 7) {
      // Only a stack that is already under way bounces.
      if (path.length === 0) break;
      drift = -drift;
    }
    file += drift;
    rank += stack & BLACK ? -forward : forward;
    if (rank < 0 || rank > 7) return [...path, OUT];
    path.push(rank * 8 + file);
  }
  return path;
}

function computeRoutes(stack: Stack, from: Cell): Route[] {
  const legs = (start: Cell, round: boolean): Cell[][] =>
    (round ? ROUND_DIRECTIONS : SQUARE_DIRECTIONS)
      .map((direction) => walk(stack, start, direction, round ? roundsIn(stack) : squaresIn(stack)))
      .filter((path) => path.length > 0);

  const movements: Route[] = [];
  const deployments: Route[] = [];
  for (const round of [true, false]) {
    for (const leg of legs(from, round)) {
      leg.forEach((cell, index) => {
        if (cell !== from) movements.push({ move: makeMove(from, [cell]), path: leg.slice(0, index + 1) });
      });
      const end = leg.at(-1)!;
      const finished = end === OUT || !roundsIn(stack) || !squaresIn(stack);
      for (const rest of finished ? [[]] : legs(end, !round)) {
        const path = [...leg, ...rest];
        if (path.length > 1) deployments.push({ move: makeMove(from, path), path });
      }
    }
  }
  // The shortest come first, so that the first route of a move is the one to draw.
  movements.sort((a, b) => a.path.length - b.path.length);
  const unique = new Map<string, Route>();
  for (const route of [...movements, ...deployments]) unique.set(`${route.move} ${route.path}`, route);
  return [...unique.values()];
}

const known = new Map<number, readonly Route[]>();

/** One move may have several routes: `OUT` by either diagonal, or a cell reached with and without a bounce. */
export function routesOf(stack: Stack, from: Cell): readonly Route[] {
  const key = stack * 64 + from;
  if (!known.has(key)) known.set(key, computeRoutes(stack, from));
  return known.get(key)!;
}
