// Whose key a request carries. Only the player's own object can say, so a replaced key is refused at once.

import type { Env } from "../env.ts";
import { RETRY } from "../objects/rpc.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Caller } from "../player/account.ts";
import { playerWithKey } from "../player/player.ts";
import { refusalIn } from "../problem.ts";

/** It refuses if `moreGames` would take the player past their limit. */
export const callerOf = async (env: Env, key: string, moreGames = 0): Promise<Caller> =>
  playerWithKey(env, key, RETRY).account.identify(key, moreGames);

export const personOfKey = async (env: Env, key: string): Promise<Owner> => (await callerOf(env, key)).owner;

/** For a route that anyone may read, where a key that is refused changes nothing. */
export const personIfAny = async (env: Env, key: string | undefined): Promise<Owner | undefined> =>
  key ? personOfKey(env, key).catch((error) => void refusalIn(error)) : undefined;
