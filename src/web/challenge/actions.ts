// Taking, posting and finding a challenge. Each ends by leaving for another page.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { api, unanswered, unansweredChallenges } from "../data/api.ts";
import { hasCode, PageError } from "../data/errors.ts";
import { currentIdentity } from "../data/identity.ts";
import { takeNewSeat } from "../data/new-seat.ts";
import { changePlayer, ensurePlayer, restoreKey, withKey } from "../data/player.ts";
import { knownName } from "../data/preferences.ts";
import { pathToSeat } from "../data/seats.ts";
import { leaveFor } from "../ui/address.ts";

/** Someone who has not seen the terms must not be given a clock that runs out overnight. */
const isLeisurely = ({ clock }: Challenge): boolean =>
  ("perMove" in clock ? clock.perMove : clock.bank) >= DAY / SECOND;

/** The challenges to try, best first: people before bots, and then whoever has waited longest. */
export const fittingChallenges = (listed: Challenge[], own: Challenge[]): Challenge[] =>
  listed
    .filter((challenge) => isLeisurely(challenge) && !own.some(({ id }) => id === challenge.id))
    .sort((a, b) => Number(a.bot) - Number(b.bot) || a.createdAt.localeCompare(b.createdAt));

// Taking, posting and finding a challenge. Each ends by leaving for another page.

const ACCEPT = "POST /api/challenges/{id}/accept";
/** Each try counts against the address's limit. */
const MOST_TRIES = 5;
const NOT_TO_BE_HAD = [
  "challenge_full",
  "challenge_paused",
  "challenge_closed",
  "challenge_refused",
  "already_playing",
  "not_found",
];

export const USUAL_CLOCK = { perMove: (3 * DAY) / SECOND };

export const currentName = (): string => knownName.get() ?? "";

/** Whether this browser asked for a place and heard no answer. */
export const mayHavePlace = (id: string): boolean => !!unanswered(ACCEPT, { id });

export async function takeChallenge(id: string, name: string): Promise<void> {
  const earlier = unanswered(ACCEPT, { id });
  const seat = await takeNewSeat({
    name,
    renamed: name !== currentName(),
    repeats: !!earlier,
    send: (token) => api(ACCEPT, { params: { id }, token, body: earlier?.body ?? { name } }),
  });
  await leaveFor(pathToSeat(seat));
}

export async function postChallenge(terms: Omit<ChallengeTerms, "bot">, name = currentName()): Promise<void> {
  const renamed = name !== currentName();
  const token = await ensurePlayer(name);
  if (!token) throw new PageError(currentIdentity().status === "refused" ? "settings.refused" : "site.unreachable");
  if (renamed) await changePlayer((asPlayer) => api("PATCH /api/me", { ...asPlayer, body: { name } }));
  const { challenge } = await withKey(token, (asPlayer) => api("POST /api/challenges", { ...asPlayer, body: terms }));
  await leaveFor(`/c/${challenge.id}`);
}

/** Takes a fitting challenge, or else leads to a public one of the player's own. */
export async function findOpponent(): Promise<void> {
  const token = await restoreKey();
  const [listed, own] = await Promise.all([
    api("GET /api/challenges", { query: { limit: 50 } }),
    token ? api("GET /api/me", { token }).then(({ challenges }) => challenges) : [],
  ]);
  const fitting = fittingChallenges(listed.challenges, own).map(({ id }) => id);
  // A place that was won unheard comes first, or a second tap would start a second game.
  for (const id of [...new Set([...unansweredChallenges(), ...fitting])].slice(0, MOST_TRIES)) {
    try {
      return await takeChallenge(id, currentName());
    } catch (error) {
      if (!hasCode(error, ...NOT_TO_BE_HAD)) throw error;
    }
  }
  const waiting = own.find((challenge) => challenge.public && ["open", "paused"].includes(challenge.status));
  if (waiting) return leaveFor(`/c/${waiting.id}`);
  return postChallenge({ clock: USUAL_CLOCK, color: "random", maxGames: 1, public: true });
}
