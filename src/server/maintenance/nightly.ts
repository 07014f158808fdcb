// The backup that the site makes each night. It goes a step at each beat, within a tenth of each daily Free quota, so that
// of a large site takes several days.

import type { BackupReport } from "../../api/backup.ts";
import { BACKUPS_KEPT, DAY, HOUR } from "../../game/limits.ts";
import { idsAfter } from "../db/backup.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { OBJECT_PARTS } from "../objects/list.ts";
import { readPage, type Usage } from "./backup.ts";
import { keysBesides, listManifests, type Manifest, saveChunk, saveManifest } from "./stored-backups.ts";

type Spent = Usage & { writes: number; deletes: number };

/** Each leaves room for one step to run over. A step reads at most 2,000 rows of D1, so `writes` bounds those too. */
export const DAILY_BUDGET: Spent = { calls: 9000, rowsRead: 400_000, writes: 95, deletes: 95 };

/** One invocation may make 50 queries and 1,000 calls, and a value in KV may have 25 MiB. */
const STEP = { pages: 40, calls: 500, characters: 4_000_000 };

/** The hour, in UTC, at which a backup begins. */
const NIGHT = 3 * HOUR;

/** For this long, a site that has lost its objects leaves the backups from before that alone. */
const LOST_SITE_KEPT = 90 * DAY;

const OVERDUE_AFTER = 2 * DAY;

type Progress = Omit<Manifest, "finishedAt"> & { cursor?: string; objects: number };

export interface NightlyState {
  /** When the site's objects began. A backup from before then is of a site that was lost, until one is restored. */
  since: number;
  restoredAt?: number;
  /** When the last backup began, whatever became of it. */
  lastBegan?: number;
  /** When a step last succeeded. */
  lastStep?: number;
  running?: Progress;
  spent?: Spent & { day: number };
  /** The keys in KV that are yet to be deleted. */
  garbage?: string[];
}

const nightOf = (time: number): number => Math.floor((time - NIGHT) / DAY);

function spentToday(state: NightlyState): Spent {
  const day = Math.floor(Date.now() / DAY);
  if (state.spent?.day !== day) state.spent = { day, calls: 0, rowsRead: 0, writes: 0, deletes: 0 };
  return state.spent;
}

const mayRead = ({ calls, rowsRead }: Spent): boolean => calls < DAILY_BUDGET.calls && rowsRead < DAILY_BUDGET.rowsRead;

async function listsAnyObject(env: Env): Promise<boolean> {
  for (const part of OBJECT_PARTS) if ((await idsAfter(env.DB, part, "", 1)).length > 0) return true;
  return false;
}

const isOfLostSite = ({ id }: Manifest, { since, restoredAt }: NightlyState): boolean =>
  id < since && !restoredAt && Date.now() < since + LOST_SITE_KEPT;

async function finish(env: Env, state: NightlyState, { id, chunks, bytes, objects }: Progress): Promise<void> {
  // A listing may lag behind a write, so this one is read first.
  const all = (await listManifests(env.BACKUPS)).filter((other) => other.id !== id);
  // D1 outlives the objects, so its rows alone are no site.
  if (objects > 0) {
    all.unshift({ id, chunks, bytes, finishedAt: Date.now() });
    spentToday(state).writes++;
    await saveManifest(env.BACKUPS, all[0]!);
    log("backup_finished", { objects, bytes });
  }
  const own = all.filter((manifest) => !isOfLostSite(manifest, state));
  const displaced = own.slice(BACKUPS_KEPT);
  state.garbage = await keysBesides(
    env.BACKUPS,
    all.filter((manifest) => !displaced.includes(manifest)),
  );
  state.running = undefined;
}

/** Reads some pages into one chunk. If it fails, the same step is made again. */
async function step(env: Env, state: NightlyState): Promise<void> {
  const running = state.running!;
  const spent = spentToday(state);
  const mostCalls = spent.calls + STEP.calls;
  const lines: string[] = [];
  let { cursor, objects } = running;
  let characters = 0;
  spent.writes++;
  const hasRoom = (): boolean => spent.calls < mostCalls && characters < STEP.characters && mayRead(spent);
  for (let pages = 0; pages < STEP.pages && hasRoom(); pages++) {
    const { page, next } = await readPage(env, cursor, spent);
    const line = JSON.stringify(page);
    if (page.objects.length + page.rows.length > 0) lines.push(line);
    characters += line.length;
    objects += page.objects.length;
    cursor = next;
    if (!cursor) break;
  }
  const bytes = running.bytes + (await saveChunk(env.BACKUPS, running.id, running.chunks, lines));
  const progress = { ...running, cursor, objects, bytes, chunks: running.chunks + 1 };
  if (cursor) state.running = progress;
  else await finish(env, state, progress);
  state.lastStep = Date.now();
}

async function deleteGarbage(env: Env, state: NightlyState): Promise<void> {
  const spent = spentToday(state);
  while (state.garbage?.[0] && spent.deletes < DAILY_BUDGET.deletes) {
    spent.deletes++;
    await env.BACKUPS.delete(state.garbage[0]);
    state.garbage.shift();
  }
}

/** Does what is due, and edits `state` as it goes. The caller saves that, even if this throws. */
export async function backUpByNight(env: Env, state: NightlyState): Promise<void> {
  const now = Date.now();
  const isDue = !state.running && (!state.lastBegan || nightOf(now) > nightOf(state.lastBegan));
  if (isDue && (await listsAnyObject(env))) {
    state.lastBegan = now;
    state.running = { id: now, chunks: 0, bytes: 0, objects: 0 };
  }
  if (state.running && mayRead(spentToday(state)) && spentToday(state).writes < DAILY_BUDGET.writes)
    await step(env, state);
  if (state.garbage?.[0]) await deleteGarbage(env, state);
}

export async function reportOn(env: Env, state: NightlyState): Promise<BackupReport> {
  const manifests = await listManifests(env.BACKUPS);
  const lastProgress = Math.max(
    state.restoredAt ?? state.since,
    manifests[0]?.finishedAt ?? 0,
    (state.running && state.lastStep) || 0,
  );
  return {
    stored: manifests.map((manifest) => {
      const { id, chunks, bytes } = manifest;
      return { id, chunks, bytes, startedAt: new Date(id).toISOString(), isOfLostSite: isOfLostSite(manifest, state) };
    }),
    isUnderWay: !!state.running,
    isOverdue: Date.now() - lastProgress > OVERDUE_AFTER && (await listsAnyObject(env)),
  };
}
