// What a Durable Object keeps on disk: its documents and its alarm.
import { HOUR, MINUTE } from "../../game/limits.ts";
import { type Format, upgraded } from "../formats.ts";
import { describeError, log } from "../log.ts";
import { isQuotaSpent, unavailable } from "../problem.ts";

/** One row of JSON, read by its name. */
export interface Document<Value> extends Format<Value> {
  name: string;
  /** It is parsed once, so its readers must not change it. */
  keptInMemory?: true;
}

/** A document as it is on disk, whatever its format. */
export interface Row {
  format: number;
  json: string;
}

/** WITHOUT ROWID would spare a new document its index entry, but would spill every state onto a second page. */
const TABLE = "CREATE TABLE documents (name TEXT PRIMARY KEY, format INTEGER NOT NULL, json TEXT NOT NULL)";

/** Writing what is there already writes no row. */
const UPSERT = `INSERT INTO documents VALUES (?, ?, ?)
  ON CONFLICT DO UPDATE SET format = excluded.format, json = excluded.json WHERE json != excluded.json`;

export const hasTable = (sql: SqlStorage, name: string): boolean =>
  sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).toArray().length > 0;

/** When this isolate last learnt that no object can write. */
let siteFailedAt = -Infinity;

export function noteThatNoObjectCanWrite(): void {
  siteFailedAt = Date.now();
}

/**
 * An object's documents. Changes are staged, and `save` writes them in one transaction. So a document that changes
 * twice costs one row, and one that comes and goes costs none. The first save makes the table, so that a mistyped id
 * stores nothing.
 */
export class Documents {
  readonly #storage: DurableObjectStorage;
  #hasTable: boolean;
  /** `undefined` stands for a removal. */
  #staged = new Map<string, Row | undefined>();
  readonly #parsed = new Map<string, unknown>();
  #oldTables: readonly string[] = [];
  #failedAt = -Infinity;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    this.#hasTable = hasTable(storage.sql, "documents");
  }

  get isEmpty(): boolean {
    return !this.#hasTable && this.#staged.size === 0;
  }

  /** Whether a write has failed in the last minute, here or for a reason that holds for the whole site. */
  get areFailing(): boolean {
    return Date.now() - Math.max(this.#failedAt, siteFailedAt) < MINUTE;
  }

  row(name: string): Row | undefined {
    if (this.#staged.has(name) || !this.#hasTable) return this.#staged.get(name);
    const query = "SELECT format, json FROM documents WHERE name = ?";
    return this.#storage.sql.exec<Pick<Row, keyof Row>>(query, name).toArray()[0];
  }

  /** Stages a row, or with none its removal. */
  setRow(name: string, row: Row | undefined): void {
    this.#staged.set(name, row);
    this.#parsed.delete(name);
  }

  /** It reads every row, so it is for backups alone. */
  names(): string[] {
    const stored = this.#hasTable ? [...this.#storage.sql.exec<{ name: string }>("SELECT name FROM documents")] : [];
    const names = new Set([...stored.map(({ name }) => name), ...this.#staged.keys()]);
    return [...names].filter((name) => !this.#staged.has(name) || this.#staged.get(name));
  }

  read<Value>(document: Document<Value>): Value | undefined {
    const { name, keptInMemory } = document;
    if (this.#parsed.has(name)) return this.#parsed.get(name) as Value | undefined;
    const row = this.row(name);
    const value = row && upgraded(document, JSON.parse(row.json), row.format);
    if (keptInMemory) this.#parsed.set(name, value);
    return value;
  }

  write<Value>({ name, format }: Document<Value>, value: Value): void {
    this.setRow(name, { format, json: JSON.stringify(value) });
  }

  remove({ name }: Document<unknown>): void {
    this.setRow(name, undefined);
  }

  /** The next save drops these tables of an earlier format, whose content has been staged as documents. */
  dropTables(tables: readonly string[]): void {
    this.#oldTables = tables;
  }

  /** If `work` throws, nothing that it staged is kept. */
  atomically(work: () => void): void {
    const before = new Map(this.#staged);
    try {
      work();
    } catch (error) {
      this.#staged = before;
      this.#parsed.clear();
      throw error;
    }
  }

  #writeStaged(): void {
    const { sql } = this.#storage;
    if (!this.#hasTable) sql.exec(TABLE);
    for (const table of this.#oldTables) sql.exec(`DROP TABLE ${table}`);
    for (const [name, row] of this.#staged) {
      if (row) sql.exec(UPSERT, name, row.format, row.json);
      else sql.exec("DELETE FROM documents WHERE name = ?", name);
    }
  }

  save(): void {
    if (this.#staged.size === 0) return;
    try {
      // A move is one statement, which is all or nothing by itself.
      const isOneStatement = this.#hasTable && this.#oldTables.length + this.#staged.size === 1;
      if (isOneStatement) this.#writeStaged();
      else this.#storage.transactionSync(() => this.#writeStaged());
    } catch (error) {
      this.#failedAt = Date.now();
      if (isQuotaSpent(error)) noteThatNoObjectCanWrite();
      log("write_failed", { error: describeError(error) });
      throw unavailable();
    }
    this.#failedAt = -Infinity;
    siteFailedAt = -Infinity;
    this.#hasTable = true;
    this.#oldTables = [];
    this.#staged.clear();
  }

  async erase(): Promise<void> {
    this.#hasTable = false;
    this.#oldTables = [];
    this.#staged.clear();
    this.#parsed.clear();
    await this.#storage.deleteAll();
  }
}

/** An object's one alarm. Setting it writes a row, so one that will ring less than an hour early is left alone. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  #time = Infinity;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  async load(): Promise<void> {
    this.#time = (await this.#storage.getAlarm()) ?? Infinity;
  }

  rang(): void {
    this.#time = Infinity;
  }

  /** `time` is Infinity for never. */
  ringBy(time: number): void {
    const closeEnough = this.#time > Date.now() && this.#time <= time && time - this.#time < HOUR;
    if (time !== this.#time && !closeEnough) void this.#set(time);
  }

  /** A failure spoils no answer, since the next request sets the alarm again. */
  async #set(time: number): Promise<void> {
    const before = this.#time;
    this.#time = time;
    try {
      await (time === Infinity ? this.#storage.deleteAlarm() : this.#storage.setAlarm(Math.max(time, Date.now())));
    } catch (error) {
      if (this.#time === time) this.#time = before;
      log("write_failed", { error: describeError(error) });
    }
  }
}
