import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { challengeUrl } from "../links.ts";

/** One game that a challenge began. */
export interface Place {
  game: string;
  /** The taker's. */
  color: Color;
  token: string;
  /** The taker, if they sent a key. */
  player?: string;
  /** The request that took it, which may be repeated for a day. */
  retry?: string;
  at: number;
  /** Its game is over, and it is kept only for that repeat. */
  freed?: true;
}

export type ClosingReason = NonNullable<Challenge["closedBecause"]>;

export interface StoredChallenge extends ChallengeTerms {
  id: string;
  name: string;
  createdAt: number;
  revision: number;
  places: Place[];
  /** How many of its games in a row the owner has let time out. */
  timeouts: number;
  /** Its owner is on vacation. */
  paused?: boolean;
  closed?: { because: ClosingReason; at: number };
}

export const takenPlaces = ({ places }: StoredChallenge): Place[] => places.filter(({ freed }) => !freed);

export const openChallenges = ({ challenges }: { challenges: StoredChallenge[] }): StoredChallenge[] =>
  challenges.filter(({ closed }) => !closed);

export function challengeView(stored: StoredChallenge, origin: string): Challenge {
  const { id, name, clock, color, maxGames, bot, closed } = stored;
  const games = takenPlaces(stored).length;
  return {
    id,
    url: challengeUrl(origin, id),
    name,
    clock,
    color,
    maxGames,
    games,
    public: stored.public,
    bot,
    status: closed ? "closed" : stored.paused ? "paused" : games < maxGames ? "open" : "full",
    closedBecause: closed?.because ?? null,
    createdAt: new Date(stored.createdAt).toISOString(),
  };
}
