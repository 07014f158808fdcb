// What can be said of a puzzle from its solution: its theme, how hard it is, and what it is like.
import { search } from "../../src/computer/index.ts";
import { fileOf, rankOf } from "../../src/engine/cells.ts";
import {
  type Cell,
  type GameNode,
  heightOf,
  isDeployment,
  landingsOf,
  lineFrom,
  type MoveNode,
  OUT,
  originOf,
  ownerOf,
  pathOf,
  play,
  roundsIn,
  squaresIn,
  stackAt,
} from "../../src/engine/index.ts";
import { winBy } from "../../src/engine/rules.ts";
import type { Theme } from "../../src/web/data/puzzles.ts";
import type { Solution } from "./find.ts";

/** How many pieces a move takes. */
function taken({ parent: { position }, move }: MoveNode): number {
  const victim = stackAt(position, landingsOf(move)[0]!);
  return victim && ownerOf(victim) !== position.turn ? heightOf(victim) : 0;
}

/** Whether the reply takes more, where the move has just landed, than the move took. */
function sacrifices(node: MoveNode): boolean {
  const [reply] = node.children;
  return !!reply && landingsOf(node.move).includes(landingsOf(reply.move)[0]!) && taken(reply) > taken(node);
}

/** Whether a step to a side edge is followed by one of the same shape away from it. */
function bounces({ parent, move }: MoveNode): boolean {
  const path = [originOf(move), ...pathOf(parent.position, move)!].filter((cell) => cell !== OUT);
  return path.slice(2).some((next, index) => {
    const [before, edge] = [path[index]!, path[index + 1]!];
    const isMirrored = fileOf(next) === fileOf(before) && rankOf(next) - rankOf(edge) === rankOf(edge) - rankOf(before);
    return fileOf(edge) % 7 === 0 && fileOf(before) !== fileOf(edge) && isMirrored;
  });
}

/** The rarer idea names the puzzle. A race is won by plain moves that take nothing. */
export function themeOf({ root, isDefence }: Solution): Theme {
  if (isDefence) return "defence";
  const [, ...line] = lineFrom(root);
  const own = line.filter(({ ply }) => ply % 2 === 1);
  if (own.some(bounces)) return "bounce";
  if (own.some(sacrifices)) return "sacrifice";
  if (own.some(({ move }) => isDeployment(move))) return "deployment";
  return own.some(taken) ? "capture" : "race";
}

const RATE_LIMITS = [1, 30, 100, 300, 1000, 3000, 10_000];
const TRIES_A_BUDGET = 3;
const NOISE = 200;

function isSolvedBy(node: GameNode, nodes: number, seed: number): boolean {
  const { move } = search(node.position, { nodes, seed, noise: NOISE });
  if (winBy(move, play(node.position, move))) return true;
  const right = node.children.find((child) => child.move === move);
  const reply = right?.children[0];
  return reply ? isSolvedBy(reply, nodes, seed) : !!right;
}

/**
 * From 0 to 100. Up to 70 is how often computers that search little and judge badly fail to play the whole solution.
 * Each turn after the first adds 10, since those see down a forced line far more easily than a person does.
 */
export function difficultyOf({ root, turns }: Solution): number {
  const tries = RATE_LIMITS.flatMap((nodes) =>
    Array.from({ length: TRIES_A_BUDGET }, (_, seed) => isSolvedBy(root, nodes, nodes + seed)),
  );
  return Math.round((70 * tries.filter((isSolved) => !isSolved).length) / tries.length) + 10 * (turns - 1);
}

/** A puzzle's position and its main line, written alike for its mirror image and for the colours swapped. */
export function likenessesOf(root: GameNode): [position: string, line: string] {
  const { cells, turn } = root.position;
  const views = [0, 7].map((mirror) => {
    const seen = (cell: Cell): Cell => (cell === OUT ? cell : cell ^ mirror ^ (turn === "black" ? 56 : 0));
    const stacks = cells.map((_, cell) => cells[seen(cell)]!);
    const [, ...line] = lineFrom(root);
    return {
      position: stacks
        .map((stack) => stack && [+(ownerOf(stack) === turn), roundsIn(stack), squaresIn(stack)])
        .join(" "),
      line: line
        .filter(({ ply }) => ply % 2 === 1)
        .map(({ move }) => [originOf(move), ...landingsOf(move)].map(seen))
        .join(" "),
    };
  });
  return [views.map(({ position }) => position).sort()[0]!, views.map(({ line }) => line).sort()[0]!];
}
