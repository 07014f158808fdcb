import type { Challenge } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";

/** Someone who has not seen the terms must not be given a clock that runs out overnight. */
const isLeisurely = ({ clock }: Challenge): boolean =>
  ("perMove" in clock ? clock.perMove : clock.bank) >= DAY / SECOND;

/** The challenges to try, best first: people before bots, and then whoever has waited longest. */
export const fittingChallenges = (listed: Challenge[], own: Challenge[]): Challenge[] =>
  listed
    .filter((challenge) => isLeisurely(challenge) && !own.some(({ id }) => id === challenge.id))
    .sort((a, b) => Number(a.bot) - Number(b.bot) || a.createdAt.localeCompare(b.createdAt));
