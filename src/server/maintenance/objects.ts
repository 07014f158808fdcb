// Goes through every object that D1 lists, a batch at a time.

import { FORMER_PLAYERS, type ObjectPart } from "../../api/backup.ts";
import { idsAfter } from "../db/backup.ts";
import { formerPlayersAfter } from "../db/players.ts";
import type { Env } from "../env.ts";
import { isObjectPart, OBJECT_CLASSES, OBJECT_PARTS } from "../objects/list.ts";
import { INTERNAL, type Remote, remote } from "../objects/rpc.ts";
import type { StoredObject } from "../objects/stored-object.ts";

export const objectAt = (env: Env, part: ObjectPart, id: string): Remote<StoredObject> =>
  remote(env[OBJECT_CLASSES[part].binding], id, INTERNAL);

/** A cursor is a part and the last id or row that was read of it. With no `last`, it moves on to the next part. */
export const cursorAfter = (parts: string[], part: string, last: string | number | undefined): string | undefined =>
  last === undefined ? parts[parts.indexOf(part) + 1] : `${part}:${last}`;

const PARTS = [...OBJECT_PARTS, FORMER_PLAYERS];

const BATCH = 100;

export interface Batch {
  part: ObjectPart;
  ids: string[];
  /** There is none after the last batch. */
  next: string | undefined;
}

/** It skips parts that have nothing left, so only the last batch can be empty. */
export async function batchAt(env: Env, cursor = PARTS[0]!, options?: { skipsFinished: boolean }): Promise<Batch> {
  const [part = "", after = ""] = cursor.split(":");
  if (!isObjectPart(part)) {
    const formers = await formerPlayersAfter(env.DB, Number(after), BATCH);
    return {
      part: "players",
      ids: formers.map(({ id }) => id),
      next: cursorAfter(PARTS, part, formers[BATCH - 1]?.number),
    };
  }
  const ids = await idsAfter(env.DB, part, after, BATCH, options);
  const next = cursorAfter(PARTS, part, ids[BATCH - 1]);
  return ids.length > 0 ? { part, ids, next } : batchAt(env, next, options);
}
