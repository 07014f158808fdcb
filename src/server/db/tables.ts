// Copies any table of the schema as it is stored, so that a backup cannot forget a new one.
import { getTableConfig } from "drizzle-orm/sqlite-core";
import { ROWS_A_PAGE, type SavedRow } from "../../api/backup.ts";
import { isIndex } from "./rooms.ts";
import * as schema from "./schema.ts";

const COLUMNS = new Map(
  Object.values(schema)
    .map((table) => getTableConfig(table))
    .map(({ name, columns }) => [name, columns.map((column) => column.name)]),
);

/** Rooms and players write their own indexes again as they are restored. */
export const TABLES = [...COLUMNS.keys()].filter((name) => !isIndex(name));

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
