// Reviews games between unequal levels, and then checks each blame with ten times the search.

import { type Grade, reviewMove } from "../src/computer/index.ts";
import { fastestLoss } from "../src/computer/prove.ts";
import { REVIEW_NODES } from "../src/computer/review.ts";
import { search } from "../src/computer/search.ts";
import { type Move, type Position, play } from "../src/engine/index.ts";
import { winBy } from "../src/engine/rules.ts";
import { levelPlayer, playGame } from "./match.ts";

const CHECK = { nodes: 10 * REVIEW_NODES };
// biome-ignore format: one pair is White's level and Black's
const PAIRS = [[2, 3], [3, 2], [3, 4], [4, 3], [2, 4], [4, 2], [1, 2], [3, 1]] as const;

const isSerious = (grade: Grade): boolean => grade === "mistake" || grade === "blunder";

function checkedScore(position: Position, move: Move): number {
  const after = play(position, move);
  return winBy(move, after) ? Infinity : -search(after, CHECK).score;
}

export function measureReviews(games: number): object {
  const grades = { good: 0, inaccuracy: 0, mistake: 0, blunder: 0 };
  const held = { mistakes: 0, betterMoves: 0 };
  let [milliseconds, lossesWithoutBlame, adviceThatLoses] = [0, 0, 0];
  for (let seed = 1; seed <= games; seed++) {
    const [white, black] = PAIRS[seed % PAIRS.length]!;
    const { positions, moves, winner } = playGame({ white: levelPlayer(white), black: levelPlayer(black) }, seed, 0);
    const started = performance.now();
    const reviews = moves.map((move, ply) => reviewMove(positions[ply]!, move));
    milliseconds += performance.now() - started;
    if (winner && reviews.every(({ better }, ply) => !better || positions[ply]!.turn === winner)) lossesWithoutBlame++;
    for (const [ply, { grade, better }] of reviews.entries()) {
      const [position, move] = [positions[ply]!, moves[ply]!];
      grades[grade]++;
      if (isSerious(grade) && isSerious(reviewMove(position, move, CHECK).grade)) held.mistakes++;
      if (better && checkedScore(position, better) > checkedScore(position, move)) held.betterMoves++;
      if (better && fastestLoss(position, better, 5)) adviceThatLoses++;
    }
  }
  const serious = grades.mistake + grades.blunder;
  const plies = serious + grades.inaccuracy + grades.good;
  return {
    games,
    grades,
    stillMistakes: held.mistakes / serious,
    stillBetter: held.betterMoves / (serious + grades.inaccuracy),
    adviceThatLoses,
    lossesWithoutBlame,
    secondsFor40Plies: Math.round((milliseconds / plies) * 0.4) / 10,
  };
}
