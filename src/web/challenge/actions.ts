// Each of these ends by leaving for another page.
import type { ChallengeTerms } from "../../api/index.ts";
import { DAY, SECOND } from "../../game/limits.ts";
import { PLAYER } from "../../text/player.ts";
import { SITE } from "../../text/site.ts";
import { api, hasCode, pendingAttempt, postIdempotent } from "../client/api.ts";
import { say } from "../client/language.ts";
import { dropKey, ensurePlayer, keyWasRefused, restoreKey } from "../client/player.ts";
import { keepSeat, pathTo } from "../client/seats.ts";
import { load, save, savedKeys } from "../client/storage.ts";
import { takeNewSeat } from "../player/new-seat.ts";
import { fittingChallenges } from "./fitting.ts";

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

export const knownName = (): string => load("name") ?? "";

/** It settles only once the page is left, so that the button stays locked meanwhile. */
async function leaveFor(path: string): Promise<void> {
  location.assign(path);
  await new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

/** Whether this browser asked for a place and heard no answer. */
export const mayHavePlace = (id: string): boolean => !!pendingAttempt(ACCEPT, { id });

export async function takeChallenge(id: string, name: string): Promise<void> {
  const repeats = mayHavePlace(id);
  const seat = await takeNewSeat({
    name,
    renamed: name !== knownName(),
    repeats,
    send: (token) => postIdempotent(ACCEPT, { params: { id }, token, body: repeats ? undefined : { name } }),
  });
  keepSeat(seat);
  await leaveFor(pathTo(seat));
}

export async function postChallenge(terms: Omit<ChallengeTerms, "bot">, name = knownName()): Promise<void> {
  const renamed = name !== knownName();
  const token = await ensurePlayer(name);
  if (!token) throw new Error(say(keyWasRefused() ? PLAYER.refused : SITE.unreachable));
  try {
    if (renamed) {
      await api("PATCH /api/me", { token, body: { name } });
      save("name", name);
    }
    const { challenge } = await postIdempotent("POST /api/challenges", { token, body: terms });
    await leaveFor(`/c/${challenge.id}`);
  } catch (error) {
    if (hasCode(error, "unauthorized")) dropKey(token);
    throw error;
  }
}

const unansweredTakes = (): string[] =>
  savedKeys().flatMap((key) => /^attempt\.\/challenges\/(\w+)\/accept$/.exec(key)?.[1] ?? []);

/** Takes a fitting challenge, or else leads to a public one of the player's own. */
export async function findOpponent(): Promise<void> {
  const token = await restoreKey();
  const [listed, own] = await Promise.all([
    api("GET /api/challenges", { query: { limit: 50 } }),
    token ? api("GET /api/me", { token }).then(({ challenges }) => challenges) : [],
  ]);
  const fitting = fittingChallenges(listed.challenges, own).map(({ id }) => id);
  // A place that was won unheard comes first, or a second tap would start a second game.
  for (const id of [...new Set([...unansweredTakes(), ...fitting])].slice(0, MOST_TRIES)) {
    try {
      return await takeChallenge(id, knownName());
    } catch (error) {
      if (!hasCode(error, ...NOT_TO_BE_HAD)) throw error;
    }
  }
  const waiting = own.find((challenge) => challenge.public && ["open", "paused"].includes(challenge.status));
  if (waiting) return leaveFor(`/c/${waiting.id}`);
  return postChallenge({ clock: USUAL_CLOCK, color: "random", maxGames: 1, public: true });
}
