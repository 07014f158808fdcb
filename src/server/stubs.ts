import type { Game, Json } from "../api/index.ts";
import type { Env } from "./env.ts";
import { playerOfKey } from "./owner.ts";
import { type Reply, unwrap } from "./problem.ts";

/** The public game, already written out, since most callers only pass it on. */
export interface Snapshot {
  json: Json<Game>;
  version: number;
  finishedAt: number | null;
  /** Finished, with no offer or rematch about to change it. */
  settled: boolean;
  /** The site cannot take moves, and `json` says so. */
  unavailable?: true;
}

export type Stub = ReturnType<Env["ROOMS"]["getByName"]>;

const RETRY_PAUSES = [100, 400];

/** Only a call that is safe to repeat is retried, after a growing pause, and only if Cloudflare says that it may be. */
export async function retrying<Value>(call: () => Promise<Value>, repeatable: boolean): Promise<Value> {
  for (const pause of repeatable ? RETRY_PAUSES : []) {
    try {
      return await call();
    } catch (error) {
      const { retryable, overloaded } = error as { retryable?: boolean; overloaded?: boolean };
      if (!retryable || overloaded) throw error;
      await scheduler.wait(pause * (0.5 + Math.random() / 2));
    }
  }
  return call();
}

/** Calls a game's room, on a new stub each time, since one that has thrown stays broken. */
export const withRoom = <Value>(
  env: Env,
  id: string,
  call: (room: Stub) => Promise<Value>,
  repeatable = false,
): Promise<Value> => retrying(() => call(env.ROOMS.getByName(id)), repeatable);

/** The same, for a call that may be refused. */
export const askRoom = async <Value>(
  env: Env,
  id: string,
  call: (room: Stub) => Promise<Reply<Value>>,
  repeatable = false,
): Promise<Value> => unwrap(await withRoom(env, id, call, repeatable));

export type PlayerStub = ReturnType<Env["PLAYERS"]["getByName"]>;

/** Calls the player whose key this claims to be. The player checks it. */
export const askPlayer = async <Value>(
  env: Env,
  key: string,
  call: (player: PlayerStub) => Promise<Reply<Value>>,
  repeatable = false,
): Promise<Value> => unwrap(await retrying(() => call(env.PLAYERS.getByName(playerOfKey(key))), repeatable));
