// Counts what Cloudflare bills. Locally the Worker and all its objects share one isolate, and so these variables.
import { usageOf } from "../usage.ts";

export const meter = { usage: usageOf(() => 0), requests: [] as string[], objectBytes: 0, hasWrittenToD1: false };

/** By object id. They are rung by the meter's clock, not the runtime's. */
export const alarms = new Map<string, { time: number; ring: () => Promise<void> }>();

const busy = new Map<string, { tasks: number; since: number }>();

export const isIdle = (): boolean => busy.size === 0;

/** An object is billed by the wall clock, once however much it does at a time. */
export async function whileBusy<Value>(id: string, work: () => Value): Promise<Awaited<Value>> {
  const spell = busy.get(id) ?? { tasks: 0, since: performance.now() };
  busy.set(id, spell);
  spell.tasks++;
  try {
    return await work();
  } finally {
    if (--spell.tasks === 0) {
      busy.delete(id);
      meter.usage.objectSeconds += (performance.now() - spell.since) / 1000;
    }
  }
}

/** Every call of a stub is a request. */
export function meteredNamespace(
  namespace: Pick<DurableObjectNamespace, "idFromName"> & { getByName(name: string): object },
): object {
  const getByName = (name: string): object =>
    new Proxy(namespace.getByName(name) as Record<string, (...values: unknown[]) => unknown>, {
      get:
        (stub, method: string) =>
        (...values: unknown[]) => {
          meter.usage.objectRequests++;
          return whileBusy(namespace.idFromName(name).toString(), () => stub[method]!(...values));
        },
    });
  return { getByName };
}

/** A cursor knows its cost only once it is consumed, which the product does before it awaits anything. */
function meterSql(sql: SqlStorage): void {
  const exec = sql.exec.bind(sql);
  sql.exec = ((query: string, ...values: unknown[]) => {
    const cursor = exec(query, ...values);
    // Miniflare keeps each object's name in a table of its own.
    if (query.includes("__miniflare")) return cursor;
    if (cursor.rowsWritten > 0) meter.objectBytes = sql.databaseSize;
    queueMicrotask(() => {
      meter.usage.objectRowsWritten += cursor.rowsWritten;
      meter.usage.objectRowsRead += cursor.rowsRead;
    });
    return cursor;
  }) as SqlStorage["exec"];
}

export function meteredContext(context: DurableObjectState, ring: () => Promise<void>): DurableObjectState {
  const { storage } = context;
  const id = context.id.toString();
  const unmetered = storage.sql.exec.bind(storage.sql);
  meterSql(storage.sql);
  storage.getAlarm = async () => {
    meter.usage.objectRowsRead++;
    return alarms.get(id)?.time ?? null;
  };
  storage.setAlarm = async (time) => {
    meter.usage.objectRowsWritten++;
    alarms.set(id, { time: Number(time), ring });
  };
  storage.deleteAlarm = async () => {
    meter.usage.objectRowsWritten++;
    alarms.delete(id);
  };
  const deleteAll = storage.deleteAll.bind(storage);
  storage.deleteAll = () => {
    const isEmpty = unmetered("SELECT 1 FROM sqlite_master WHERE name = 'documents'").toArray().length === 0;
    if (isEmpty) return deleteAll();
    // Each row goes with its entry in the index. Counting them is the meter's own reading.
    meter.usage.objectRowsWritten += unmetered("SELECT 1 FROM documents").toArray().length * 2;
    return deleteAll();
  };
  const waitUntil = context.waitUntil.bind(context);
  context.waitUntil = (promise) => waitUntil(whileBusy(id, () => promise));
  return context;
}

function counted<Result extends D1Response>(result: Result): Result {
  meter.usage.d1RowsRead += result.meta.rows_read;
  meter.usage.d1RowsWritten += result.meta.rows_written;
  meter.hasWrittenToD1 ||= result.meta.rows_written > 0;
  return result;
}

/** As much of a statement as the product uses. `first` and `raw` report no cost, so they are answered from `all`. */
const meteredStatement = (statement: D1PreparedStatement): object => ({
  statement,
  bind: (...values: unknown[]) => meteredStatement(statement.bind(...values)),
  run: async () => counted(await statement.run()),
  all: async () => counted(await statement.all()),
  first: async () => counted(await statement.all()).results[0] ?? null,
  raw: async () => counted(await statement.all()).results.map(Object.values),
});

export function meteredDatabase(database: D1Database): D1Database {
  const metered: object = {
    prepare: (query: string) => meteredStatement(database.prepare(query)),
    batch: async (all: { statement: D1PreparedStatement }[]) =>
      (await database.batch(all.map(({ statement }) => statement))).map(counted),
  };
  return metered as D1Database;
}
