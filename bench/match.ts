import { chooseMove, type Level } from "../src/computer/index.ts";
import { pick, type Random, seededRandom } from "../src/computer/random.ts";
import { type Color, legalMoves, type Move, type Position, parsePosition, play, START } from "../src/engine/index.ts";
import { referee } from "../src/engine/rules.ts";

export type Player = (position: Position, history: readonly Position[], random: Random) => Move;

export const levelPlayer =
  (level: number): Player =>
  (position, history, random) =>
    chooseMove(position, level as Level, history, random);

export interface PlayedGame {
  winner: Color | null;
  /** The position before each move. */
  positions: Position[];
  moves: Move[];
}

/** Plays one game whose first plies are random, and the same for the same seed. */
export function playGame(players: Record<Color, Player>, seed: number, randomPlies = 4): PlayedGame {
  const random = seededRandom(seed);
  let position = parsePosition(START);
  const judge = referee(position);
  const positions: Position[] = [];
  const moves: Move[] = [];
  for (;;) {
    const move =
      positions.length < randomPlies
        ? pick(legalMoves(position), random)
        : players[position.turn](position, positions, random);
    positions.push(position);
    moves.push(move);
    position = play(position, move);
    const result = judge(move, position);
    if (result) return { winner: result.winner, positions, moves };
  }
}

export interface MatchScore {
  wins: number;
  draws: number;
  losses: number;
  /** The first player's share of the points. */
  score: number;
}

/** Plays each opening twice, with colours swapped. */
export function playMatch(first: Player, second: Player, games: number, firstSeed = 1): MatchScore {
  const tally = { wins: 0, draws: 0, losses: 0 };
  for (let game = 0; game < games; game++) {
    const color = game % 2 ? "black" : "white";
    const players = color === "white" ? { white: first, black: second } : { white: second, black: first };
    const { winner } = playGame(players, firstSeed + (game >> 1));
    tally[winner === null ? "draws" : winner === color ? "wins" : "losses"]++;
  }
  return { ...tally, score: (tally.wins + tally.draws / 2) / games };
}
