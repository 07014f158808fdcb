// The product, counting what Cloudflare would bill. GET /meter?skip=ms reads and resets the counts, and moves the clock on.
import type { Env } from "../../../src/server/env.ts";
import product, { Room as ProductRoom } from "../../../src/server/index.ts";

export { Player } from "../../../src/server/index.ts";

const zero = { rowsWritten: 0, roomRequests: 0, d1RowsRead: 0, roomBytes: 0 };
let counts = { ...zero };
let skipped = 0;

const realNow = Date.now;
Date.now = () => realNow() + skipped;

function meter(context: DurableObjectState): DurableObjectState {
  const { storage } = context;
  const exec = storage.sql.exec.bind(storage.sql);
  storage.sql.exec = ((query: string, ...values: unknown[]) => {
    const cursor = exec(query, ...values);
    counts.rowsWritten += cursor.rowsWritten;
    counts.roomBytes = storage.sql.databaseSize;
    return cursor;
  }) as SqlStorage["exec"];
  for (const name of ["setAlarm", "deleteAlarm"] as const) {
    const call = storage[name].bind(storage) as (time?: unknown) => Promise<void>;
    storage[name] = (time?: unknown) => {
      counts.rowsWritten++;
      return call(time);
    };
  }
  return context;
}

export class Room extends ProductRoom {
  constructor(context: DurableObjectState, env: Env) {
    super(meter(context), env);
  }

  override alarm(): Promise<void> {
    counts.roomRequests++;
    return super.alarm();
  }
}

/** Drizzle reads with `raw`, which reports no cost, so the query is run once more with `all`. */
function meteredDatabase(database: D1Database): D1Database {
  const prepare = (query: string): object => ({
    bind(...values: unknown[]): object {
      const statement = database.prepare(query).bind(...values);
      return {
        async raw(): Promise<unknown> {
          counts.d1RowsRead += (await statement.all()).meta.rows_read;
          return statement.raw();
        },
      };
    },
  });
  return { prepare } as D1Database;
}

export default {
  fetch(request, env, context): Response | Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === "/meter") {
      const read = counts;
      counts = { ...zero };
      skipped += Number(searchParams.get("skip"));
      return Response.json(read);
    }
    const getByName = (name: string): unknown => {
      counts.roomRequests++;
      return env.ROOMS.getByName(name);
    };
    const DB = pathname === "/api/archive" ? meteredDatabase(env.DB) : env.DB;
    return product.fetch(request, { ...env, DB, ROOMS: { getByName } as Env["ROOMS"] }, context);
  },
} satisfies ExportedHandler<Env>;
