import { HOUR } from "../../game/limits.ts";
import { describeError, log } from "../log.ts";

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
    void this.#set(time, now);
  }

  /** A failure spoils no answer. The next request sets the alarm again. */
  async #set(time: number, now: number): Promise<void> {
    const before = this.#time;
    this.#time = time;
    try {
      await (time === Infinity ? this.#storage.deleteAlarm() : this.#storage.setAlarm(Math.max(time, now)));
    } catch (error) {
      if (this.#time === time) this.#time = before;
      log("write_failed", { error: describeError(error) });
    }
  }
}
