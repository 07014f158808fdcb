// What D1 knows of a restore that is under way. While it has this row, the site is closed.

import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import type { ObjectPart } from "../../api/backup.ts";
import { ALL_TABLES } from "./backup.ts";
import { uncount } from "./counting.ts";
import { challenges, members, rooms, seats, tournaments } from "./schema.ts";
import { FIRST_FINISHED } from "./seats.ts";
import { readSetting, removeSetting, writeSetting } from "./settings.ts";

export interface Restore {
  /** The operator's name for the backup, so that two files are never mixed. */
  backup: string;
  /** It also tells this restore's objects from those of any other. */
  startedAt: number;
  phase: "closing" | "loading" | "abandoning";
  /** How far the closing or the abandoning has gone through the objects. */
  cursor?: string;
  pagesLoaded: number;
  /** Each table's last row before anything was loaded. */
  lastRows?: Record<string, number>;
}

const NAME = "restore";

export const findRestore = (database: D1Database): Promise<Restore | undefined> => readSetting(database, NAME);

export const saveRestore = (database: D1Database, restore: Restore): Promise<void> =>
  writeSetting(database, NAME, restore);

export const removeRestore = (database: D1Database): Promise<void> => removeSetting(database, NAME);

/** `rooms` has no row numbers, so its rows are removed by their ids. */
const NUMBERED_TABLES = ALL_TABLES.filter((table) => table !== "rooms");

export async function lastRowsOfTables(database: D1Database): Promise<Record<string, number>> {
  const columns = NUMBERED_TABLES.map((table) => `(SELECT coalesce(max(rowid), 0) FROM "${table}") AS "${table}"`);
  return (await database.prepare(`SELECT ${columns}`).first<Record<string, number>>())!;
}

export async function removeRowsAfter(database: D1Database, lastRows: Record<string, number>): Promise<void> {
  await database.batch(
    NUMBERED_TABLES.map((table) => database.prepare(`DELETE FROM "${table}" WHERE rowid > ?`).bind(lastRows[table])),
  );
}

/** Takes objects that no longer exist out of the index. Finished games stay, since D1 has them whole. */
export async function unlistMissing(database: D1Database, part: ObjectPart, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const db = drizzle(database);
  // The ids travel as one parameter, since a query may have only 100.
  const named = sql`(SELECT value FROM json_each(${JSON.stringify(ids)}))`;
  if (part === "rooms") {
    const isInProgress = and(inArray(seats.game, named), lt(seats.sortKey, FIRST_FINISHED));
    await db.batch([
      db.delete(rooms).where(inArray(rooms.id, named)),
      ...uncount(db, sql`SELECT game FROM seats WHERE ${isInProgress}`),
      db.delete(seats).where(isInProgress),
    ]);
  } else if (part === "tournaments") {
    await db.batch([
      db.delete(tournaments).where(inArray(tournaments.id, named)),
      db.delete(members).where(inArray(members.tournament, named)),
    ]);
  } else await db.delete(challenges).where(and(inArray(challenges.player, named), eq(challenges.open, true)));
}
