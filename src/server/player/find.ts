// "Find an opponent": takes a challenge that fits, or else leaves a wish for the next person to take.

import type { Challenge } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { listChallenges } from "../db/challenges.ts";
import type { Env } from "../env.ts";
import { RETRY } from "../objects/rpc.ts";
import { avoidanceBetween } from "../people.ts";
import { playerOfKey } from "../player-key.ts";
import { refusalIn } from "../problem.ts";
import type { Taker } from "./challenge-games.ts";
import { playerAt } from "./player.ts";
import type { ChallengeGame } from "./state.ts";

const CHALLENGES_READ = 50;
const MOST_TRIES = 10;

/** Someone who has not seen the terms must not be given a clock that runs out overnight. */
const isLeisurely = ({ clock }: Challenge): boolean =>
  !!clock && ("perMove" in clock ? clock.perMove : clock.bank) >= DAY / SECOND;

/** The challenges to try, best first: people before bots, and then whoever has waited longest. */
export const fitting = <Listed extends { challenge: Challenge }>(listed: Listed[]): Listed[] =>
  listed
    .filter(({ challenge }) => isLeisurely(challenge))
    .sort(
      ({ challenge: a }, { challenge: b }) => Number(a.bot) - Number(b.bot) || a.createdAt.localeCompare(b.createdAt),
    );

export type Found = { begun: ChallengeGame } | { challenge: Challenge };

/** Two of these must not run at once, or each would miss the other's wish. `wish` is the id that a new one takes. */
export async function findGame(env: Env, key: string, taker: Taker, wish: string): Promise<Found> {
  const seeker = playerOfKey(key);
  const own = playerAt(env, seeker, RETRY).challenges;
  const earlier = await own.lastFind(wish);
  if (earlier && "challenge" in earlier) return earlier;

  const { rows } = await listChallenges(env.DB, CHALLENGES_READ);
  const others = fitting(rows).filter(
    ({ owner }) => owner.player !== seeker && !avoidanceBetween(taker.owner, owner).blocked,
  );
  const listed = others.slice(0, MOST_TRIES).map(({ owner, challenge }) => ({ host: owner.player, id: challenge.id }));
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
