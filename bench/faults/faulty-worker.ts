// The product with a D1 that can fail.
import type { Env } from "../../src/server/env.ts";
import { wrapClasses } from "../service/workers/objects.ts";

export { default, Heartbeat, HeavyWork, Maintenance } from "../../src/server/index.ts";

type FaultyEnv = Env & { D1_DOWN_FROM: string; D1_DOWN_UNTIL: string };

function withFaults(env: FaultyEnv): Env {
  const DB = {
    prepare(query: string): D1PreparedStatement {
      if (Date.now() > Number(env.D1_DOWN_FROM) && Date.now() < Number(env.D1_DOWN_UNTIL)) {
        throw new Error("D1 is down");
      }
      return env.DB.prepare(query);
    },
    batch: (statements: D1PreparedStatement[]) => env.DB.batch(statements),
  };
  return { ...env, DB: DB as D1Database };
}

export const { Room, Player, Tournament } = wrapClasses(
  (Product) =>
    class extends Product {
      constructor(context: DurableObjectState, env: Env) {
        super(context, withFaults(env as FaultyEnv));
      }
    },
);
