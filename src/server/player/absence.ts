// Nobody should begin a game with an owner who is not there to play it.
import { DAY } from "../../game/limits.ts";
import { LAST_SEEN_INTERVAL, lastSeen } from "../db/players.ts";
import { openChallenges } from "./challenge-state.ts";
import { closeChallenge, relist } from "./challenges.ts";
import type { PlayerState } from "./state.ts";
import type { Draft } from "./store.ts";

const LONGEST_ABSENCE = 14 * DAY;
const LANE = "absence";

const vacationEnd = ({ owner }: PlayerState): number => owner.vacation?.until ?? 0;

/** A visit may have gone unnoted for `LAST_SEEN_INTERVAL`, and a vacation is no absence. */
const awayFrom = (state: PlayerState): number =>
  Math.max((state.seenAt ?? Infinity) + LAST_SEEN_INTERVAL, vacationEnd(state)) + LONGEST_ABSENCE;

/** When `reviewChallenges` next has something to do. */
export function nextReview(state: PlayerState | undefined): number {
  if (!state) return Infinity;
  if (openChallenges(state).some(({ paused }) => paused)) return vacationEnd(state);
  return LANE in state.lanes ? Infinity : awayFrom(state);
}

/** Pauses challenges for the length of a vacation, and looks for an owner who seems to be away. */
export function reviewChallenges(draft: Draft): void {
  const { state, outbox } = draft;
  const paused = vacationEnd(state) > Date.now();
  for (const challenge of openChallenges(state)) {
    if (paused !== !!challenge.paused) relist(draft, Object.assign(challenge, { paused }));
  }
  if (nextReview(state) <= Date.now()) outbox.add(LANE, { kind: "absence" });
}

/** Lists and moves do not wake the player, so D1 is asked about them before anything is closed. */
export async function checkAbsence(database: D1Database, player: string): Promise<(draft: Draft) => void> {
  const seenElsewhere = await lastSeen(database, player);
  return (draft) => {
    const { state } = draft;
    if (state.seenAt === undefined) return;
    state.seenAt = Math.max(state.seenAt, seenElsewhere);
    if (Date.now() < awayFrom(state)) return;
    for (const { id } of openChallenges(state)) closeChallenge(draft, id, "away");
  };
}
