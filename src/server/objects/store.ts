// One object's state and the tasks that it has yet to do. A change to both is one transaction.

import { klona } from "klona/json";
import type { Workload } from "../../api/backup.ts";
import { HOUR } from "../../game/limits.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { describeError, log } from "../log.ts";
import { refuse } from "../problem.ts";
import { type Head, headsOf, Outbox, type QueueRule, type Queues, type Retry, sizeOf, TASK_PREFIX } from "./outbox.ts";
import {
  type BackupEntry,
  type Bookkeeping,
  type Contents,
  type Frozen,
  type ObjectFormat,
  upgradeStored,
} from "./saved.ts";
import { Sockets } from "./sockets.ts";
import { Documents } from "./storage.ts";
import { TaskRunner } from "./task-runner.ts";

/** One change in the making. Nothing may be awaited while it is open, so that two requests cannot interleave. */
export interface Transaction<State, Task> {
  /** A copy, which the change edits in place. */
  state: State;
  outbox: Outbox<Task>;
  documents: Documents;
  sockets: Sockets;
  /** Whether it is written at once. Otherwise it waits for the next write, and must be harmless to lose. */
  mustSave: boolean;
  /** The ids of the last requests that were carried out. */
  requests: string[];
  frozen: Frozen | undefined;
}

export type Edit<State, Task> = (tx: Transaction<State, Task>) => void;

/** One attempt at a task. */
export interface Attempt extends Pick<Head<unknown>, "id" | "queue" | "attempts"> {
  /** Whether the task has left its queue since the attempt began. */
  isCancelled(): boolean;
}

/** How an attempt ended. Unless it asks for a retry, the task is done. */
export interface Outcome<State, Task> {
  /** It edits the state as that stands by then. */
  edit?: Edit<State, Task>;
  retry?: Retry | "now";
}

export interface TaskKind<State, Task, Own> {
  /** By default, each kind has one queue of its own. */
  queue?(task: Own): string;
  /** The most tasks that the queue holds. Two suffice for a task that writes things as they then stand. */
  limit?: number;
  /** A restored object runs its other tasks at once, but this kind only when the site is open and has all its objects. */
  needsOpenSite?: true;
  /** Whether a restore must still run it, which is the default. */
  isBackedUp?(task: Own): boolean;
  /** It must be harmless to repeat. If it throws, it is tried again, at last about once an hour, and never given up. */
  // biome-ignore lint/suspicious/noConfusingVoidType: Most tasks are one call that returns nothing.
  run(task: Own, attempt: Attempt): Promise<Outcome<State, Task> | void>;
}

export type Tasks<State, Task extends { kind: string }> = {
  [Kind in Task["kind"]]: TaskKind<State, Task, Extract<Task, { kind: Kind }>>;
};

/** What is particular to one class of object. */
export interface StoreOptions<State, Task extends { kind: string }> {
  format: ObjectFormat<State, Task>;
  tasks(store: Store<State, Task>): Tasks<State, Task>;
  /** When the object's alarm next has something to do, apart from tasks; Infinity for never. */
  wakeTime(state: State): number;
  /** Makes the copy that a transaction edits, if a deep copy is too slow. */
  copy?(state: State): State;
  /** Runs inside each transaction, after its edit, to keep up whatever follows from the state. */
  afterEdit?(tx: Transaction<State, Task>, before: State): void;
  /** Runs before each transaction. The function that it returns runs once the transaction has succeeded. */
  observe?(before: State): () => void;
  /** What names this object in the log. */
  logFields?(state: State): Record<string, string>;
}

/** All that is left of an object that the operator took down. */
export const REMOVED = "removed";

const STATE = "state";

/** A request is repeated at once or soon after, so few others come between. */
const REQUESTS_KEPT = 16;

/** There are three ways to write: `create` the first state, `update` it at once, or `stage` a change for later. */
export class Store<State, Task extends { kind: string }> {
  readonly documents: Documents;
  readonly sockets: Sockets;
  readonly runner: TaskRunner<Task>;
  readonly format: ObjectFormat<State, Task>;
  readonly #options: StoreOptions<State, Task>;
  readonly #kinds: Tasks<State, Task>;
  #state: State | typeof REMOVED | undefined;
  #queues: Queues<Task> = {};
  #requests: string[] = [];
  #frozen: Frozen | undefined;

