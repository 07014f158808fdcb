// Fits the evaluation's weights to self-play: npm run tune -- [rounds] [games a round] [nodes a move]
import { writeFileSync } from "node:fs";
import { type Player, playGame, playMatch } from "../bench/match.ts";
import { listTerms, TERM_COUNT, tally, useWeights } from "../src/computer/evaluate.ts";
import { victimOf } from "../src/computer/ordering.ts";
import { DECISIVE, SCORE_SCALE, winningChance } from "../src/computer/score.ts";
import { search } from "../src/computer/search.ts";
import { exitFor } from "../src/computer/threats.ts";
import { WEIGHTS } from "../src/computer/weights.ts";
import { SIDE, toBoard } from "../src/engine/board.ts";
import { BLACK } from "../src/engine/stack.ts";

interface Sample {
  terms: Int16Array;
  fullness: number;
  /** The points that the side to move can expect. */
  target: number;
}

/** How much of a sample's target is the game's result; the rest is the search's own opinion. */
const RESULT_SHARE = 0.5;
const ROUNDS_KEPT = 3;
const EPOCHS = 150;
/** Holds rarely seen terms near their last value. */
const INERTIA = 2e-9;

const [rounds = 4, games = 4000, nodes = 2000] = process.argv.slice(2).map(Number);

function sampleGame(seed: number): Sample[] {
  const quiet: (Sample & { turn: string })[] = [];
  const player: Player = (position, history) => {
    const { move, score } = search(position, { nodes, history, noise: 15, seed });
    const board = toBoard(position);
    if (Math.abs(score) < DECISIVE && !victimOf(board, move) && !exitFor(board, board[SIDE]! ^ BLACK)) {
      listTerms(board);
      const terms = Int16Array.from(tally.terms.subarray(0, tally.length));
      quiet.push({ terms, fullness: tally.fullness, target: winningChance(score), turn: position.turn });
    }
    return move;
  };
  const { winner } = playGame({ white: player, black: player }, seed, 4 + (seed % 13));
  // A long shuffle would repeat one position hundreds of times.
  return quiet.slice(0, 120).map(({ turn, target, ...sample }) => ({
    ...sample,
    target: RESULT_SHARE * (winner === null ? 0.5 : Number(winner === turn)) + (1 - RESULT_SHARE) * target,
  }));
}

/** Logistic regression, by gradient descent with a step size for each weight (Adam). */
function fit(samples: Sample[], previous: readonly number[]): number[] {
  const weights = Float64Array.from(previous);
  const momentum = new Float64Array(weights.length);
  const variance = new Float64Array(weights.length);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    const signed = Float64Array.from([...weights, ...weights.map((weight) => -weight)]);
    const slopes = new Float64Array(signed.length);
    for (const { terms, fullness, target } of samples) {
      let score = 0;
      for (const term of terms) score += signed[2 * term]! * fullness + signed[2 * term + 1]! * (1 - fullness);
      const error = (winningChance(score) - target) / SCORE_SCALE / samples.length;
      for (const term of terms) {
        slopes[2 * term]! += error * fullness;
        slopes[2 * term + 1]! += error * (1 - fullness);
      }
    }
    weights.forEach((weight, index) => {
      const slope = slopes[index]! - slopes[index + 2 * TERM_COUNT]! + 10 * INERTIA * (weight - previous[index]!);
      momentum[index] = 0.9 * momentum[index]! + 0.1 * slope;
      variance[index] = 0.99 * variance[index]! + 0.01 * slope * slope;
      const spread = Math.sqrt(variance[index]! / (1 - 0.99 ** epoch)) + 1e-12;
      weights[index] = weight - (4 * (1 - epoch / EPOCHS) * momentum[index]!) / spread;
    });
  }
  return Array.from(weights, Math.round);
}

const playerWith =
  (weights: readonly number[]): Player =>
  (position, history) => {
    useWeights(weights);
    return search(position, { nodes, history }).move;
  };

function save(weights: readonly number[]): void {
  const rows = Array.from({ length: Math.ceil(weights.length / 16) }, (_, row) =>
    weights.slice(row * 16, row * 16 + 16).join(", "),
  );
  writeFileSync(
    new URL("../src/computer/weights.ts", import.meta.url),
    `// Written by scripts/tune.ts; evaluate.ts gives the order.
// biome-ignore format: one row is eight terms
export const WEIGHTS: readonly number[] = [\n  ${rows.join(",\n  ")},\n];\n`,
  );
}

let weights = WEIGHTS;
const recent: Sample[][] = [];
const firstSeed = Date.now() % 1e9;
for (let round = 0; round < rounds; round++) {
  useWeights(weights);
  recent.push(Array.from({ length: games }, (_, game) => sampleGame(firstSeed + round * games + game)).flat());
  const fitted = fit(recent.slice(-ROUNDS_KEPT).flat(), weights);
  const { score } = playMatch(playerWith(fitted), playerWith(weights), 400);
  console.log(`round ${round + 1}: the new weights score ${score} against the old`);
  if (score > 0.5) weights = fitted;
  save(weights);
}
