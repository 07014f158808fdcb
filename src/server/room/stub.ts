import type { Env } from "../env.ts";
import { type Reply, unwrap } from "../problem.ts";
import type { Room } from "./room.ts";

export type Stub = DurableObjectStub<Room>;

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
