/**
 * The rules of Gounki, its notation and its game records. Positions never change: `play` gives a new one.
 *
 * @example
 * import { formatMove, legalMoves, parseMove, parsePosition, play, START } from "gounki/engine";
 *
 * const start = parsePosition(START);
 * const position = play(start, parseMove(start, "b2-b3"));
 * console.log(legalMoves(position).map((move) => formatMove(position, move)));
 *
 * @module
 */

export { type Cell, COLORS, type Color, formatCell, OUT, opponent, parseCell } from "./cells.ts";
export { type ErrorCode, type Facts, GounkiError, type Place } from "./errors.ts";
export { isDeployment, isExit, landingsOf, type Move, originOf } from "./move.ts";
export { formatMove, parseMove } from "./notation.ts";
export { positionAfter } from "./played.ts";
export { countPieces, formatPosition, type Position, parsePosition, parseStart, START, stackAt } from "./position.ts";
export {
  type Annotation,
  type Arrow,
  formatComment,
  glyphOf,
  type Ink,
  isBadMark,
  isMoveMark,
  type MarkedCell,
  parseComment,
} from "./record/annotations.ts";
export { decodeRecord } from "./record/decode.ts";
export { parseRecords } from "./record/formats.ts";
export { MAX_RECORD_LENGTH, parseNotation } from "./record/read.ts";
export {
  follow,
  type GameNode,
  type GameRecord,
  isMoveNode,
  lineFrom,
  lineTo,
  type MoveNode,
  moveNumber,
  outcomeAt,
  type RecordResult,
  replay,
  rootNode,
} from "./record/tree.ts";
export { formatMoves, formatPlayed, formatRecord, formatScore } from "./record/write.ts";
export { legalMoves, MAX_PLIES, type Outcome, outcome, pathOf, perft, play } from "./rules.ts";
export { heightOf, ownerOf, roundsIn, type Stack, squaresIn } from "./stack.ts";
