import { SIDE, toBoard } from "../engine/board.ts";
import { GounkiError } from "../engine/errors.ts";
import type { Move } from "../engine/move.ts";
import type { Position } from "../engine/position.ts";
import { legalMoves, REPETITIONS } from "../engine/rules.ts";
import { CHECK_KEYS, hashOf } from "./hash.ts";
import { DECISIVE, MAX_PLY, WIN } from "./score.ts";
import { Searcher } from "./searcher.ts";
import { exitFor } from "./threats.ts";

/** How long `search` thinks, and what it knows. With no limit given, it looks at 300,000 positions. */
export interface SearchOptions {
  /** Stop after this many positions. Without `milliseconds`, the result is always the same. */
  nodes?: number;
  milliseconds?: number;
  /** The game's earlier positions, oldest first, so that a third repetition counts as a draw. */
  history?: readonly Position[];
  /** Misjudge each position by up to this much, in a way that `seed` picks: for variety and for weak play. */
  noise?: number;
  seed?: number;
}

/** The best move found, its score, the depth reached in plies, and the line expected from that move on. */
export interface SearchResult {
  move: Move;
  /** The score of the side to move, where 100 is about one square. `turnsToWin` reads a forced result from it. */
  score: number;
  depth: number;
  line: Move[];
}

const DEFAULT_NODES = 300_000;

export function positionsThatDraw(position: Position, history: readonly Position[]): Set<number> {
  const hash = (earlier: Position): number => hashOf(CHECK_KEYS, toBoard(earlier));
  const hashes = history.map(hash);
  // A history may be given with or without the present position.
  if (hashes.at(-1) !== hash(position)) hashes.push(hash(position));
  const counts = new Map<number, number>();
  for (const seen of hashes) counts.set(seen, (counts.get(seen) ?? 0) + 1);
  return new Set(hashes.filter((seen) => counts.get(seen)! >= REPETITIONS - 1));
}

/** Looks for the best move, and blocks until done. Throws a `GounkiError` if there is no legal move. */
export function search(position: Position, options: SearchOptions = {}): SearchResult {
  const { milliseconds, history = [], noise = 0, seed = 0 } = options;
  const deadline = performance.now() + (milliseconds ?? Infinity);
  const nodes = options.nodes ?? (milliseconds === undefined ? DEFAULT_NODES : Infinity);
  if (legalMoves(position).length === 0) throw new GounkiError("game_over");
  const board = toBoard(position);
  const exit = exitFor(board, board[SIDE]!);
  if (exit) return { move: exit, score: WIN - 1, depth: 1, line: [exit] };

  const searcher = new Searcher(position, positionsThatDraw(position, history), { nodes, deadline, noise, seed });
  for (let depth = 1, lastScore = 0; ; depth++) {
    const found = searcher.deepen(depth);
    // A loss is certain only once every move has been tried.
    const score = searcher.stopped && found.score <= -DECISIVE ? lastScore : found.score;
    const { line } = found;
    lastScore = score;
    const settled = Math.abs(score) >= DECISIVE && depth >= WIN - Math.abs(score);
    if (searcher.stopped || settled || depth === MAX_PLY / 2) {
      return { move: line[0]!, score: score | 0, depth: searcher.stopped ? Math.max(depth - 1, 1) : depth, line };
    }
  }
}
