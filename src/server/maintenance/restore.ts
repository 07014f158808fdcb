// A restore closes the site, loads its pages, and opens the site again. Each step is harmless to repeat, and D1 has how
// far they have come, so it may stop at any point and go on days later.

import { type BackupPage, FORMER_PLAYERS, type Restored, type SavedObject } from "../../api/backup.ts";
import { forgetPushKeys } from "../channels/vapid.ts";
import { forgetThatSiteIsOpen } from "../closed.ts";
import { addRows, asRestored, wholeRows } from "../db/backup.ts";
import type { Restore } from "../db/restore.ts";
import {
  findRestore,
  lastRowsOfTables,
  removeRestore,
  removeRowsAfter,
  saveRestore,
  unlistMissing,
} from "../db/restore.ts";
import type { Env } from "../env.ts";
import { isObjectPart } from "../objects/list.ts";
import type { Remote } from "../objects/rpc.ts";
import type { StoredObject } from "../objects/stored-object.ts";
import { refuse } from "../problem.ts";
import { maintenanceOf } from "./maintenance.ts";
import { batchAt, objectAt } from "./objects.ts";

/** Calls the next batch of objects, each of which says whether it exists, and unlists those that do not. */
async function visitBatch(
  env: Env,
  cursor: string | undefined,
  visit: (object: Remote<StoredObject>) => Promise<boolean>,
): Promise<string | undefined> {
  const { part, ids, next } = await batchAt(env, cursor);
  const exist = await Promise.all(ids.map((id) => visit(objectAt(env, part, id))));
  await unlistMissing(
    env.DB,
    part,
    ids.filter((_, index) => !exist[index]),
  );
  return next;
}

/** Closes the site, and freezes a batch of the objects that it has. D1 outlives them, so it may list some that are gone. */
export async function beginRestore(env: Env, backup: string): Promise<Restore> {
  const found = await findRestore(env.DB);
  if (found && (found.backup !== backup || found.phase === "abandoning")) refuse("other_restore");
  if (found?.phase === "loading") return found;
  const restore = found ?? { backup, startedAt: Date.now(), phase: "closing", pagesLoaded: 0 };
  if (!found) await saveRestore(env.DB, restore);
  forgetThatSiteIsOpen();
  restore.cursor = await visitBatch(env, restore.cursor, (object) => object.freeze());
  if (!restore.cursor) Object.assign(restore, { phase: "loading", lastRows: await lastRowsOfTables(env.DB) });
  await saveRestore(env.DB, restore);
  return restore;
}

/** `damaged` names the entries that could not be read. */
type Loaded = Restored & { damaged: string[] };

async function loadRows(env: Env, { part, rows }: BackupPage): Promise<Loaded> {
  const whole = wholeRows(part, rows);
  const wanted = whole.flatMap((row) => asRestored(part, row));
  const written = await addRows(env.DB, part, wanted);
  if (part === "settings") forgetPushKeys();
  const damaged = rows.flatMap((row, index) => (whole.includes(row) ? [] : `${part} ${index + 1}`));
  return { written, kept: wanted.length - written, rebuilt: whole.length - wanted.length || undefined, damaged };
}

async function loadObjects(
  env: Env,
  { part, objects, savedAt }: BackupPage,
  restore: number,
  origin: string,
): Promise<Loaded> {
  const load = ({ id, json }: SavedObject): ReturnType<StoredObject["restore"]> =>
    objectAt(env, isObjectPart(part) ? part : "players", id).restore({ json, savedAt, restore, origin });
  const outcomes = isObjectPart(part) ? await Promise.all(objects.map(load)) : [];
  // A former player passes things on to their successor as they are restored, so these take turns.
  if (!isObjectPart(part)) for (const object of objects) outcomes.push(await load(object));
  const count = (wanted: string): number => outcomes.filter((outcome) => outcome === wanted).length;
  const damaged = objects.filter((_, index) => outcomes[index] === "damaged").map(({ id }) => id);
  return { written: count("written"), kept: count("kept"), damaged };
}

export const hasObjects = ({ part }: BackupPage): boolean => isObjectPart(part) || part === FORMER_PLAYERS;

/** `number` counts the pages sent before this one. A restore that is taken up again goes on from the first that had damage. */
export async function loadPage(
  env: Env,
  page: BackupPage,
  number: number | undefined,
  origin: string,
): Promise<Loaded> {
  const restore = await findRestore(env.DB);
  if (restore?.phase !== "loading") refuse("no_restore");
  const loaded = await (hasObjects(page) ? loadObjects(env, page, restore.startedAt, origin) : loadRows(env, page));
  const isNext = number === restore.pagesLoaded && loaded.damaged.length === 0;
  if (isNext) await saveRestore(env.DB, { ...restore, pagesLoaded: number + 1 });
  return loaded;
}

/** The waking is planned first, so that the site goes on with it by itself if nobody calls again. */
async function openSite(env: Env, isRestored: boolean): Promise<void> {
  await maintenanceOf(env).planWaking(isRestored);
  await removeRestore(env.DB);
}

/** Opens the site, and then wakes a batch of its objects, which start the games that the backup lacked. Says whether all are awake. */
export async function finishRestore(env: Env): Promise<boolean> {
  const restore = await findRestore(env.DB);
  if (restore && restore.phase !== "loading") refuse("no_restore");
  if (restore) await openSite(env, true);
  return maintenanceOf(env).wakeBatch();
}

/** Removes a batch of what the restore has loaded, and at last opens the site as it was. Says whether that is all done. */
export async function abandonRestore(env: Env): Promise<boolean> {
  const restore = await findRestore(env.DB);
  if (!restore) return maintenanceOf(env).wakeBatch();
  if (restore.phase !== "abandoning") {
    await saveRestore(env.DB, { ...restore, phase: "abandoning", cursor: undefined });
    return false;
  }
  const cursor = await visitBatch(env, restore.cursor, (object) => object.discard(restore.startedAt));
  if (cursor) await saveRestore(env.DB, { ...restore, cursor });
  else {
    if (restore.lastRows) await removeRowsAfter(env.DB, restore.lastRows);
    await openSite(env, false);
  }
  return false;
}
