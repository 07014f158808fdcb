// "Find an opponent": takes a challenge that fits, or else leaves a wish for the next person to take.

import type { Challenge } from "../../api/index.ts";
import { challengesToFind } from "../db/challenges.ts";
import type { Env } from "../env.ts";
import { RETRY } from "../objects/rpc.ts";
import { playerOfKey } from "../player-key.ts";
import { refusalIn } from "../problem.ts";
import type { Taker } from "./challenge-games.ts";
import { playerAt } from "./player.ts";
import type { ChallengeGame } from "./state.ts";

/** A challenge can refuse: its owner may have blocked the seeker, or be playing them from it already. */
const MOST_TRIES = 50;

export type Found = { begun: ChallengeGame } | { challenge: Challenge };

/** Two of these must not run at once, or each would miss the other's wish. `wish` is the id that a new one takes. */
export async function findGame(env: Env, key: string, taker: Taker, wish: string): Promise<Found> {
  const seeker = playerOfKey(key);
  const own = playerAt(env, seeker, RETRY).challenges;
  const earlier = await own.lastFind(wish);
  if (earlier && "challenge" in earlier) return earlier;

  const blocked = taker.owner?.avoided?.flatMap(({ player, blocked }) => (blocked ? player : [])) ?? [];
  const rows = await challengesToFind(env.DB, [seeker, ...blocked], MOST_TRIES);
  const listed = rows.map(({ owner, challenge }) => ({ host: owner.player, id: challenge.id }));
  for (const tried of earlier ? [earlier, ...listed] : listed) {
    // A request whose answer is lost must lead its repeat to the same game.
    await own.noteFind(wish, tried);
    const begun = await playerAt(env, tried.host, RETRY)
      .challenges.accept(tried.id, taker)
      .catch((error) => {
        if (["internal", "unavailable"].includes(refusalIn(error).code)) throw error;
      });
    if (!begun) continue;
    await own.endWish();
    return { begun };
  }
  return { challenge: await own.wish(key, wish) };
}
