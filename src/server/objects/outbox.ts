// The tasks that an object has yet to do. They wait in lanes: each lane runs in order, whatever the others do.
import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import { randomToken } from "../secrets.ts";
import type { Document, Documents } from "./storage.ts";

export interface Queued<Task> {
  /** It is the same on every attempt, so that a receiver can drop a repeat. */
  key: string;
  job: Task;
  due: number;
}

export interface Lane<Task> {
  head: Queued<Task>;
  /** How often the head has failed. */
  attempts: number;
  /** The tasks behind the head are the documents numbered from `first` up to, but not including, `end`. */
  first: number;
  end: number;
}

/** The lanes that hold a task. They are stored with the object's state, so that a lone task costs no row of its own. */
export type Lanes<Task> = Record<string, Lane<Task>>;

/** The first task of a lane. */
export type Head<Task> = Queued<Task> & { lane: string; attempts: number };

export const headsOf = <Task>(lanes: Lanes<Task>): Head<Task>[] =>
  Object.entries(lanes).map(([lane, { head, attempts }]) => ({ ...head, lane, attempts }));

export const sizeOf = (lane: Lane<unknown>): number => 1 + lane.end - lane.first;

/** Begins the name of each document that holds a task. */
export const TASK_PREFIX = "job ";

export const taskDocumentName = (lane: string, number: number): string => `${TASK_PREFIX}${lane} ${number}`;

const RETRY_DELAYS = [
  ...[2, 5, 10, 20].map((count) => count * SECOND),
  ...[1, 5, 30].map((count) => count * MINUTE),
  ...[2, 5, 10, 14, 20, 24].map((count) => count * HOUR),
];

/** A task that may be given up has failed this often after some three days. */
export const MAX_ATTEMPTS = RETRY_DELAYS.length + 1;

/** Waiting for a receiver is billed, so one that never answers is tried only after these delays. */
const AFTER_SILENCE = [2 * SECOND, MINUTE, 30 * MINUTE, 5 * HOUR, 20 * HOUR, 24 * HOUR].map((delay) =>
  RETRY_DELAYS.indexOf(delay),
);

export interface Retry {
  /** The least time to wait, if the receiver asked for one. */
  wait?: number;
  /** The delays stop growing at about this length. */
  longest?: number;
  /** The receiver never answered. */
  silent?: boolean;
}

/** What an outbox must know of its tasks. */
export interface OutboxRules<Task> {
  laneOf(task: Task): string;
  /** The most tasks that its lane holds. */
  limitOf(task: Task): number;
  document(lane: string, number: number): Document<Queued<Task>>;
}

/** Edits a copy of an object's lanes. Only `list` and `clear` read more than one row. */
export class Outbox<Task> {
  readonly lanes: Lanes<Task>;
  readonly #documents: Documents;
  readonly #rules: OutboxRules<Task>;

  constructor(lanes: Lanes<Task>, documents: Documents, rules: OutboxRules<Task>) {
    this.lanes = { ...lanes };
    this.#documents = documents;
    this.#rules = rules;
  }

  /**
   * Queues a task, to run after `delay` milliseconds. One that carries on another task keeps its `key`.
   * If the lane is full, the oldest task behind the head makes room, and is returned.
   */
  add(task: Task, { delay = 0, key = `msg_${randomToken()}` } = {}): Task | undefined {
    const name = this.#rules.laneOf(task);
    const queued = { key, job: task, due: Date.now() + delay };
    const lane = this.lanes[name];
    if (!lane) {
      this.lanes[name] = { head: queued, attempts: 0, first: 0, end: 0 };
      return undefined;
    }
    const isFull = sizeOf(lane) >= this.#rules.limitOf(task);
    this.#documents.write(this.#rules.document(name, lane.end), queued);
    this.lanes[name] = { ...lane, first: lane.first + Number(isFull), end: lane.end + 1 };
    return isFull ? this.#take(name, lane.first).job : undefined;
  }

  #take(name: string, number: number): Queued<Task> {
    const document = this.#rules.document(name, number);
    const queued = this.#documents.read(document)!;
    this.#documents.remove(document);
    return queued;
  }

  list(name: string): Queued<Task>[] {
    const { head, first, end } = this.lanes[name]!;
    const behind = Array.from({ length: end - first }, (_, index) => this.#rules.document(name, first + index));
    return [head, ...behind.map((document) => this.#documents.read(document)!)];
  }

  /** Removes a lane's head. The task behind it becomes the head. */
  advance(name: string): void {
    const lane = this.lanes[name];
    if (!lane || lane.first === lane.end) delete this.lanes[name];
    else this.lanes[name] = { ...lane, head: this.#take(name, lane.first), attempts: 0, first: lane.first + 1 };
  }

  #reschedule(name: string, due: number, attempts: number): void {
    const lane = this.lanes[name];
    if (lane) this.lanes[name] = { ...lane, head: { ...lane.head, due }, attempts };
  }

  /** Notes that a lane's head has failed. It waits longer after each failure. */
  retry(name: string, { wait = 0, longest = DAY, silent }: Retry = {}): void {
    const failed = this.lanes[name]?.attempts ?? 0;
    const counted = (silent ? AFTER_SILENCE.find((index) => index >= failed) : undefined) ?? failed;
    const delay = Math.min(RETRY_DELAYS[counted] ?? DAY, longest) * (0.8 + 0.4 * Math.random());
    this.#reschedule(name, Date.now() + Math.ceil(Math.max(delay, Math.min(wait, DAY))), counted + 1);
  }

  /** Makes a lane's head due at once. Its failures so far still count. */
  hurry(name: string): void {
    this.#reschedule(name, 0, this.lanes[name]?.attempts ?? 0);
  }

  /** Makes a lane's head due at once, as if it had never failed. */
  restart(name: string): void {
    this.#reschedule(name, 0, 0);
  }

  /** Empties a lane, and gives the tasks that were in it. */
  clear(name: string): Task[] {
    const tasks: Task[] = [];
    for (; this.lanes[name]; this.advance(name)) tasks.push(this.lanes[name].head.job);
    return tasks;
  }
}
