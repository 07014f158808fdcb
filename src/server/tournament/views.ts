// What a tournament shows, and to whom.

import type { Entrant, Tournament, TournamentHead } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { ENTRY_LIFE } from "../../game/limits.ts";
import type { Rules } from "../../game/match.ts";
import { allows } from "../../game/view.ts";
import { type Played, type Standing, standingsOf, whiteScore } from "../../tournament/standings.ts";
import { channelViews } from "../channels/list.ts";
import type { Env } from "../env.ts";
import { tournamentUrl } from "../links.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import type { Group, Pairing, Reading, TournamentState } from "./state.ts";
import { editionOf, latestOf, RATINGS, rosterOf } from "./state.ts";

export const rulesOf = ({ terms }: TournamentState): Rules => ({
  abort: false,
  takeback: false,
  vacation: allows(terms, "vacation"),
  rematch: false,
  chat: allows(terms, "chat"),
  warnings: allows(terms, "warnings"),
});

export const playedIn = (games: Pairing[]): Played[] =>
  games.flatMap(({ white, black, result }) => {
    const score = whiteScore(result);
    return score === undefined ? [] : [[white, black, score] as const];
  });

export const standingsIn = ({ entrants, games }: Group): Standing[] => standingsOf(entrants, playedIn(games));

const isoTime = (time: number): string => new Date(time).toISOString();

export function headOf(reading: Reading, edition = latestOf(reading)): TournamentHead {
  const { id, origin, editions, terms } = reading.state;
  const { status, openedAt } = editions[edition - 1]!;
  return {
    id,
    url: tournamentUrl(origin, id),
    name: terms.name,
    edition,
    status,
    clock: terms.clock,
    rules: rulesOf(reading.state),
    entered: editionOf(reading, edition).entrants.length,
    maxEntrants: terms.maxEntrants,
    bots: terms.bots,
    public: terms.public,
    closesAt: status === "open" ? isoTime(openedAt + ENTRY_LIFE) : null,
  };
}

/** Everyone who has ever played, by id, under the names that `reader` may see. */
function namesFor(reading: Reading, reader?: Person): Map<string, Entrant> {
  const nameOf = (name: string, player = ""): string => nameAsSeen(name, avoidanceBetween(reader, { player }));
  return new Map(rosterOf(reading).map(({ id, name, bot, player }) => [id, { id, name: nameOf(name, player), bot }]));
}

export function entrantsOf(reading: Reading, edition: number, reader?: Person): Entrant[] {
  const [{ entrants, left }, names] = [editionOf(reading, edition), namesFor(reading, reader)];
  return entrants.map((id) => ({ ...names.get(id)!, left: left.includes(id) || undefined }));
}

export function viewOf(reading: Reading, env: Env, edition: number, reader?: Person): Tournament {
  const { state, documents } = reading;
  const { entrants, left, groups } = editionOf(reading, edition);
  const names = namesFor(reading, reader);
  const own = rosterOf(reading).filter(({ id, player }) => isPerson(reader, player) && entrants.includes(id));
  const isOrganiser = isPerson(reader, state.organiser?.player);
  return {
    ...headOf(reading, edition),
    entrants: entrantsOf(reading, edition, reader),
    groups: groups.map((group) => ({
      standings: standingsIn(group),
      games: group.games.map(({ isRated: _, ...game }) => game),
    })),
    ratings: (documents.read(RATINGS) ?? []).map(({ entrant, rating, games }) => ({
      entrant,
      name: names.get(entrant)!.name,
      rating: Math.round(rating),
      games,
    })),
    editions: state.editions.map(({ status, openedAt }, index) => ({
      edition: index + 1,
      status,
      openedAt: isoTime(openedAt),
    })),
    you: reader && {
      organiser: isOrganiser,
      entrant: (own.find(({ id }) => !left.includes(id)) ?? own[0])?.id ?? null,
    },
    webhook: isOrganiser ? channelViews(state.subscriber.subscriptions, env).webhook : undefined,
  };
}
