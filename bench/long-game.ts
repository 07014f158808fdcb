import { seededRandom } from "../src/computer/random.ts";
import { rankOf } from "../src/engine/cells.ts";
import * as engine from "../src/engine/index.ts";

/** A game of 1,000 plies from the usual start: sideways moves where possible, and no position twice. */
export function longGame(seed = 1): string[] {
  const random = seededRandom(seed);
  let position = engine.parsePosition(engine.START);
  const seen = new Set([engine.START]);
  const written: string[] = [];
  while (written.length < engine.MAX_PLIES) {
    const from = position;
    const advance = (move: engine.Move): number =>
      engine.landingsOf(move).reduce((sum, cell) => sum + Math.abs(rankOf(cell) - rankOf(engine.originOf(move))), 0);
    // Stacking on rounds would use up the squares that can shuffle.
    const cost = (move: engine.Move): number =>
      advance(move) + (engine.roundsIn(engine.stackAt(from, engine.landingsOf(move)[0]!)) ? 2 : 0) + random();
    const { move } = engine
      .legalMoves(from)
      .filter((candidate) => !engine.isExit(candidate))
      .map((candidate) => ({ move: candidate, cost: cost(candidate) }))
      .sort((a, b) => a.cost - b.cost)
      .find((candidate) => !seen.has(engine.formatPosition(engine.play(from, candidate.move))))!;
    written.push(engine.formatMove(from, move));
    position = engine.play(from, move);
    seen.add(engine.formatPosition(position));
  }
  return written;
}
