// What a backup needs of D1. It copies every table of the schema as it is stored, so it cannot forget a new one.
import { eq, gt } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { getTableConfig } from "drizzle-orm/sqlite-core";
import { ObjectPart, ROWS_A_PAGE, type SavedRow } from "../../api/backup.ts";
import * as schema from "./schema.ts";

const { rooms, players } = schema;

const IDS = { rooms, players } satisfies Record<ObjectPart, unknown>;

export async function addRoom(database: D1Database, id: string): Promise<void> {
  await drizzle(database).insert(rooms).values({ id }).onConflictDoNothing();
}

export async function removeRoom(database: D1Database, id: string): Promise<void> {
  await drizzle(database).delete(rooms).where(eq(rooms.id, id));
}

/** Durable Objects cannot be listed from a Worker, so a backup finds them through D1. */
export async function idsAfter(
  database: D1Database,
  part: ObjectPart,
  after: string,
  limit: number,
): Promise<string[]> {
  const index = IDS[part];
  const rows = await drizzle(database)
    .select({ id: index.id })
    .from(index)
    .where(gt(index.id, after))
    .orderBy(index.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

const COLUMNS = new Map(
  Object.values(schema)
    .map((table) => getTableConfig(table))
    .map(({ name, columns }) => [name, columns.map((column) => column.name)]),
);

/** The tables of objects are left out, since each object writes its own row again as it is restored. */
export const TABLES = [...COLUMNS.keys()].filter((name) => !ObjectPart.safeParse(name).success);

/** The other settings, such as the heartbeat, are about the site that wrote them. */
const LASTING_SETTINGS = ["vapid", "mail count"];

export async function readRows(
  database: D1Database,
  table: string,
  after: number,
): Promise<{ rows: SavedRow[]; last: number | undefined }> {
  const { results } = await database
    .prepare(`SELECT rowid AS row_number, * FROM "${table}" WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_A_PAGE}`)
    .bind(after)
    .all<SavedRow & { row_number: number }>();
  const rows = results.map(({ row_number: _, ...row }) => row);
  return {
    rows: rows.filter(({ name }) => table !== "settings" || LASTING_SETTINGS.includes(String(name))),
    last: results[ROWS_A_PAGE - 1]?.row_number,
  };
}

export const fitsTable = (table: string, rows: SavedRow[]): boolean =>
  TABLES.includes(table) && Object.keys(rows[0] ?? {}).every((column) => COLUMNS.get(table)!.includes(column));

/** One visitor is enough for an empty site to make push keys, and no restored device would accept those. */
const REPLACE_PUSH_KEYS = "DO UPDATE SET value = excluded.value WHERE name = 'vapid' AND value != excluded.value";

/** Adds the rows that a table lacks, and says how many. They travel as one parameter, since a query may have only 100. */
export async function addRows(database: D1Database, table: string, rows: SavedRow[]): Promise<number> {
  const columns = COLUMNS.get(table)!.filter((column) => column in (rows[0] ?? {}));
  if (columns.length === 0) return 0;
  // Without a WHERE, SQLite would read ON as the start of a join.
  const { meta } = await database
    .prepare(`INSERT INTO "${table}" (${columns.map((column) => `"${column}"`)})
      SELECT ${columns.map((column) => `saved.value ->> '${column}'`)} FROM json_each(?) AS saved WHERE true
      ON CONFLICT ${table === "settings" ? REPLACE_PUSH_KEYS : "DO NOTHING"}`)
    .bind(JSON.stringify(rows))
    .run();
  return meta.changes;
}
