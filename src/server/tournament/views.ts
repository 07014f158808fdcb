// What a tournament shows, and to whom.

import type { Entrant, Tournament, TournamentHead } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { ENTRY_LIFE } from "../../game/limits.ts";
import type { Rules } from "../../game/match.ts";
import { allows } from "../../game/view.ts";
import { playedIn, rollingStandings, type Standing, standingsOf } from "../../tournament/standings.ts";
import { channelViews } from "../channels/list.ts";
import type { Env } from "../env.ts";
import { tournamentUrl } from "../links.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import { ratingsIn } from "./ratings.ts";
import { nameIn } from "./roster.ts";
import type { Edition, EditionHead, Group, Reading, StoredEntrant, TournamentState } from "./state.ts";
import { currentOf, editionOf, gamesAtOnce, isRolling, rosterOf } from "./state.ts";

export const rulesOf = ({ terms }: TournamentState): Rules => ({
  abort: false,
  takeback: false,
  vacation: !terms.quick && allows(terms, "vacation"),
  rematch: false,
  chat: allows(terms, "chat"),
  warnings: allows(terms, "warnings"),
});

/** Someone who was removed from a rolling edition before they had a game leaves no row. */
const isShown = ({ totals, removed }: Edition, id: string): boolean =>
  !(removed?.includes(id) && totals?.rows[id]?.begun === 0);

export function standingsIn(edition: Edition, { entrants, games }: Group): Standing[] {
  const { totals } = edition;
  if (!totals) return standingsOf(entrants, playedIn(games));
  return rollingStandings(
    entrants.filter((id) => isShown(edition, id)),
    (id) => totals.rows[id]!,
  );
}

/** How many places are taken. Whoever leaves a rolling edition frees theirs. */
export const countEntered = ({ entrants, left, totals }: Edition): number =>
  entrants.length - (totals ? left.length : 0);

/** When an edition is cancelled, if it has not started by then. */
export const closingTime = ({ status, openedAt, endsAt = Infinity }: EditionHead): number =>
  status === "open" ? Math.min(openedAt + ENTRY_LIFE, endsAt) : Infinity;

const isoTime = (time: number): string => new Date(time).toISOString();

export function headOf(
  reading: Reading,
  number = currentOf(reading),
  edition = editionOf(reading, number),
): TournamentHead {
  const { id, origin, editions, terms } = reading.state;
  const head = editions[number - 1]!;
  return {
    id,
    url: tournamentUrl(origin, id),
    name: terms.name,
    description: terms.description ?? "",
    format: terms.format ?? "groups",
    quick: terms.quick || undefined,
    gamesAtOnce: isRolling(reading) ? gamesAtOnce(reading) : undefined,
    endsAt: head.endsAt ? isoTime(head.endsAt) : null,
    edition: number,
    status: head.status,
    clock: head.clock ?? terms.clock,
    rules: rulesOf(reading.state),
    entered: countEntered(edition),
    maxEntrants: terms.maxEntrants,
    bots: terms.bots,
    public: terms.public,
    closesAt: head.status === "open" ? isoTime(closingTime(head)) : null,
  };
}

/** An entrant under the name that they have in an edition, as `reader` may see it. */
function asSeen(entrant: StoredEntrant, edition: number, reader?: Person): Entrant {
  const { id, bot, player = "" } = entrant;
  return { id, name: nameAsSeen(nameIn(entrant, edition), avoidanceBetween(reader, { player })), bot };
}

export function entrantsOf(
  reading: Reading,
  number: number,
  reader?: Person,
  edition = editionOf(reading, number),
): Entrant[] {
  const { entrants, left, removed, resting } = edition;
  const roster = new Map(rosterOf(reading).map((entrant) => [entrant.id, entrant]));
  return entrants
    .filter((id) => isShown(edition, id))
    .map((id) => ({
      ...asSeen(roster.get(id)!, number, reader),
      left: left.includes(id) || undefined,
      removed: removed?.includes(id) || undefined,
      resting: isRolling(reading) ? !!resting?.[id] : undefined,
    }));
}

function ownPart(reading: Reading, number: number, edition: Edition, reader: Person): Tournament["you"] {
  const selves = rosterOf(reading).filter(({ player }) => isPerson(reader, player));
  const rows = selves.filter(({ id }) => edition.entrants.includes(id) && isShown(edition, id));
  const own = rows.find(({ id }) => !edition.left.includes(id)) ?? rows[0];
  return {
    organiser: isPerson(reader, reading.state.organiser?.player),
    entrant: own?.id ?? null,
    others: rows.length > 1 ? rows.flatMap((row) => (row === own ? [] : row.id)) : undefined,
    removed: selves.some(({ isRemoved }) => isRemoved) || undefined,
    hasSharedName: own?.numberedIn === number || undefined,
    restsBecause: own && edition.resting?.[own.id],
  };
}

function organisersPart(reading: Reading, env: Env, reader: Person): Partial<Tournament> {
  const { code, subscriber, webhookEndedBy } = reading.state;
  const removed = rosterOf(reading).filter(({ isRemoved, player }) => isRemoved && player);
  return {
    removed: removed.map((entrant) => asSeen(entrant, entrant.edition, reader)),
    code: code && code.until > Date.now() ? code.text : undefined,
    webhookEnded: !!webhookEndedBy || undefined,
    webhook: channelViews(subscriber.subscriptions, env).webhook,
  };
}

export function viewOf(reading: Reading, env: Env, number: number, reader?: Person): Tournament {
  const edition = editionOf(reading, number);
  const roster = new Map(rosterOf(reading).map((entrant) => [entrant.id, entrant]));
  const you = reader && ownPart(reading, number, edition, reader);
  return {
    ...headOf(reading, number, edition),
    entrants: entrantsOf(reading, number, reader, edition),
    groups: edition.groups.map((group) => ({
      standings: standingsIn(edition, group),
      games: group.games.flatMap(({ id, white, black, result, isOpening, ...game }) =>
        isOpening ? [] : { id, white, black, result, void: game.void },
      ),
    })),
    ratings: ratingsIn(reading).map(({ entrant, rating, games }) => {
      const rated = roster.get(entrant)!;
      const { name } = asSeen(rated, Math.min(rated.lastStarted ?? number, number), reader);
      return { entrant, name, rating: Math.round(rating), games };
    }),
    editions: reading.state.editions.map(({ status, openedAt }, index) => ({
      edition: index + 1,
      status,
      openedAt: isoTime(openedAt),
    })),
    you,
    ...(reader && you?.organiser && organisersPart(reading, env, reader)),
  };
}
