/**
 * The base of every Durable Object that holds data. It keeps one state, runs the tasks that a change leaves to do,
 * and can be backed up, restored and upgraded. A subclass adds its state, its tasks and its methods.
 *
 * @example
 * type State = { origin: string; votes: number };
 * type Task = { kind: "index" };
 *
 * export class Poll extends StoredObject<State, Task> {
 *   protected readonly tasks: Tasks<State, Task> = {
 *     index: { limit: 2, run: () => savePoll(this.env.DB, this.state!) },
 *   };
 *
 *   constructor(context: DurableObjectState, env: Env) {
 *     super(context, env, { state: { format: 3 }, task: () => ({ format: 3 }) });
 *   }
 *
 *   vote(): Promise<Reply<State>> {
 *     return this.answer(() =>
 *       this.commit(({ state, outbox }) => {
 *         state.votes++;
 *         outbox.add({ kind: "index" });
 *       }),
 *     );
 *   }
 * }
 */
import { DurableObject } from "cloudflare:workers";
import type { Workload } from "../../api/backup.ts";
import { HOUR, SECOND } from "../../game/limits.ts";
import type { Env } from "../env.ts";
import { type Format, upgraded } from "../formats.ts";
import { describeError, log } from "../log.ts";
import { type Reply, reply } from "./call.ts";
import { Dispatcher } from "./dispatcher.ts";
import {
  type Head,
  headsOf,
  type Lanes,
  Outbox,
  type OutboxRules,
  type Queued,
  type Retry,
  sizeOf,
  TASK_PREFIX,
  taskDocumentName,
} from "./outbox.ts";
import { Sockets } from "./sockets.ts";
import { Documents } from "./storage.ts";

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
}

export type Edit<State, Task> = (tx: Transaction<State, Task>) => void;

/** One attempt at a task. */
export interface Attempt {
  /** It is the same on every attempt. */
  key: string;
  lane: string;
  /** How many attempts have failed before this one. */
  attempts: number;
  /** Whether the task has left its lane since the attempt began. */
  isCancelled(): boolean;
}

/** How an attempt ended. Unless it asks for a retry, the task is done. */
export interface Outcome<State, Task> {
  /** It edits the state as that stands by then. */
  edit?: Edit<State, Task>;
  retry?: Retry | "now";
}

export interface TaskKind<State, Task, Own> {
  /** By default, each kind has one lane of its own. */
  lane?(task: Own): string;
  /** The most tasks that the lane holds. Two suffice for a task that writes things as they then stand. */
  limit?: number;
  /** Whether a restore must still run it, which is the default. */
  isBackedUp?(task: Own): boolean;
  /** It must be harmless to repeat. If it throws, it is tried again, at last about once an hour, and never given up. */
  // biome-ignore lint/suspicious/noConfusingVoidType: Most tasks are one call that returns nothing.
  run(task: Own, attempt: Attempt): Promise<Outcome<State, Task> | void>;
}

export type Tasks<State, Task extends { kind: string }> = {
  [Kind in Task["kind"]]: TaskKind<State, Task, Extract<Task, { kind: Kind }>>;
};

export interface Formats<State, Task> {
  state: Format<State>;
  task(lane: string): Format<Task>;
  /** Stages as documents what a release from before documents left in tables. */
  convertTables?(sql: SqlStorage, documents: Documents): void;
}

/** One object of a backup, and the address of the site that takes it. */
export interface Restoring {
  json: string;
  savedAt: number;
  origin: string;
}

/** What the operator's routes ask of any object, through its stub. */
export interface BackedUp {
  backUp(): Promise<string | undefined>;
  restore(saved: Restoring): Promise<boolean | "damaged">;
  workload(): Promise<Workload>;
}

/** What a backup holds of one object. Format 2 wrote no formats. */
interface Saved {
  state: unknown;
  documents: Record<string, unknown>;
  jobs: (Queued<unknown> & { lane: string })[];
  formats?: { state: number; task: number; documents: Record<string, number> };
}

