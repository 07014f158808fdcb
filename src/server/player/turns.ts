// Work on two players that must not overlap with more of its kind. One object for each kind runs it in turn.

import type { Env } from "../env.ts";
import { type CallOptions, nameAt, RETRY, type Remote, shared } from "../objects/rpc.ts";
import type { Taker } from "./challenge-games.ts";
import type { Found } from "./find.ts";
import { playerWithKey } from "./player.ts";

/** `games` is how many games in progress changed hands, and `pending` whether some have yet to hear of it. */
type Merged = { games: number; pending: boolean };

export interface Turns {
  /** Two people who search at the same moment must meet. */
  find(key: string, taker: Taker, wish: string): Promise<Found>;
  /** Two players who merge each other at the same moment must not both end. */
  merge(successorKey: string, key: string): Promise<Merged>;
}

export const turnsOf = (env: Env, kind: keyof Turns, options?: CallOptions): Remote<Turns> =>
  shared(env, env.HEAVY_WORK!, nameAt(env, kind), options);

/** Merges the player of `key` into that of `successorKey`. It fails unless that can begin by `deadline`. */
export async function mergePlayers(env: Env, successorKey: string, key: string, deadline: number): Promise<Merged> {
  const { gamesInProgress: games } = await playerWithKey(env, key, RETRY).account.identify(key);
  if (key === successorKey) return { games: 0, pending: false };
  const successor = await playerWithKey(env, successorKey, RETRY).account.identify(successorKey, games);
  const { pending } = await playerWithKey(env, key).account.mergeInto(key, successor.owner, deadline);
  return { games, pending };
}
