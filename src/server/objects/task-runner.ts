import { MINUTE, SECOND } from "../../game/limits.ts";
import { describeError, log } from "../log.ts";
import type { Head } from "./outbox.ts";
import { Alarm } from "./storage.ts";

/** If the object dies during an attempt, its alarm tries again this much later. */
const LEASE = 15 * SECOND;

/** How long `flush` lets attempts run before it writes their tasks down. */
const UNSAVED_FOR = SECOND;

/** While other queues stay busy, results are written after this many, so that a restart does not undo a long backlog. */
const MOST_UNSAVED = 10;

/** Cloudflare allows 50 fetches for each request or alarm. A backlog that needs more goes on at the next alarm. */
const SENDS_A_RUN = 40;

/** What a runner needs of its object. */
interface Work<Task> {
  heads(): Head<Task>[];
  /** A frozen object has no alarm. */
  isFrozen(): boolean;
  /** Makes one attempt, and stages what became of the task. */
  attempt(head: Head<Task>): Promise<void>;
  /** Writes what is staged. */
  save(): void;
  /** When the object must wake for reasons of its own; Infinity for never. */
  wakeTime(): number;
}

/** Starts the tasks that are due, one at a time in each queue, and keeps the alarm set. */
export class TaskRunner<Task extends { kind: string }> {
  readonly #context: DurableObjectState;
  readonly #work: Work<Task>;
  readonly #alarm: Alarm;
  /** When the attempt that each busy queue is making began. */
  readonly #busy = new Map<string, number>();
  /** An attempt whose result could not be recorded keeps its queue until its lease runs out. */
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
    this.#advance();
  }

  #advance(): void {
    const next = Math.min(this.#work.wakeTime(), ...this.#start());
    this.#alarm.ringBy(this.#work.isFrozen() ? Infinity : next);
  }

  /** Starts what is due, and says when to look at each queue again. */
  #start(): number[] {
    const now = Date.now();
    return this.#work.heads().map((head) => {
      const due = Math.max(head.due, this.#leasedUntil.get(head.queue) ?? 0);
      const mayStart = head.task.kind !== "send" || this.#sends < SENDS_A_RUN;
      if (due <= now && mayStart && !this.#busy.has(head.queue)) this.#context.waitUntil(this.#attempt(head));
      return this.#busy.has(head.queue) ? now + LEASE : due;
    });
  }

  async #attempt(head: Head<Task>): Promise<void> {
    this.#busy.set(head.queue, Date.now());
    if (head.task.kind === "send") this.#sends++;
    try {
      await this.#work.attempt(head).finally(() => this.#busy.delete(head.queue));
      // Attempts that overlap share one write. If it is lost they are repeated, under the same ids.
      this.#unsaved++;
      if (this.#callersWaiting === 0 && (this.#busy.size === 0 || this.#unsaved >= MOST_UNSAVED)) this.#save();
    } catch (error) {
      log("dispatch_failed", { lane: head.queue, error: describeError(error) });
      this.#leasedUntil.set(head.queue, Date.now() + LEASE);
    }
    if (this.#callersWaiting > 0) this.#start();
    else this.#advance();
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
    const isUnderWay = ({ task, attempts, due }: Head<Task>): boolean =>
      attempts === 0 && due < Date.now() + SECOND && isChosen(task);
    return this.#until(() => !this.#work.heads().some(isUnderWay), timeout);
  }

  /** Runs the staged tasks and then saves, so that those done in time cost no row. If this throws, the caller asks again. */
  async flush(): Promise<void> {
    this.#callersWaiting++;
    this.#sends = 0;
    this.#start();
    // A receiver that hangs must not hold up the caller's next notifications too.
    const hangsIfBefore = Date.now() - UNSAVED_FOR;
    await this.#until(() => [...this.#busy.values()].every((began) => began <= hangsIfBefore), UNSAVED_FOR);
    this.#callersWaiting--;
    this.#save();
    this.#advance();
  }

  /** Runs the object's alarm. Cloudflare retries a failing one only six times, so a failure sets the next itself. */
  async wake(work: () => Promise<void> | void): Promise<void> {
    this.#alarm.rang();
    try {
      await work();
      // An upgrade that nothing else has written would otherwise be made again at each alarm.
      this.#save();
      this.run();
    } catch (error) {
      log("alarm_failed", { error: describeError(error) });
      this.#alarm.ringBy(Date.now() + MINUTE);
    }
  }
}
