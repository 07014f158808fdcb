// What a backup needs of D1. It copies every table of the schema as it is stored, so it cannot forget a new one.

import { and, eq, gt, is, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/d1";
import { getTableConfig, type SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { FORMER_PLAYERS, ObjectPart, ROWS_A_PAGE, type SavedRow } from "../../api/backup.ts";
import { countGames } from "./counting.ts";
import * as schema from "./schema.ts";
import { FIRST_FINISHED } from "./seats.ts";

const { rooms, players, tournaments } = schema;

const IDS = { rooms, players, tournaments } satisfies Record<ObjectPart, unknown>;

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
  { skipsFinished = false } = {},
): Promise<string[]> {
  const index = IDS[part];
  const isUnfinished = sql`NOT EXISTS (SELECT 1 FROM games WHERE games.id = rooms.id)`;
  const rows = await drizzle(database)
    .select({ id: index.id })
    .from(index)
    .where(and(gt(index.id, after), skipsFinished && part === "rooms" ? isUnfinished : undefined))
    .orderBy(index.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

const COLUMNS = new Map(
  Object.values(schema)
    .filter((value) => is(value, SQLiteTable))
    .map((table) => getTableConfig(table))
    .map(({ name, columns }) => [name, columns]),
);

export const ALL_TABLES = [...COLUMNS.keys()].sort();

/**
 * The tables of objects and of members are left out, since each object writes those rows as it is restored, and so are
 * the totals, which are counted afresh. In this order `opponents` comes before `seats`, which would otherwise give them new ids.
 */
export const TABLES = ALL_TABLES.filter(
  (name) => ![FORMER_PLAYERS, "members", "totals"].includes(name) && !ObjectPart.safeParse(name).success,
);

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

/** Does to a row of an earlier release's backup what the migrations have done to its table. */
export function upgradeRow(table: string, row: SavedRow, from: number): SavedRow {
  if (table !== "seats" || from >= 4) return row;
  const { place = null, sealed, ...rest } = row;
  return { ...rest, sort_key: place, is_former: Number(sealed === null) };
}

export const fitsTable = (table: string, rows: SavedRow[]): boolean =>
  TABLES.includes(table) &&
  Object.keys(rows[0] ?? {}).every((column) => COLUMNS.get(table)!.some(({ name }) => name === column));

function isObjectJson(text: string): boolean {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}

/** The columns that a page has. One that was added since its release takes its default. */
const columnsIn = (table: string, rows: SavedRow[]): SQLiteColumn[] =>
  COLUMNS.get(table)!.filter(({ name, hasDefault }) => !hasDefault || rows.some((row) => name in row));

/** The rows that have every value which their table requires, each of its column's type. */
export function wholeRows(table: string, rows: SavedRow[]): SavedRow[] {
  function fits({ notNull, dataType }: SQLiteColumn, value: SavedRow[string] = null): boolean {
    if (value === null) return !notNull;
    return dataType === "json"
      ? isObjectJson(String(value))
      : typeof value === (dataType === "string" ? "string" : "number");
  }
  const columns = columnsIn(table, rows);
  return rows.filter((row) => columns.every((column) => fits(column, row[column.name])));
}

/**
 * A row as a restore writes it. The backup may lack the object behind it, so a game in progress is left for its room
 * to list, and an open challenge is closed until its owner says otherwise. An opponent keeps only their id, and the
 * games are counted afresh.
 */
export function asRestored(table: string, row: SavedRow): SavedRow[] {
  if (table === "challenges" && row.open) {
    const challenge = { ...JSON.parse(String(row.challenge)), name: "", status: "closed", closedBecause: "owner" };
    return [{ ...row, revision: 0, open: 0, listed: 0, delivered: 0, challenge: JSON.stringify(challenge) }];
  }
  if (table === "opponents") return [{ ...row, games: 0, won: 0, drawn: 0, lost: 0, playing: 0 }];
  if (table !== "seats") return [row];
  return String(row.sort_key) < FIRST_FINISHED ? [] : [{ ...row, opponent: null, outcome: null }];
}

/** One visitor is enough for an empty site to make push keys, and no restored device would accept those. */
const REPLACE_PUSH_KEYS = "DO UPDATE SET value = excluded.value WHERE name = 'vapid' AND value != excluded.value";

/** Adds the rows that a table lacks, and says how many. They travel as one parameter, since a query may have only 100. */
export async function addRows(database: D1Database, table: string, rows: SavedRow[]): Promise<number> {
  if (rows.length === 0) return 0;
  const columns = columnsIn(table, rows).map(({ name }) => name);
  // Without a WHERE, SQLite would read ON as the start of a join.
  const { meta } = await database
    .prepare(`INSERT INTO "${table}" (${columns.map((column) => `"${column}"`)})
      SELECT ${columns.map((column) => `saved.value ->> '${column}'`)} FROM json_each(?) AS saved WHERE true
      ON CONFLICT ${table === "settings" ? REPLACE_PUSH_KEYS : "DO NOTHING"}`)
    .bind(JSON.stringify(rows))
    .run();
  if (table === "seats")
    await countGames(
      database,
      rows.map(({ game }) => String(game)),
    );
  return meta.changes;
}
