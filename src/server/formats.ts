// Whatever the server stores has a format number beside it, and is upgraded as it is read.
import type { Challenge, TournamentHead } from "../api/index.ts";
import { DEFAULT_RULES, type Rules } from "../game/match.ts";
import type { GameSummary } from "../game/summary.ts";
import type { Game } from "../game/view.ts";

/** The highest number that any format has, and that of every object's state and tasks. A backup carries it, so that an earlier release refuses the file. */
export const LATEST_FORMAT = 4;

/** How one kind of value is stored. To change its shape, give it the next `LATEST_FORMAT` and extend its upgrade. */
export interface Format<Value> {
  format: 2 | 3 | typeof LATEST_FORMAT;
  /** Brings a value from the earlier format `from` to today's. A kind that has never changed needs none. */
  upgrade?(stored: never, from: number): Value;
}

export function upgraded<Value>({ format, upgrade }: Format<Value>, stored: unknown, from: number): Value {
  if (from > format) throw new Error(`This is stored in format ${from}, which a later release wrote`);
  return upgrade && from < format ? upgrade(stored as never, from) : (stored as Value);
}

/** The rules of a game from before format 4. Its players began without warnings, and do not get them midway. */
export const earlierRules = (rules: Partial<Rules> | undefined): Rules => ({
  ...DEFAULT_RULES,
  warnings: false,
  ...rules,
});

/** A public game in the archive or a cache. Queued notifications hold games too, so their format changes with this one. */
export const GAME_FORMAT: Format<Game> = {
  format: 4,
  upgrade: (game: Game) => ({
    ...game,
    lastOffer: game.lastOffer ?? null,
    rules: earlierRules(game.rules),
    tournament: game.tournament ?? null,
  }),
};

/** A game in a player's list. */
export const SUMMARY_FORMAT: Format<GameSummary> = { format: 2 };

/** A challenge in the public index. */
export const CHALLENGE_FORMAT: Format<Challenge> = {
  format: 4,
  upgrade({ rules, ...challenge }: Omit<Challenge, "rules"> & { rules?: Partial<Rules> }) {
    const { takeback = true, vacation = true } = rules ?? {};
    return { ...challenge, rules: { takeback, vacation, chat: true, warnings: true } };
  },
};

/** A tournament in the index. */
export const TOURNAMENT_FORMAT: Format<TournamentHead> = {
  format: 4,
  upgrade: (head: TournamentHead) => ({
    ...head,
    format: "groups",
    description: "",
    endsAt: null,
    rules: { ...DEFAULT_RULES, ...head.rules },
  }),
};
