import type { PlayerView } from "../../api/index.ts";
import { playerViewsOf } from "../channels/list.ts";
import type { Env } from "../env.ts";
import { challengeView } from "./challenge-state.ts";
import { isInProgress, type PlayerStore } from "./store.ts";

const isoTime = (time: number): string => new Date(time).toISOString();

export function playerView({ state, seats }: PlayerStore, env: Env): PlayerView {
  const { name, owner, muted, shortPauses, lanes, subscriber, challenges, origin } = state!;
  const until = owner.vacation?.until ?? 0;
  const short = Object.entries(shortPauses).map(([id, end]) => ({ id, until: end ? isoTime(end) : null }));
  return {
    name,
    gamesInProgress: seats.filter(isInProgress).length,
    challenges: challenges.map((challenge) => challengeView(challenge, origin)),
    vacation: until > Date.now() ? { until: isoTime(until), short } : null,
    muted,
    blocked: state!.blocked.map(({ game, name }) => ({ game, name })),
    pending: "sweep" in lanes || "resweep" in lanes,
    ...playerViewsOf(subscriber.subscriptions, env, owner.player),
  };
}