  constructor(context: DurableObjectState, options: StoreOptions<State, Task>) {
    this.documents = new Documents(context.storage);
    this.sockets = new Sockets(context);
    this.runner = new TaskRunner(context, {
      heads: () => (this.#frozen ? this.heads.filter(({ task }) => this.#runsWhileFrozen(task)) : this.heads),
      isFrozen: () => !!this.#frozen,
      attempt: (head) => this.#attempt(head),
      save: () => this.documents.save(),
      wakeTime: () => this.wakeTime,
    });
    this.format = options.format;
    this.#options = options;
    this.#kinds = options.tasks(this);
    options.format.convertTables?.(context.storage.sql, this.documents);
    this.#load();
  }

  #load(): void {
    const row = this.documents.row(STATE);
    if (!row) return;
    const stored: (State & Bookkeeping<Task>) | typeof REMOVED = JSON.parse(row.json);
    if (stored === REMOVED) {
      this.#state = REMOVED;
    } else if (row.format === LATEST_FORMAT) {
      const { queues, requests, frozen, ...state } = stored;
      this.#keep(state as State, { queues, requests, frozen });
    } else {
      // The upgrade is only staged, so that an object can be read while nothing can be written.
      const { state, tasks, requests } = upgradeStored(this.format, row, this.documents);
      const outbox = this.#outbox();
      queueAll(outbox, tasks);
      this.#stageRow(state, { queues: outbox.queues, requests });
      this.#keep(state, { queues: outbox.queues, requests });
    }
  }