/** All that is left of an object that the operator took down. */
export const REMOVED = "removed";

const STATE = "state";

/** A request is repeated at once or soon after, so few others come between. */
const REQUESTS_KEPT = 16;

/** What the base keeps in the same row as the state. */
interface Bookkeeping {
  lanes: Lanes<unknown>;
  taskFormat?: number;
  requests?: string[];
}

/** How long a restore waits for the object to write its rows in D1 again. */
const RESTORE_TIMEOUT = 5 * SECOND;

export abstract class StoredObject<
  State extends { origin: string },
  Task extends { kind: string },
> extends DurableObject<Env> {
  protected abstract readonly tasks: Tasks<State, Task>;
  protected readonly documents = new Documents(this.ctx.storage);
  protected readonly sockets = new Sockets(this.ctx);
  protected readonly dispatcher = new Dispatcher<Task>(this.ctx, {
    heads: () => this.heads,
    attempt: (head) => this.#attempt(head),
    save: () => this.documents.save(),
    wakeTime: () => (this.state ? this.wakeTime(this.state) : Infinity),
  });
  readonly #formats: Formats<State, Task>;
  #state: State | typeof REMOVED | undefined;
  #lanes: Lanes<Task> = {};
  #requests: string[] = [];

  constructor(context: DurableObjectState, env: Env, formats: Formats<State, Task>) {
    super(context, env);
    this.#formats = formats;
    formats.convertTables?.(context.storage.sql, this.documents);
    this.#load();
  }

  #load(): void {
    const row = this.documents.row(STATE);
    if (!row) return;
    const stored = JSON.parse(row.json);
    if (stored === REMOVED) {
      this.#state = REMOVED;
      return;
    }
    const { lanes, taskFormat = 2, requests = [], ...state } = stored as Bookkeeping;
    this.#requests = requests;
    this.#state = upgraded(this.#formats.state, state, row.format);
    for (const [name, lane] of Object.entries(lanes)) {
      this.#lanes[name] = { ...lane, head: this.#upgradeQueued(lane.head, name, taskFormat) };
    }
  }

  #upgradeQueued(queued: Queued<unknown>, lane: string, from: number): Queued<Task> {
    return { ...queued, job: upgraded(this.#formats.task(lane), queued.job, from) };
  }

  get #taskFormat(): Format<Task>["format"] {
    return this.#formats.task("").format;
  }

  #kindOf(task: Task): TaskKind<State, Task, Task> {
    return this.tasks[task.kind as Task["kind"]] as TaskKind<State, Task, Task>;
  }

  readonly #outboxRules: OutboxRules<Task> = {
    laneOf: (task) => this.#kindOf(task).lane?.(task) ?? task.kind,
    limitOf: (task) => this.#kindOf(task).limit ?? Infinity,
    document: (lane, number) => ({
      name: taskDocumentName(lane, number),
      format: this.#taskFormat,
      upgrade: (queued, from) => this.#upgradeQueued(queued, lane, from),
    }),
  };

  /** The state as last changed, if there is one. */
  protected get state(): State | undefined {
    return this.#state === REMOVED ? undefined : this.#state;
  }

  /** Whether it has no state, and was not taken down either. */
  protected get isEmpty(): boolean {
    return this.#state === undefined;
  }

  /** The first task of each lane. */
  protected get heads(): Head<Task>[] {
    return headsOf(this.#lanes);
  }

  /** Makes the copy that a transaction edits. */
  protected copyOf(state: State): State {
    return structuredClone(state);
  }

  /** Every change comes this way, so a subclass overrides it to do something before or after each. */
  protected transact(edit: Edit<State, Task>, before: State): State {
    const { documents, sockets } = this;
    const outbox = new Outbox(this.#lanes, documents, this.#outboxRules);
    const tx = { state: this.copyOf(before), outbox, documents, sockets, mustSave: false, requests: this.#requests };
    documents.atomically(() => {
      edit(tx);
      const kept: Bookkeeping = { lanes: outbox.lanes, taskFormat: this.#taskFormat, requests: tx.requests };
      const json = JSON.stringify({ ...tx.state, ...kept });
      documents.setRow(STATE, { format: this.#formats.state.format, json });
      if (tx.mustSave) documents.save();
    });
    this.#state = tx.state;
    this.#lanes = outbox.lanes;
    this.#requests = tx.requests;
    return tx.state;
  }

  /** Writes a change and the tasks that it queues, all or nothing. `first` is the state of an object that has none. */
  protected commit(edit: Edit<State, Task>, first?: State): State {
    return this.transact((tx) => {
      tx.mustSave = true;
      edit(tx);
    }, first ?? this.state!);
  }

  /** The ids of the last requests that `commitOnce` carried out. */
  protected get requests(): string[] {
    return this.#requests;
  }

  protected isRepeat(request: string | undefined): boolean {
    return !!request && this.#requests.includes(request);
  }

  /** Commits a change, unless the request with this id has made it already. */
  protected commitOnce(request: string | undefined, edit: Edit<State, Task>): State {
    if (this.isRepeat(request)) return this.state!;
    return this.commit((tx) => {
      const content = (): string | undefined => request && JSON.stringify([tx.state, tx.outbox.lanes]);
      const before = content();
      edit(tx);
      // A request that changes nothing must write nothing, not even its id.
      if (content() !== before) tx.requests = [...tx.requests, request!].slice(-REQUESTS_KEPT);
    });
  }

  /** Makes a change that is harmless to lose. It is written with the next one, or once no task is running. */
  protected stage(edit: Edit<State, Task>): void {
    this.transact(edit, this.state!);
  }

  /** Makes the chosen tasks due at once, if they are failing. With `restart`, their failures are forgotten too. */
  protected hurry(isChosen: (task: Task) => boolean, how: "hurry" | "restart" = "hurry"): void {
    const failing = this.heads.filter(({ job, attempts }) => attempts > 0 && isChosen(job));
    for (const { lane } of failing) this.stage(({ outbox }) => outbox[how](lane));
  }

  /** Does one request's work, starts the tasks that it queued, and gives its value or its refusal. */
  protected answer<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
    return reply(work).finally(() => this.dispatcher.run());
  }

  /** Forgets everything. An object that is `removed` refuses to be made or restored again. */
  protected async erase(reason: "done" | typeof REMOVED): Promise<void> {
    this.#state = reason === REMOVED ? REMOVED : undefined;
    this.#lanes = {};
    this.sockets.close(reason);
    await this.documents.erase();
    if (reason === REMOVED) this.documents.write({ name: STATE, format: this.#formats.state.format }, REMOVED);
    this.documents.save();
  }

  async #attempt({ lane, key, job: task, attempts }: Head<Task>): Promise<void> {
    const isCancelled = (): boolean => this.#lanes[lane]?.head.key !== key;
    const outcome = await this.#kindOf(task)
      .run(task, { key, lane, attempts, isCancelled })
      .catch((error): Outcome<State, Task> => {
        log("task_failed", { ...this.logFields(), lane, error: describeError(error) });
        return { retry: { longest: HOUR } };
      });
    if (isCancelled()) return;
    this.stage((tx) => {
      if (!outcome?.retry) tx.outbox.advance(lane);
      else if (outcome.retry === "now") tx.outbox.restart(lane);
      else tx.outbox.retry(lane, outcome.retry);
      outcome?.edit?.(tx);
    });
  }

  /** What names this object in the log. */
  protected logFields(): Record<string, string | undefined> {
    return {};
  }

  /** When `onAlarm` next has something to do; Infinity for never. */
  protected wakeTime(_state: State): number {
    return Infinity;
  }

  /** The alarm also rings for tasks, so this must check that its own time has come. */
  protected onAlarm(): Promise<void> | void {}

  override alarm(): Promise<void> {
    return this.dispatcher.wake(() => (this.state ? this.onAlarm() : undefined));
  }

  /** An unanswered close would leave the client's end hanging, and the socket still counted. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  /** A task that is held on purpose, such as tomorrow's digest, is no backlog. */
  workload(): Workload {
    const late = Object.entries(this.#lanes).filter(([, { attempts, head }]) => attempts > 0 || head.due <= Date.now());
    return {
      backlog: late.reduce((sum, [, lane]) => sum + sizeOf(lane), 0),
      failing: late.flatMap(([lane, { attempts }]) => (attempts > 0 ? { lane, attempts } : [])),
    };
  }

  /** Gives all that the object holds as JSON, or nothing if it has no state. */
  async backUp(): Promise<string | undefined> {
    if (!this.state) return undefined;
    const outbox = new Outbox(this.#lanes, this.documents, this.#outboxRules);
    const names = this.documents.names().filter((name) => name !== STATE && !name.startsWith(TASK_PREFIX));
    const rows = names.map((name) => ({ name, ...this.documents.row(name)! }));
    const saved: Saved = {
      state: this.state,
      documents: Object.fromEntries(rows.map(({ name, json }) => [name, JSON.parse(json)])),
      jobs: Object.keys(this.#lanes)
        .flatMap((lane) => outbox.list(lane).map((queued) => ({ ...queued, lane })))
        .filter(({ job }) => this.#kindOf(job).isBackedUp?.(job) ?? true),
      formats: {
        state: this.#formats.state.format,
        task: this.#taskFormat,
        documents: Object.fromEntries(rows.map(({ name, format }) => [name, format])),
      },
    };
    return JSON.stringify(saved);
  }

  /** Gives the edit that brings a restored state into line with the site, or nothing to leave that state out. */
  protected async onRestore(_state: State, _savedAt: number): Promise<Edit<State, Task> | undefined> {
    return () => undefined;
  }

  protected get isOpenToRestore(): boolean {
    return this.isEmpty;
  }

  /** A restore has left this object as it is, but may have changed its rows in D1. */
  protected onKept(): void {}

  async #takeSaved({ json, savedAt, origin }: Restoring): Promise<boolean> {
    const { formats, documents, jobs, ...saved }: Saved = JSON.parse(json);
    const { lanes: _, ...stored } = saved.state as { lanes?: unknown };
    const state = { ...upgraded(this.#formats.state, stored, formats?.state ?? 2), origin };
    const edit = this.isOpenToRestore && (await this.onRestore(state, savedAt));
    if (!edit || !this.isOpenToRestore) return false;
    this.commit((tx) => {
      for (const [name, value] of Object.entries(documents)) {
        tx.documents.setRow(name, { format: formats?.documents[name] ?? 2, json: JSON.stringify(value) });
      }
      for (const { lane, ...queued } of jobs) {
        const { job, key, due } = this.#upgradeQueued(queued, lane, formats?.task ?? 2);
        tx.outbox.add(job, { key, delay: due - Date.now() });
      }
      edit(tx);
    }, state);
    return true;
  }

  /** Takes what `backUp` gave in any release, and says whether it did. An object that exists stays as it is. */
  async restore(saved: Restoring): Promise<boolean | "damaged"> {
    try {
      const isWritten = await this.#takeSaved(saved);
      if (!isWritten) this.onKept();
      await this.dispatcher.waitFor(() => true, RESTORE_TIMEOUT);
      return isWritten;
    } catch (error) {
      // These come from the entry's own shape, and nothing of it has been written.
      if (error instanceof SyntaxError || error instanceof TypeError) return "damaged";
      throw error;
    }
  }
}
