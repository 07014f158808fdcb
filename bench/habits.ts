// What the computer's games show of good play. The lessons on playing well rest on these figures.
import { TURNS_OUT } from "../src/computer/geometry.ts";
import { rankOf } from "../src/engine/cells.ts";
import {
  type Color,
  formatMove,
  heightOf,
  isDeployment,
  isExit,
  legalMoves,
  opponent,
  originOf,
  ownerOf,
  type Position,
} from "../src/engine/index.ts";
import { levelPlayer, type PlayedGame, playGame } from "./match.ts";

const LEVEL = 3;
const FIRST_PLIES = 6;
const MIDDLE_PLY = 20;

type Stacks = { cell: number; stack: number }[];

const stacksOf = ({ cells }: Position, color: Color): Stacks =>
  cells.flatMap((stack, cell) => (stack && ownerOf(stack) === color ? { cell, stack } : []));

const piecesIn = (stacks: Stacks): number => stacks.reduce((sum, { stack }) => sum + heightOf(stack), 0);

const canGetOut = (position: Position): boolean => legalMoves(position).some(isExit);

const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean): object => ({
  share: Math.round((100 * items.filter(holds).length) / items.length) / 100,
  of: items.length,
});

/** How often the side that has more of something in the middle of a game, with as many pieces, goes on to win. */
function winsWithMore(games: PlayedGame[], count: (stacks: Stacks, color: Color) => number): object {
  const leads = games.flatMap(({ positions, winner }) => {
    const position = positions[MIDDLE_PLY];
    if (!position) return [];
    const [own, other] = [stacksOf(position, winner!), stacksOf(position, opponent(winner!))];
    return (piecesIn(own) === piecesIn(other) && count(own, winner!) - count(other, opponent(winner!))) || [];
  });
  return shareOf(leads, (lead) => lead > 0);
}

export function measureHabits(count: number): object {
  const players = { white: levelPlayer(LEVEL), black: levelPlayer(LEVEL) };
  const games = Array.from({ length: count }, (_, seed) => playGame(players, seed + 1, 0)).filter(
    ({ winner }) => winner,
  );
  const exits = games.filter(({ moves }) => isExit(moves.at(-1)!));
  const firstMoves = games.flatMap(({ positions, moves }) =>
    moves.slice(0, FIRST_PLIES).map((move, ply) => formatMove(positions[ply]!, move)),
  );
  const threats = games.flatMap(({ positions }) =>
    positions.flatMap((position, ply) =>
      canGetOut({ ...position, turn: opponent(position.turn) }) ? ply < positions.length - 2 : [],
    ),
  );
  const isHome = (cell: number, color: Color): boolean => rankOf(color === "white" ? cell : cell ^ 56) < 2;
  return {
    firstMovesThatStack: shareOf(firstMoves, (written) => written.endsWith("+")),
    exitsByAStack: shareOf(
      exits,
      ({ positions, moves }) => heightOf(positions.at(-1)!.cells[originOf(moves.at(-1)!)]!) > 1,
    ),
    winsWithALateDeployment: shareOf(exits, ({ moves }) => [1, 3].some((back) => isDeployment(moves.at(-back)!))),
    losersWithinThreeTurns: shareOf(exits, ({ positions, winner }) =>
      stacksOf(positions.at(-1)!, opponent(winner!)).some(({ cell, stack }) => TURNS_OUT[stack * 64 + cell]! <= 3),
    ),
    threatsStopped: shareOf(threats, (isStopped) => isStopped),
    winsWithMoreAtHome: winsWithMore(games, (stacks, color) => stacks.filter(({ cell }) => isHome(cell, color)).length),
    winsWithMoreInStacks: winsWithMore(games, (stacks) => piecesIn(stacks.filter(({ stack }) => heightOf(stack) > 1))),
  };
}
