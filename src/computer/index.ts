/**
 * The computer opponent. It searches on the thread that calls it.
 *
 * @example
 * import { search } from "gounki/computer";
 * import { formatMove, parsePosition, START } from "gounki/engine";
 *
 * const position = parsePosition(START);
 * const { move, score } = search(position, { nodes: 10_000 });
 * console.log(formatMove(position, move), score);
 *
 * @module
 */

export { chooseMove, type Level } from "./levels.ts";
export { winningMoves, winsWithin } from "./prove.ts";
export { type Fault, type Grade, type MoveReview, type ReviewOptions, reviewMove } from "./review.ts";
export { turnsToWin, winningChance } from "./score.ts";
export { type SearchOptions, type SearchResult, search } from "./search.ts";
