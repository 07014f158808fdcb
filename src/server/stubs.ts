import type { Game, Json } from "../api/index.ts";
import type { Env } from "./env.ts";
import { type Reply, unwrap } from "./problem.ts";

/** The public game, already written out, since most callers only pass it on. */
export interface Snapshot {
  json: Json<Game>;
  version: number;
  finishedAt: number | null;
  /** Finished, with no offer or rematch about to change it. */
  settled: boolean;
}

export type Stub = ReturnType<Env["ROOMS"]["getByName"]>;

/** Calls a game's room. Only a call that is safe to repeat is retried, and only if Cloudflare says that it may be. */
export async function withRoom<Value>(
  env: Env,
  id: string,
  call: (room: Stub) => Promise<Value>,
  repeatable = false,
): Promise<Value> {
  try {
    return await call(env.ROOMS.getByName(id));
  } catch (error) {
    const { retryable, overloaded } = error as { retryable?: boolean; overloaded?: boolean };
    if (!repeatable || !retryable || overloaded) throw error;
    return call(env.ROOMS.getByName(id));
  }
}

/** The same, for a call that may be refused. */
export const askRoom = async <Value>(
  env: Env,
  id: string,
  call: (room: Stub) => Promise<Reply<Value>>,
  repeatable = false,
): Promise<Value> => unwrap(await withRoom(env, id, call, repeatable));
