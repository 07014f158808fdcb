// The tasks that an object has yet to do. They wait in queues: each queue runs in order, whatever the others do.
import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";
import { LATEST_FORMAT } from "../formats.ts";
import { randomToken } from "../secrets.ts";
import type { Document, Documents } from "./storage.ts";

export interface Queued<Task> {
  /** It is the same on every attempt, so that a receiver can drop a repeat. */
  id: string;
  task: Task;
  due: number;
}

export interface Queue<Task> {
  head: Queued<Task>;
  /** How often the head has failed. */
  attempts: number;
  /** The tasks behind the head are the documents numbered from `first` up to, but not including, `end`. */
  first: number;
  end: number;
}

/** The queues that hold a task. They are stored with the object's state, so that a lone task costs no row of its own. */
export type Queues<Task> = Record<string, Queue<Task>>;

/** The first task of a queue. */
export type Head<Task> = Queued<Task> & { queue: string; attempts: number };

export const headsOf = <Task>(queues: Queues<Task>): Head<Task>[] =>
  Object.entries(queues).map(([queue, { head, attempts }]) => ({ ...head, queue, attempts }));

export const sizeOf = (queue: Queue<unknown>): number => 1 + queue.end - queue.first;

/** Begins the name of each document that holds a task. */
export const TASK_PREFIX = "task ";

const documentAt = <Task>(queue: string, number: number): Document<Queued<Task>> => ({
  name: `${TASK_PREFIX}${queue} ${number}`,
  format: LATEST_FORMAT,
});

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

/** Says in which queue a task waits, and how many tasks that queue holds at most. */
export type QueueRule<Task> = (task: Task) => { name: string; limit: number };

/** Edits a copy of an object's queues. Only `list` and `clear` read more than one row. */
export class Outbox<Task> {
  readonly queues: Queues<Task>;
  readonly #documents: Documents;
  readonly #queueOf: QueueRule<Task>;

  constructor(queues: Queues<Task>, documents: Documents, queueOf: QueueRule<Task>) {
    this.queues = { ...queues };
    this.#documents = documents;
    this.#queueOf = queueOf;
  }

  /**
   * Queues a task, to run after `delay` milliseconds. One that carries on another keeps its `id`, and may keep its
   * failed `attempts`. If the queue is full, the oldest task behind the head makes room, and is returned.
   */
  add(task: Task, { delay = 0, id = `msg_${randomToken()}`, attempts = 0 } = {}): Task | undefined {
    const { name, limit } = this.#queueOf(task);
    const queued = { id, task, due: Date.now() + delay };
    const queue = this.queues[name];
    if (!queue) {
      this.queues[name] = { head: queued, attempts, first: 0, end: 0 };
      return undefined;
    }
    const isFull = sizeOf(queue) >= limit;
    this.#documents.write(documentAt(name, queue.end), queued);
    this.queues[name] = { ...queue, first: queue.first + Number(isFull), end: queue.end + 1 };
    return isFull ? this.#take(name, queue.first).task : undefined;
  }

  #take(name: string, number: number): Queued<Task> {
    const document = documentAt<Task>(name, number);
    const queued = this.#documents.read(document)!;
    this.#documents.remove(document);
    return queued;
  }

  list(name: string): Queued<Task>[] {
    const { head, first, end } = this.queues[name]!;
    const behind = Array.from({ length: end - first }, (_, index) => documentAt<Task>(name, first + index));
    return [head, ...behind.map((document) => this.#documents.read(document)!)];
  }

  /** Removes a queue's head. The task behind it becomes the head. */
  advance(name: string): void {
    const queue = this.queues[name];
    if (!queue || queue.first === queue.end) delete this.queues[name];
    else this.queues[name] = { ...queue, head: this.#take(name, queue.first), attempts: 0, first: queue.first + 1 };
  }

  #reschedule(name: string, due: number, attempts: number): void {
    const queue = this.queues[name];
    if (queue) this.queues[name] = { ...queue, head: { ...queue.head, due }, attempts };
  }

  /** Notes that a queue's head has failed. It waits longer after each failure. */
  retryLater(name: string, { wait = 0, longest = DAY, silent }: Retry = {}): void {
    const failed = this.queues[name]?.attempts ?? 0;
    const counted = (silent ? AFTER_SILENCE.find((index) => index >= failed) : undefined) ?? failed;
    const delay = Math.min(RETRY_DELAYS[counted] ?? DAY, longest) * (0.8 + 0.4 * Math.random());
    this.#reschedule(name, Date.now() + Math.ceil(Math.max(delay, Math.min(wait, DAY))), counted + 1);
  }

  /** Makes a queue's head due at once. Its failures so far still count. */
  retryNow(name: string): void {
    this.#reschedule(name, 0, this.queues[name]?.attempts ?? 0);
  }

  /** Makes a queue's head due at once, as if it had never failed. */
  restart(name: string): void {
    this.#reschedule(name, 0, 0);
  }

  /** Empties a queue, and gives the tasks that were in it. */
  clear(name: string): Task[] {
    const tasks: Task[] = [];
    for (; this.queues[name]; this.advance(name)) tasks.push(this.queues[name].head.task);
    return tasks;
  }
}
