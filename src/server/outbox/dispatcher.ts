import { MINUTE, SECOND } from "../../game/limits.ts";
import { describeError, log } from "../log.ts";
import { Alarm } from "../storage/alarm.ts";
import type { OutboxRow } from "./outbox.ts";

/** If the object dies during an attempt, its alarm tries again this much later. */
const LEASE = 15 * SECOND;

/** How long a caller that holds its own lease waits for an attempt, before the job is written down here. */
const CALLER_WAITS = 2 * SECOND;

/** What the owner of an outbox does with its jobs. */
export interface JobHandler<Job> {
  heads(): OutboxRow<Job>[];
  /** Makes one attempt, and stages what became of the job. */
  attempt(row: OutboxRow<Job>): Promise<void>;
  /** Writes what is staged. */
  save(): void;
  /** When the owner must wake for reasons of its own; Infinity for never. */
  wakeTime(): number;
}

/** Starts the jobs that are due, one at a time in each lane, and keeps the alarm set. A slow lane delays only itself. */
export class Dispatcher<Job> {
  readonly #context: DurableObjectState;
  readonly #handler: JobHandler<Job>;
  readonly #alarm: Alarm;
  readonly #busy = new Set<string>();
  /** An attempt whose result could not be recorded keeps its lane until its lease runs out. */
  readonly #leasedUntil = new Map<string, number>();
  readonly #onProgress = new Set<() => void>();
  #callersWaiting = 0;

  constructor(context: DurableObjectState, handler: JobHandler<Job>) {
    this.#context = context;
    this.#handler = handler;
    this.#alarm = new Alarm(context.storage);
    void context.blockConcurrencyWhile(() => this.#alarm.load());
  }

  /** Follows every change. Nothing waits for the attempts that it starts. */
  run(): void {
    this.#alarm.ringBy(Math.min(this.#handler.wakeTime(), ...this.#start()), Date.now());
  }

  /** Says when to look at each lane again. */
  #start(): number[] {
    const now = Date.now();
    return this.#handler.heads().map((row) => {
      const due = Math.max(row.due, this.#leasedUntil.get(row.lane) ?? 0);
      if (due <= now && !this.#busy.has(row.lane)) this.#context.waitUntil(this.#attempt(row));
      return this.#busy.has(row.lane) ? now + LEASE : due;
    });
  }

  async #until(isDone: () => boolean, patience: number): Promise<void> {
    if (isDone()) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = (): unknown => isDone() && resolve();
    const timer = setTimeout(() => resolve(), patience);
    this.#onProgress.add(check);
    await promise;
    this.#onProgress.delete(check);
    clearTimeout(timer);
  }

  /** Runs, and waits a while for the lanes whose names begin so to be empty or failing. */
  settle(lanes: readonly string[], patience: number): Promise<void> {
    this.run();
    const isUnderWay = ({ lane, attempts, due }: OutboxRow<Job>): boolean =>
      attempts === 0 && due < Date.now() + SECOND && lanes.some((start) => lane.startsWith(start));
    return this.#until(() => !this.#handler.heads().some(isUnderWay), patience);
  }

  /** For jobs that are only staged, and that the caller sends again if this throws. Those done in time cost no row. */
  async runWhileCallerWaits(): Promise<void> {
    this.#callersWaiting++;
    this.#start();
    await this.#until(() => this.#busy.size === 0, CALLER_WAITS);
    this.#callersWaiting--;
    this.#handler.save();
    this.run();
  }

  async #attempt(row: OutboxRow<Job>): Promise<void> {
    this.#busy.add(row.lane);
    try {
      await this.#handler.attempt(row).finally(() => this.#busy.delete(row.lane));
      // Attempts that overlap share one write. If it is lost they are repeated, under the same keys.
      if (this.#busy.size === 0 && this.#callersWaiting === 0) this.#handler.save();
    } catch (error) {
      log("dispatch_failed", { lane: row.lane, error: describeError(error) });
      this.#leasedUntil.set(row.lane, Date.now() + LEASE);
    }
    if (this.#callersWaiting > 0) this.#start();
    else this.run();
    for (const check of this.#onProgress) check();
  }

  /** For the object's alarm. Cloudflare retries a failing one only six times, so a failure sets the next itself. */
  async wake(work: () => Promise<void> | void): Promise<void> {
    this.#alarm.rang();
    try {
      await work();
      this.run();
    } catch (error) {
      log("alarm_failed", { error: describeError(error) });
      this.#alarm.ringBy(Date.now() + MINUTE, Date.now());
    }
  }
}
