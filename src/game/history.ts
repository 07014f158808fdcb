import { rankOf } from "../engine/cells.ts";
import {
  formatMove,
  formatPosition,
  landingsOf,
  MAX_PLIES,
  type Move,
  type Outcome,
  originOf,
  outcomeAt,
  type Position,
  parsePosition,
  play,
  replay,
} from "../engine/index.ts";
import { REPETITIONS, winBy } from "../engine/rules.ts";
import type { Match } from "./match.ts";

// A move must cost the same at ply 900 as at ply 10, so a game is not replayed to look for repetition.
// It keeps a short hash of each position since the last step forward, and replays only on a third match.

function shortHash(position: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < position.length; index++) hash = Math.imul(hash ^ position.charCodeAt(index), 0x01000193);
  return `${(hash >>> 7).toString(36).padStart(5, "0")} `;
}

function remember(recent: string, move: Move, position: string): string {
  const sideways = landingsOf(move).every((cell) => rankOf(cell) === rankOf(originOf(move)));
  return (sideways ? recent : "") + shortHash(position);
}

/** A match is copied at each step, but keeps its list of moves for as long as its position. */
const positions = new WeakMap<Match["moves"], Position>();

/** The position that a match has reached. Reading it anew for each view would be a tenth of a move's cost. */
export const positionOf = ({ moves, position }: Match): Position => positions.get(moves) ?? parsePosition(position);

/** Adds a legal move to the history, and says if it ends the game. */
export function appendMove(match: Match, before: Position, move: Move): Outcome | null {
  const after = play(before, move);
  match.moves = [...match.moves, formatMove(before, move)];
  match.position = formatPosition(after);
  positions.set(match.moves, after);
  match.recent = remember(match.recent, move, match.position);
  const mayBeDrawn =
    match.moves.length >= MAX_PLIES || match.recent.split(shortHash(match.position)).length > REPETITIONS;
  return winBy(move, after) ?? (mayBeDrawn ? outcomeAt(replay(match.start, match.moves).at(-1)!) : null);
}

export function historyOf(start: string, moves: string[]): Pick<Match, "moves" | "position" | "recent"> {
  let position = start;
  let recent = shortHash(start);
  const [, ...played] = replay(start, moves);
  for (const node of played) {
    position = formatPosition(node.position);
    recent = remember(recent, node.move, position);
  }
  return { moves, position, recent };
}
