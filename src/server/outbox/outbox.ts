import { randomToken } from "../secrets.ts";
import type { Documents } from "../storage/documents.ts";
import { retryDelay, skipAfterSilence } from "./retries.ts";

export const MAX_BACKLOG = 200;

export interface QueuedJob<Job> {
  /** The same on every attempt, so that a receiver can drop a repeat. */
  key: string;
  job: Job;
  due: number;
}

/** One destination. Its jobs leave in order, whatever the other lanes do. */
export interface Lane<Job> {
  head: QueuedJob<Job>;
  attempts: number;
  /** The jobs behind the head are the documents numbered from `first` up to, but not including, `end`. */
  first: number;
  end: number;
}

/** The lanes that hold a job. Their owner stores them inside its state, so that a lone job costs no row of its own. */
export type Lanes<Job> = Record<string, Lane<Job>>;

/** The next job of a lane. */
export type OutboxRow<Job> = QueuedJob<Job> & { lane: string; attempts: number };

export const headsOf = <Job>(lanes: Lanes<Job>): OutboxRow<Job>[] =>
  Object.entries(lanes).map(([lane, { head, attempts }]) => ({ ...head, lane, attempts }));

export const newJobKey = (): string => `msg_${randomToken()}`;

export interface JobOptions {
  /** Milliseconds to keep it back. */
  hold?: number;
  /** For a job that carries on another, whose key it keeps. */
  key?: string;
  /** The most that its lane holds. */
  limit?: number;
}

export const JOB_PREFIX = "job ";

const documentName = (lane: string, number: number): string => `${JOB_PREFIX}${lane} ${number}`;

/** Edits a copy of some lanes, for any kind of job. Only `list` and `clear` read more than one row. */
export class Outbox<Job> {
  readonly lanes: Lanes<Job>;
  readonly #documents: Documents;

  constructor(lanes: Lanes<Job>, documents: Documents) {
    this.lanes = { ...lanes };
    this.#documents = documents;
  }

  /** Gives the job that was dropped to make room, if any: the oldest behind the head, which keeps its place in the retries. */
  add(name: string, job: Job, { hold = 0, key = newJobKey(), limit }: JobOptions = {}): Job | undefined {
    return this.append(name, { key, job, due: Date.now() + hold }, limit);
  }

  append(name: string, queued: QueuedJob<Job>, limit = MAX_BACKLOG): Job | undefined {
    const lane = this.lanes[name];
    if (!lane) {
      this.lanes[name] = { head: queued, attempts: 0, first: 0, end: 0 };
      return undefined;
    }
    const overflows = this.size(name) >= limit;
    this.#documents.write(documentName(name, lane.end), queued);
    this.lanes[name] = { ...lane, first: lane.first + Number(overflows), end: lane.end + 1 };
    return overflows ? this.#take(name, lane.first).job : undefined;
  }

  #take(name: string, number: number): QueuedJob<Job> {
    const queued = this.#documents.read<QueuedJob<Job>>(documentName(name, number))!;
    this.#documents.remove(documentName(name, number));
    return queued;
  }

  list(name: string): QueuedJob<Job>[] {
    const { head, first, end } = this.lanes[name]!;
    const behind = Array.from({ length: end - first }, (_, index) => documentName(name, first + index));
    return [head, ...behind.map((document) => this.#documents.read<QueuedJob<Job>>(document)!)];
  }

  size(name: string): number {
    const lane = this.lanes[name];
    return lane ? 1 + lane.end - lane.first : 0;
  }

  /** The head is done with, and the job behind it takes its place. */
  advance(name: string): void {
    const lane = this.lanes[name];
    if (!lane || lane.first === lane.end) {
      delete this.lanes[name];
      return;
    }
    this.lanes[name] = { ...lane, head: this.#take(name, lane.first), attempts: 0, first: lane.first + 1 };
  }

  #reschedule(name: string, due: number, attempts: number): void {
    const lane = this.lanes[name];
    if (lane) this.lanes[name] = { ...lane, head: { ...lane.head, due }, attempts };
  }

  /** The head has failed. It waits longer each time: at least `wait`, and otherwise about `longest` at most. */
  retry(name: string, { wait, longest, silent }: { wait?: number; longest?: number; silent?: boolean } = {}): void {
    const failed = this.lanes[name]?.attempts ?? 0;
    const attempts = silent ? skipAfterSilence(failed) : failed;
    this.#reschedule(name, Date.now() + retryDelay(attempts, wait, longest), attempts + 1);
  }

  /** The head is due at once. Unless `afresh`, its failures so far still count. */
  hurry(name: string, afresh = true): void {
    this.#reschedule(name, 0, afresh ? 0 : (this.lanes[name]?.attempts ?? 0));
  }

  /** Gives the jobs that were in it. */
  clear(name: string): Job[] {
    const jobs: Job[] = [];
    for (; this.lanes[name]; this.advance(name)) jobs.push(this.lanes[name].head.job);
    return jobs;
  }
}
