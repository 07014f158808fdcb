// What a backup holds of an object that has an outbox.
import type { Workload } from "../../api/backup.ts";
import type { Documents } from "../storage/documents.ts";
import { JOB_PREFIX, type Lanes, Outbox, type QueuedJob } from "./outbox.ts";

export interface Saved<State, Job> {
  state: State;
  /** Its other documents, by name. */
  documents: Record<string, unknown>;
  jobs: (QueuedJob<Job> & { lane: string })[];
}

/** Of the jobs, only those that are still `owed` after a restore. */
export function saveObject<Job>(
  state: { lanes: Lanes<Job> },
  documents: Documents,
  owed: (job: Job, lane: string) => boolean,
): string {
  const outbox = new Outbox(state.lanes, documents);
  const names = documents.names().filter((name) => name !== "state" && !name.startsWith(JOB_PREFIX));
  const saved: Saved<typeof state, Job> = {
    state: { ...state, lanes: {} },
    documents: Object.fromEntries(names.map((name) => [name, documents.read(name)])),
    jobs: Object.keys(state.lanes).flatMap((lane) =>
      outbox.list(lane).flatMap((queued) => (owed(queued.job, lane) ? { ...queued, lane } : [])),
    ),
  };
  return JSON.stringify(saved);
}

/** Stages all but the state, which is its owner's to write. */
export function stageSaved<Job>(saved: Saved<unknown, Job>, documents: Documents, outbox: Outbox<Job>): void {
  for (const [name, value] of Object.entries(saved.documents)) documents.write(name, value);
  for (const { lane, ...queued } of saved.jobs) outbox.append(lane, queued, Infinity);
}

/** A job that is held on purpose, such as tomorrow's digest, is no backlog. */
export function workloadOf(lanes: Lanes<unknown>): Workload {
  const late = Object.entries(lanes).filter(([, { attempts, head }]) => attempts > 0 || head.due <= Date.now());
  return {
    backlog: late.reduce((sum, [, { first, end }]) => sum + 1 + end - first, 0),
    failing: late.flatMap(([lane, { attempts }]) => (attempts > 0 ? { lane, attempts } : [])),
  };
}

/** One object of a backup, and the address of the site that takes it. */
export interface Restoring {
  json: string;
  savedAt: number;
  origin: string;
}
