// A player's key, and the seats' tokens that follow from it.

import type { Color } from "../engine/index.ts";
import { ID } from "../game/id.ts";
import { refuse } from "./problem.ts";
import { deriveToken, randomToken } from "./secrets.ts";

const KEY_PREFIX = "pk_";
const KEY = new RegExp(`^${KEY_PREFIX}(${ID})[0-9a-z]{32}$`);

export const newKey = (player: string): string => KEY_PREFIX + player + randomToken();

/** Whether a bearer token is meant as a key, and not as a seat's token. */
export const isKey = (secret: string): boolean => secret.startsWith(KEY_PREFIX);

export const refuseKey = (): never => refuse("unauthorized", { secret: "key" });

/** Whose key this claims to be. */
export const playerOfKey = (key: string): string => KEY.exec(key)?.[1] ?? refuseKey();

/** Rooms keep the seed in place of the key, which cannot be worked out from it. */
export const seedOf = (key: string): string => deriveToken(key, "seats");

/**
 * The token of a seat's link. A player's follows from their seed, so their list can give it although D1 holds no
 * secret. The `salt` changes when the link is replaced. A seat with no player gets a random token.
 */
export const tokenFor = (
  owner: { seed: string } | undefined,
  { id, color }: { id: string; color: Color },
  salt = "",
): string => (owner ? deriveToken(owner.seed, `seat ${id} ${color} ${salt}`) : randomToken());
