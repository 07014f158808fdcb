// How an object's state and tasks are written down, on disk and in a backup, and how earlier formats of both are read.

import * as z from "zod";
import { LATEST_FORMAT } from "../formats.ts";
import type { Queued, Queues } from "./outbox.ts";
import type { Documents, Row } from "./storage.ts";

/** An object's state, with its waiting tasks in order. */
export interface Contents<State, Task> {
  state: State;
  tasks: (Queued<Task> & { attempts?: number })[];
}

/** A task as an earlier release queued it. One object may hold tasks of two formats. */
export interface OldTask<Task = never> extends Queued<Task> {
  attempts: number;
  queue: string;
  format: number;
}

/** How one class of object is stored. */
export interface ObjectFormat<State, Task> {
  /** What its state has had in every format. A backup's entry that lacks any of it is damaged. */
  essentials: z.ZodType;
  /** Brings an object from the earlier format `from` to today's. Reading and restoring share it. `rowOf` gives its other documents. */
  upgrade(
    state: never,
    tasks: OldTask[],
    from: number,
    rowOf: (name: string) => Row | undefined,
  ): Contents<State, Task>;
  /** Stages as documents what a release from before documents left in tables. */
  convertTables?(sql: SqlStorage, documents: Documents): void;
}

/** While a restore has the site closed, no time passes for an object, and it sends nothing. */
export interface Frozen {
  since: number;
  /** The restore that brought it, unless the site had it already. */
  restore?: number;
}

/** What is kept in the same row as the state. */
export interface Bookkeeping<Task> {
  queues: Queues<Task>;
  requests: string[];
  frozen?: Frozen;
}

/** Up to format 3, a queue was a lane, a task a job, and its id a key. */
type Job = { key: string; job: never; due: number };
type Lane = { head: Job; attempts: number; first: number; end: number };

export const jobDocumentName = (lane: string, number: number): string => `job ${lane} ${number}`;

const taskOfJob = ({ key, job, due }: Job, queue: string, format: number, attempts = 0): OldTask => ({
  id: key,
  task: job,
  due,
  attempts,
  queue,
  format,
});

/** Takes a lane's jobs out of their documents. */
function takeJobs(documents: Documents, name: string, { first, end }: Lane): OldTask[] {
  return Array.from({ length: end - first }, (_, index) => {
    const document = jobDocumentName(name, first + index);
    const { json, format } = documents.row(document)!;
    documents.setRow(document, undefined);
    return taskOfJob(JSON.parse(json), name, format);
  });
}

/** Reads the state's row of an earlier format, with all its tasks, which the caller must queue again. */
export function upgradeStored<State, Task>(
  { upgrade }: ObjectFormat<State, Task>,
  row: Row,
  documents: Documents,
): Contents<State, Task> & { requests: string[] } {
  if (row.format > LATEST_FORMAT)
    throw new Error(`This is stored in format ${row.format}, which a later release wrote`);
  const { lanes, taskFormat = 2, requests = [], ...state } = JSON.parse(row.json);
  const tasks = Object.entries<Lane>(lanes).flatMap(([name, lane]) => [
    taskOfJob(lane.head, name, taskFormat, lane.attempts),
    ...takeJobs(documents, name, lane),
  ]);
  return { ...upgrade(state as never, tasks, row.format, (name) => documents.row(name)), requests };
}

/** What a backup holds of one object. */
export interface BackupEntry<State, Task> extends Contents<State, Task> {
  /** The rows other than the state's and the tasks'. */
  rows: Record<string, Row>;
}

export function writeEntry({ state, tasks, rows }: BackupEntry<unknown, unknown>): string {
  const byName = (read: (row: Row) => unknown): object =>
    Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, read(row)]));
  const formats = { state: LATEST_FORMAT, documents: byName(({ format }) => format) };
  return JSON.stringify({ state, tasks, documents: byName(({ json }) => JSON.parse(json)), formats });
}

const AnyTask = z.looseObject({ kind: z.string() });

/** Format 2 wrote no `formats`, and formats 2 and 3 have `jobs` in place of `tasks`. */
const Entry = z.object({
  state: z.looseObject({}),
  documents: z.record(z.string(), z.unknown()),
  tasks: z.array(z.object({ id: z.string(), task: AnyTask, due: z.number() })).default([]),
  jobs: z.array(z.object({ key: z.string(), job: AnyTask, due: z.number(), lane: z.string() })).default([]),
  formats: z
    .object({ state: z.int().max(LATEST_FORMAT), documents: z.record(z.string(), z.int()) })
    .default({ state: 2, documents: {} }),
});

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads what `writeEntry` gave in any release. It gives nothing if the entry is damaged. */
export function readEntry<State, Task>(
  { essentials, upgrade }: ObjectFormat<State, Task>,
  json: string,
): BackupEntry<State, Task> | undefined {
  const entry = Entry.safeParse(parseJson(json)).data;
  if (!entry || !essentials.safeParse(entry.state).success) return undefined;
  const { documents, tasks, jobs, formats } = entry;
  const rows = Object.fromEntries(
    Object.entries(documents).map(([name, value]) => [
      name,
      { format: formats.documents[name] ?? 2, json: JSON.stringify(value) },
    ]),
  );
  if (formats.state === LATEST_FORMAT) return { state: entry.state, tasks, rows } as BackupEntry<State, Task>;
  const { lanes: _, ...state } = entry.state;
  const oldTasks = jobs.map(({ lane, ...job }) => taskOfJob(job as Job, lane, formats.state));
  return { ...upgrade(state as never, oldTasks, formats.state, (name) => rows[name]), rows };
}
