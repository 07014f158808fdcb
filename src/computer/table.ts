import type { Move } from "../engine/move.ts";
import { DECISIVE } from "./score.ts";

export const AT_LEAST = 1;
export const AT_MOST = 2;
export const EXACT = AT_LEAST | AT_MOST;

const ENTRY = 4;
const MAX_ENTRIES = 1 << 19;

/** The transposition table: for each position a check word, the best move, its score, and depth with bound. */
export class Table {
  readonly #words: Int32Array;
  readonly #mask: number;

  constructor(expectedNodes: number) {
    const entries = Math.min(2 ** Math.ceil(Math.log2(Math.max(expectedNodes / 2, 256))), MAX_ENTRIES);
    this.#words = new Int32Array(entries * ENTRY);
    this.#mask = entries - 1;
  }

  /** The position's entry, or -1. */
  find(slot: number, check: number): number {
    const entry = (slot & this.#mask) * ENTRY;
    return this.#words[entry] === check && this.#words[entry + 3] !== 0 ? entry : -1;
  }

  move(entry: number): Move {
    return this.#words[entry + 1]!;
  }

  score(entry: number, ply: number): number {
    return shiftWin(this.#words[entry + 2]!, -ply);
  }

  depth(entry: number): number {
    return this.#words[entry + 3]! >> 2;
  }

  bound(entry: number): number {
    return this.#words[entry + 3]! & EXACT;
  }

  store(slot: number, check: number, move: Move, score: number, ply: number, depth: number, bound: number): void {
    const entry = (slot & this.#mask) * ENTRY;
    this.#words[entry] = check;
    this.#words[entry + 1] = move;
    this.#words[entry + 2] = shiftWin(score, ply);
    this.#words[entry + 3] = (depth << 2) | bound;
  }
}

// A win is stored as its distance from the position, which another line may reach at another ply.
const shiftWin = (score: number, plies: number): number =>
  score >= DECISIVE ? score + plies : score <= -DECISIVE ? score - plies : score;
