import { HOUR } from "../../game/limits.ts";

/** An object's one alarm. Setting it writes a row, so one that will ring a little early is left alone. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #time = Infinity;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  async load(): Promise<void> {
    this.#time = (await this.#storage.getAlarm()) ?? Infinity;
  }

  rang(): void {
    this.#time = Infinity;
  }

  /** `time` is Infinity for never. */
  ringBy(time: number, now: number): void {
    const closeEnough = this.#time > now && this.#time <= time && time - this.#time < HOUR;
    if (time === this.#time || closeEnough) return;
    this.#time = time;
    void (time === Infinity ? this.#storage.deleteAlarm() : this.#storage.setAlarm(Math.max(time, now)));
  }
}
