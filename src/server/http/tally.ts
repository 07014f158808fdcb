const MAX_KEYS = 20_000;

/** Counts in this isolate's memory, which costs no quota. All start again when the clock enters a new period. */
export class Tally {
  readonly #length: number;
  #period = 0;
  #counts = new Map<string, number>();

  constructor(length: number) {
    this.#length = length;
  }

  get(key: string): number {
    const period = Math.floor(Date.now() / this.#length);
    if (period !== this.#period) this.#counts = new Map();
    this.#period = period;
    return this.#counts.get(key) ?? 0;
  }

  /** Gives the new count. When memory is short, the key that has been quiet longest is forgotten. */
  add(key: string, amount: number): number {
    const count = Math.max(this.get(key) + amount, 0);
    this.#counts.delete(key);
    if (count > 0) this.#counts.set(key, count);
    if (this.#counts.size > MAX_KEYS) this.#counts.delete(this.#counts.keys().next().value!);
    return count;
  }

  raiseTo(key: string, count: number): void {
    this.add(key, Math.max(count - this.get(key), 0));
  }
}
