import { type Move, type Position, parsePosition, play } from "../../engine/index.ts";
import { keyOf } from "../../engine/rules.ts";
import type { PastGame } from "./collection.ts";

/** One game's passage through a position. Its last position has no move. */
export interface Visit {
  game: PastGame;
  ply: number;
  move: Move | undefined;
}

export interface Continuation {
  move: Move;
  /** White's wins, the draws, and Black's wins. */
  results: [number, number, number];
  count: number;
}

/** Games by the positions that they reached, in whatever order of moves. */
export class OpeningBook {
  readonly #visits = new Map<string, Visit[]>();
  size = 0;

  add(game: PastGame): void {
    let position = parsePosition(game.start);
    for (const [ply, move] of [...game.moves, undefined].entries()) {
      const key = keyOf(position);
      const visits = this.#visits.get(key) ?? this.#visits.set(key, []).get(key)!;
      // A game that repeats a position counts there once.
      if (visits.at(-1)?.game !== game) visits.push({ game, ply, move });
      if (move !== undefined) position = play(position, move);
    }
    this.size++;
  }

  visitsTo(position: Position): Visit[] {
    return this.#visits.get(keyOf(position)) ?? [];
  }

  /** The moves that were played in a position, the most common first. */
  movesFrom(position: Position): Continuation[] {
    const moves = new Map<Move, Continuation>();
    for (const { game, move } of this.visitsTo(position)) {
      if (move === undefined) continue;
      const entry = moves.get(move) ?? { move, results: [0, 0, 0], count: 0 };
      entry.results[game.winner === "white" ? 0 : game.winner ? 2 : 1]++;
      entry.count++;
      moves.set(move, entry);
    }
    return [...moves.values()].sort((one, other) => other.count - one.count);
  }
}
