import { MINUTE, SECOND } from "../../game/limits.ts";
import { describeError, log } from "../log.ts";
import type { Head } from "./outbox.ts";
import { Alarm } from "./storage.ts";

/** If the object dies during an attempt, its alarm tries again this much later. */
const LEASE = 15 * SECOND;

/** How long `runBeforeSaving` lets attempts run before it writes their tasks down. */
const UNSAVED_FOR = SECOND;

/** While other lanes stay busy, results are written after this many, so that a restart does not undo a long backlog. */
const MOST_UNSAVED = 10;

/** Cloudflare allows 50 fetches for each request or alarm. A backlog that needs more goes on at the next alarm. */
const SENDS_A_RUN = 40;

/** What a dispatcher needs of its object. */
interface Work<Task> {
  heads(): Head<Task>[];
  /** Makes one attempt, and stages what became of the task. */
  attempt(head: Head<Task>): Promise<void>;
  /** Writes what is staged. */
  save(): void;
  /** When the object must wake for reasons of its own; Infinity for never. */
  wakeTime(): number;
}

/** Starts the tasks that are due, one at a time in each lane, and keeps the alarm set. */
export class Dispatcher<Task extends { kind: string }> {
  readonly #context: DurableObjectState;
  readonly #work: Work<Task>;
  readonly #alarm: Alarm;
  /** When the attempt that each busy lane is making began. */
  readonly #busy = new Map<string, number>();
  /** An attempt whose result could not be recorded keeps its lane until its lease runs out. */
  readonly #leasedUntil = new Map<string, number>();
  readonly #onProgress = new Set<() => void>();
  #callersWaiting = 0;
  #unsaved = 0;
  #sends = 0;

  constructor(context: DurableObjectState, work: Work<Task>) {
    this.#context = context;
    this.#work = work;
    this.#alarm = new Alarm(context.storage);
    void context.blockConcurrencyWhile(() => this.#alarm.load());
  }

  /** Call it once a request has made its changes. Nothing waits for the attempts that it starts. */
  run(): void {
    this.#sends = 0;
    this.#goOn();
  }

  #goOn(): void {
    this.#alarm.ringBy(Math.min(this.#work.wakeTime(), ...this.#start()));
  }

  /** Starts what is due, and says when to look at each lane again. */
  #start(): number[] {
    const now = Date.now();
    return this.#work.heads().map((head) => {
      const due = Math.max(head.due, this.#leasedUntil.get(head.lane) ?? 0);
      const mayStart = head.job.kind !== "send" || this.#sends < SENDS_A_RUN;
      if (due <= now && mayStart && !this.#busy.has(head.lane)) this.#context.waitUntil(this.#attempt(head));
      return this.#busy.has(head.lane) ? now + LEASE : due;
    });
  }

  async #attempt(head: Head<Task>): Promise<void> {
    this.#busy.set(head.lane, Date.now());
    if (head.job.kind === "send") this.#sends++;
    try {
      await this.#work.attempt(head).finally(() => this.#busy.delete(head.lane));
      // Attempts that overlap share one write. If it is lost they are repeated, under the same keys.
      this.#unsaved++;
      if (this.#callersWaiting === 0 && (this.#busy.size === 0 || this.#unsaved >= MOST_UNSAVED)) this.#save();
    } catch (error) {
      log("dispatch_failed", { lane: head.lane, error: describeError(error) });
      this.#leasedUntil.set(head.lane, Date.now() + LEASE);
    }
    if (this.#callersWaiting > 0) this.#start();
    else this.#goOn();
    for (const check of this.#onProgress) check();
  }

  #save(): void {
    this.#work.save();
    this.#unsaved = 0;
  }

  async #until(isDone: () => boolean, timeout: number): Promise<void> {
    if (isDone()) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = (): unknown => isDone() && resolve();
    const timer = setTimeout(() => resolve(), timeout);
    this.#onProgress.add(check);
    await promise;
    this.#onProgress.delete(check);
    clearTimeout(timer);
  }

  /** Runs, and waits until the chosen tasks are done or have failed, or for `timeout` milliseconds. */
  waitFor(isChosen: (task: Task) => boolean, timeout: number): Promise<void> {
    this.run();
    const isUnderWay = ({ job, attempts, due }: Head<Task>): boolean =>
      attempts === 0 && due < Date.now() + SECOND && isChosen(job);
    return this.#until(() => !this.#work.heads().some(isUnderWay), timeout);
  }

  /** Runs tasks that are only staged, so that those done in time cost no row. If this throws, the caller asks again. */
  async runBeforeSaving(): Promise<void> {
    this.#callersWaiting++;
    this.#sends = 0;
    this.#start();
    // A receiver that hangs must not hold up the caller's next notices too.
    const hangsIfBefore = Date.now() - UNSAVED_FOR;
    await this.#until(() => [...this.#busy.values()].every((began) => began <= hangsIfBefore), UNSAVED_FOR);
    this.#callersWaiting--;
    this.#save();
    this.#goOn();
  }

  /** Runs the object's alarm. Cloudflare retries a failing one only six times, so a failure sets the next itself. */
  async wake(work: () => Promise<void> | void): Promise<void> {
    this.#alarm.rang();
    try {
      await work();
      this.run();
    } catch (error) {
      log("alarm_failed", { error: describeError(error) });
      this.#alarm.ringBy(Date.now() + MINUTE);
    }
  }
}
