// Takes all storage back to a kept moment, so that every route can meet the same state.
export type Tables = { name: string; sql: string; rows: unknown[][] }[];

const OWN_TABLES =
  "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name NOT GLOB '_*' AND name NOT GLOB 'sqlite*'";

const insertInto = (name: string, row: unknown[]): string => `INSERT INTO ${name} VALUES (${row.map(() => "?")})`;

export const tablesOfObject = ({ sql }: DurableObjectStorage): Tables =>
  sql
    .exec<{ name: string; sql: string }>(OWN_TABLES)
    .toArray()
    .map((table) => ({ ...table, rows: [...sql.exec(`SELECT * FROM ${table.name}`).raw()] }));

/** The object then stops, and so forgets what it held in memory. Its caller gets an error. */
export async function rewindObject(context: DurableObjectState, tables: Tables): Promise<void> {
  const { storage } = context;
  await storage.deleteAll();
  for (const { name, sql, rows } of tables) {
    storage.sql.exec(sql);
    for (const row of rows) storage.sql.exec(insertInto(name, row), ...row);
  }
  await storage.sync();
  context.abort("rewound");
}

export async function tablesOfDatabase(database: D1Database): Promise<Tables> {
  const { results } = await database.prepare(OWN_TABLES).all<{ name: string; sql: string }>();
  return Promise.all(
    results.map(async (table) => ({ ...table, rows: await database.prepare(`SELECT * FROM ${table.name}`).raw() })),
  );
}

export async function rewindDatabase(database: D1Database, tables: Tables): Promise<void> {
  await database.batch(
    tables.flatMap(({ name, rows }) => [
      database.prepare(`DELETE FROM ${name}`),
      ...rows.map((row) => database.prepare(insertInto(name, row)).bind(...row)),
    ]),
  );
}