  #stageRow(state: State, bookkeeping: Bookkeeping<Task>): void {
    this.documents.write({ name: STATE, format: LATEST_FORMAT }, { ...state, ...bookkeeping });
  }

  #keep(state: State, { queues, requests, frozen }: Bookkeeping<Task>): void {
    this.#state = state;
    this.#queues = queues;
    this.#requests = requests;
    this.#frozen = frozen;
  }

  #kindOf(task: Task): TaskKind<State, Task, Task> {
    return this.#kinds[task.kind as Task["kind"]] as TaskKind<State, Task, Task>;
  }

  #runsWhileFrozen(task: Task): boolean {
    return !!this.#frozen?.restore && !this.#kindOf(task).needsOpenSite;
  }

  #outbox(): Outbox<Task> {
    const queueOf: QueueRule<Task> = (task) => {
      const { queue, limit = Infinity } = this.#kindOf(task);
      return { name: queue?.(task) ?? task.kind, limit };
    };
    return new Outbox(this.#queues, this.documents, queueOf);
  }

  /** The state as last changed, if there is one. */
  get state(): State | undefined {
    return this.#state === REMOVED ? undefined : this.#state;
  }

  /** The same, or else a refusal that says why there is none. */
  requireState(): State {
    return this.state ?? refuse(this.isEmpty ? "not_found" : "removed");
  }

  /** Whether it has no state, and was not taken down either. */
  get isEmpty(): boolean {
    return this.#state === undefined;
  }

  get frozen(): Frozen | undefined {
    return this.#frozen;
  }

  get taskCount(): number {
    return Object.values(this.#queues).reduce((sum, queue) => sum + sizeOf(queue), 0);
  }

  /** The first task of each queue. */
  get heads(): Head<Task>[] {
    return headsOf(this.#queues);
  }

  /** When the object must wake for reasons other than its tasks; Infinity for never. */
  get wakeTime(): number {
    return this.state ? this.#options.wakeTime(this.state) : Infinity;
  }

  hasTask(isChosen: (task: Task) => boolean): boolean {
    return this.heads.some(({ task }) => isChosen(task));
  }

  /** The ids of the last requests that `update` carried out. */
  get requests(): string[] {
    return this.#requests;
  }

  isRepeat(request: string | undefined): boolean {
    return !!request && this.#requests.includes(request);
  }

  #transact(before: State, mustSave: boolean, edit: Edit<State, Task>): State {
    const { documents, sockets } = this;
    const { copy = klona<State>, afterEdit, observe } = this.#options;
    const afterwards = observe?.(before);
    const tx = {
      state: copy(before),
      outbox: this.#outbox(),
      documents,
      sockets,
      mustSave,
      requests: this.#requests,
      frozen: this.#frozen,
    };
    const bookkeeping = (): Bookkeeping<Task> => ({
      queues: tx.outbox.queues,
      requests: tx.requests,
      frozen: tx.frozen,
    });
    documents.atomically(() => {
      edit(tx);
      afterEdit?.(tx, before);
      this.#stageRow(tx.state, bookkeeping());
      if (tx.mustSave) documents.save();
    });
    this.#keep(tx.state, bookkeeping());
    afterwards?.();
    return tx.state;
  }

  /** Writes an object's first state, as `edit` leaves it. */
  create(first: State, edit: Edit<State, Task>): State {
    return this.#transact(first, true, edit);
  }

  /** Writes a change and the tasks that it queues, all or nothing. A `request` that has made it already is ignored. */
  update(edit: Edit<State, Task>, request?: string): State {
    if (this.isRepeat(request)) return this.requireState();
    return this.#transact(this.requireState(), true, (tx) => {
      const content = (): string | undefined => request && JSON.stringify([tx.state, tx.outbox.queues]);
      const before = content();
      edit(tx);
      // A request that changes nothing must write nothing, not even its id.
      if (content() !== before) tx.requests = [...tx.requests, request!].slice(-REQUESTS_KEPT);
    });
  }

  /** Makes a change that is harmless to lose. It is written with the next update, or once no task is running. */
  stage(edit: Edit<State, Task>): void {
    this.#transact(this.requireState(), false, edit);
  }

  /** Tries the chosen tasks again at once, if they are failing. */
  restartFailing(isChosen: (task: Task) => boolean): void {
    const failing = this.heads.filter(({ task, attempts }) => attempts > 0 && isChosen(task));
    for (const { queue } of failing) this.stage(({ outbox }) => outbox.restart(queue));
  }

  /** Forgets everything. An object that is `removed` refuses to be made or restored again. */
  async erase(reason: "done" | typeof REMOVED): Promise<void> {
    this.#state = reason === REMOVED ? REMOVED : undefined;
    this.#queues = {};
    this.#frozen = undefined;
    this.sockets.close(reason);
    await this.documents.erase();
    if (reason === REMOVED) this.documents.write({ name: STATE, format: LATEST_FORMAT }, REMOVED);
    this.documents.save();
  }

  async #attempt({ queue, id, task, attempts }: Head<Task>): Promise<void> {
    const isCancelled = (): boolean => this.#queues[queue]?.head.id !== id;
    const fields = this.#options.logFields?.(this.requireState());
    const outcome = await this.#kindOf(task)
      .run(task, { id, queue, attempts, isCancelled })
      .catch((error): Outcome<State, Task> => {
        log("task_failed", { ...fields, lane: queue, error: describeError(error) });
        return { retry: { longest: HOUR } };
      });
    if (isCancelled()) return;
    this.stage((tx) => {
      if (!outcome?.retry) tx.outbox.advance(queue);
      else if (outcome.retry === "now") tx.outbox.restart(queue);
      else tx.outbox.retryLater(queue, outcome.retry);
      outcome?.edit?.(tx);
    });
  }

  /** A task that is held on purpose, such as tomorrow's digest, is no backlog. */
  workload(): Workload {
    const late = this.heads.filter(({ attempts, due }) => attempts > 0 || due <= Date.now());
    return {
      backlog: late.reduce((sum, { queue }) => sum + sizeOf(this.#queues[queue]!), 0),
      failing: late.flatMap(({ queue, attempts }) => (attempts > 0 ? { lane: queue, attempts } : [])),
    };
  }

  /** All that a backup keeps of it. */
  toEntry(): BackupEntry<State, Task> {
    const outbox = this.#outbox();
    const names = this.documents.names().filter((name) => name !== STATE && !name.startsWith(TASK_PREFIX));
    return {
      state: this.requireState(),
      tasks: Object.keys(this.#queues)
        .flatMap((queue) => outbox.list(queue))
        .filter(({ task }) => this.#kindOf(task).isBackedUp?.(task) ?? true),
      rows: Object.fromEntries(names.map((name) => [name, this.documents.row(name)!])),
    };
  }
}

/** Queues tasks that were kept elsewhere, each with its id and its time. */
export function queueAll<Task>(outbox: Outbox<Task>, tasks: Contents<unknown, Task>["tasks"]): void {
  for (const { task, id, due, attempts } of tasks) outbox.add(task, { id, attempts, delay: due - Date.now() });
}
