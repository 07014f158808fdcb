import { FORMAT, requireKnownFormat } from "./formats.ts";
import { writing } from "./writes.ts";

/** Not WITHOUT ROWID: that would spare a new document its index entry, but spill every state onto a second page. */
const TABLE = "CREATE TABLE documents (name TEXT PRIMARY KEY, format INTEGER NOT NULL, json TEXT NOT NULL)";

/** Writing what is there already writes no row. */
const UPSERT = `INSERT INTO documents VALUES (?, ?, ?)
  ON CONFLICT DO UPDATE SET format = excluded.format, json = excluded.json WHERE json != excluded.json`;

export const hasTable = (sql: SqlStorage, name: string): boolean =>
  sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).toArray().length > 0;

/**
 * A Durable Object's storage: JSON by name, one row each. Changes are staged, and `save` writes them in one
 * transaction, so a document that changes twice costs one row, and one that comes and goes costs none.
 * The table is made by the first save, so that a mistyped id stores nothing.
 */
export class Documents {
  readonly #storage: DurableObjectStorage;
  #hasTable: boolean;
  /** `undefined` stands for a removal. */
  #staged = new Map<string, string | undefined>();
  #oldTables: readonly string[] = [];

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#hasTable = hasTable(storage.sql, "documents");
  }

  get isEmpty(): boolean {
    return !this.#hasTable && this.#staged.size === 0;
  }

  #stored(name: string): string | undefined {
    if (!this.#hasTable) return undefined;
    const query = "SELECT format, json FROM documents WHERE name = ?";
    const [row] = this.#storage.sql.exec<{ format: number; json: string }>(query, name).toArray();
    if (row) requireKnownFormat(row.format);
    return row?.json;
  }

  read<Value>(name: string): Value | undefined {
    const json = this.#staged.has(name) ? this.#staged.get(name) : this.#stored(name);
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** It reads every row, so it is for backups alone. */
  names(): string[] {
    const stored = this.#hasTable
      ? this.#storage.sql.exec<{ name: string }>("SELECT name FROM documents").toArray()
      : [];
    const names = new Set([...stored.map(({ name }) => name), ...this.#staged.keys()]);
    return [...names].filter((name) => !this.#staged.has(name) || this.#staged.get(name) !== undefined);
  }

  write(name: string, value: unknown): void {
    this.#staged.set(name, JSON.stringify(value));
  }

  remove(name: string): void {
    this.#staged.set(name, undefined);
  }

  /** Tables of an earlier format, whose content has been staged. They go with the next save. */
  replaces(tables: readonly string[]): void {
    this.#oldTables = tables;
  }

  /** If `work` throws, nothing that it staged is kept. */
  atomically(work: () => void): void {
    const before = new Map(this.#staged);
    try {
      work();
    } catch (error) {
      this.#staged = before;
      throw error;
    }
  }

  save(): void {
    if (this.#staged.size === 0) return;
    const { sql } = this.#storage;
    const write = (): void => {
      if (!this.#hasTable) sql.exec(TABLE);
      for (const table of this.#oldTables) sql.exec(`DROP TABLE ${table}`);
      for (const [name, json] of this.#staged) {
        if (json === undefined) sql.exec("DELETE FROM documents WHERE name = ?", name);
        else sql.exec(UPSERT, name, FORMAT, json);
      }
    };
    writing(() => this.#storage.transactionSync(write));
    this.#hasTable = true;
    this.#oldTables = [];
    this.#staged.clear();
  }

  async erase(): Promise<void> {
    this.#hasTable = false;
    this.#oldTables = [];
    this.#staged.clear();
    await this.#storage.deleteAll();
  }
}
