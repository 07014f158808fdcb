// The life of an edition: it opens, and is cancelled or starts, and then ends with its last result.

import { ABORTED } from "../../game/ending.ts";
import { MAX_EDITIONS, MIN_ENTRANTS } from "../../game/limits.ts";
import { drawGroups, pairingsOf } from "../../tournament/pairings.ts";
import { FIRST_RATING, ratingsOf } from "../../tournament/ratings.ts";
import { Notifier } from "../channels/subscriber.ts";
import type { TournamentNews, TournamentNotification } from "../channels/tournament-notifications.ts";
import type { Ending } from "../objects/shapes.ts";
import { refuse } from "../problem.ts";
import { randomId } from "../secrets.ts";
import type { Edition, Pairing, TournamentTransaction } from "./state.ts";
import { editionAt, editionOf, latestOf, RATINGS, rosterOf, statusOf } from "./state.ts";
import { entrantsOf, headOf, playedIn, standingsIn } from "./views.ts";

/** Someone who has sat out this many editions is no longer told of the next. */
const EDITIONS_REMEMBERED = 3;

export const notifierOf = ({ state, outbox }: TournamentTransaction): Notifier =>
  new Notifier(state.subscriber, outbox, "club");

export function reindex({ state, outbox }: TournamentTransaction): void {
  state.revision++;
  outbox.add({ kind: "index" });
}

const noticeOf = (tx: TournamentTransaction, edition: number, news: TournamentNews): TournamentNotification => ({
  kind: "tournament",
  at: Date.now(),
  tournament: headOf(tx, edition),
  ...news,
});

/** Tells some entrants, each once, on their own channels. */
export function tellEntrants(
  tx: TournamentTransaction,
  edition: number,
  entrants: string[],
  news: TournamentNews,
): void {
  const players = new Set(rosterOf(tx).flatMap(({ id, player }) => (player && entrants.includes(id) ? player : [])));
  if (players.size > 0)
    tx.outbox.add({ kind: "tell", players: [...players], notification: noticeOf(tx, edition, news) });
}

function setStatus(tx: TournamentTransaction, edition: number, status: ReturnType<typeof statusOf>): void {
  tx.state.editions[edition - 1]!.status = status;
  reindex(tx);
}

export function openEdition(tx: TournamentTransaction): void {
  const { editions, organiser } = tx.state;
  const last = editions.at(-1)?.status;
  if (last === "open") refuse("tournament_open");
  if (editions.length >= MAX_EDITIONS) refuse("too_many_editions", { count: MAX_EDITIONS });
  const edition = editions.push({ status: "open", openedAt: Date.now() });
  reindex(tx);
  tx.outbox.add({ kind: "syncPlayers", players: [organiser!.player] });
  // Cancelling and opening again must be no way to write to people again and again.
  if (last === "cancelled") return;
  const recent = rosterOf(tx).filter(
    (entrant) => entrant.player !== organiser!.player && edition - entrant.edition <= EDITIONS_REMEMBERED,
  );
  tellEntrants(
    tx,
    edition,
    recent.map(({ id }) => id),
    { event: "opened" },
  );
}

export function cancelEdition(tx: TournamentTransaction): void {
  const edition = latestOf(tx);
  if (statusOf(tx) === "cancelled") return;
  if (statusOf(tx) !== "open") refuse("tournament_started");
  setStatus(tx, edition, "cancelled");
  tellEntrants(tx, edition, editionOf(tx, edition).entrants, { event: "cancelled" });
}

/** The ratings follow from every edition that has started. */
function rate(tx: TournamentTransaction): void {
  const groups = tx.state.editions.flatMap((_, index) => editionOf(tx, index + 1).groups);
  const rated = groups.flatMap(({ games }) => games.filter(({ isRated }) => isRated));
  tx.documents.write(RATINGS, ratingsOf([...new Set(groups.flatMap(({ entrants }) => entrants))], playedIn(rated)));
}

/** The games get their ids here, in one transaction, so that no repeat can open one twice. */
export function startEdition(tx: TournamentTransaction): void {
  const edition = latestOf(tx);
  if (statusOf(tx) === "cancelled") refuse("tournament_cancelled");
  if (statusOf(tx) !== "open") return;
  const { entrants } = editionOf(tx, edition);
  if (entrants.length < MIN_ENTRANTS) refuse("too_few_entrants", { count: MIN_ENTRANTS });
  const ratings = new Map(tx.documents.read(RATINGS)?.map(({ entrant, rating }) => [entrant, rating]));
  const groups = drawGroups(entrants, (entrant) => ratings.get(entrant) ?? FIRST_RATING, Math.random).map((group) => ({
    entrants: group,
    games: pairingsOf(group).map(([white, black]) => ({ id: randomId(), white, black, result: null })),
    toOpen: "new" as const,
  }));
  tx.documents.write(editionAt(edition), { entrants, left: [], groups });
  setStatus(tx, edition, "playing");
  rate(tx);
  for (const group of groups.keys()) tx.outbox.add({ kind: "syncRooms", edition, group });
  notifierOf(tx).notify(noticeOf(tx, edition, { event: "started", entrants: entrantsOf(tx, edition) }));
}

function announceResult(tx: TournamentTransaction, edition: number, { id, white, black, result }: Pairing): void {
  const entrants = entrantsOf(tx, edition);
  const named = (entrant: string) => entrants.find((one) => one.id === entrant)!;
  const game = { id, white: named(white), black: named(black), result: result! };
  notifierOf(tx).notify(noticeOf(tx, edition, { event: "result", game }));
}

function finishEdition(tx: TournamentTransaction, edition: number, { entrants, left, groups }: Edition): void {
  setStatus(tx, edition, "finished");
  const table = {
    entrants: entrantsOf(tx, edition),
    groups: groups.map((group) => ({ standings: standingsIn(group) })),
  };
  notifierOf(tx).notify(noticeOf(tx, edition, { event: "finished", ...table }));
  tellEntrants(
    tx,
    edition,
    entrants.filter((entrant) => !left.includes(entrant)),
    { event: "finished" },
  );
}

/** Brings the table into line with how a room says that its game stands. With no `ending`, it is still being played. */
export function noteGame(tx: TournamentTransaction, number: number, id: string, ending?: Ending): void {
  const edition = editionOf(tx, number);
  const group = edition.groups.findIndex(({ games }) => games.some((game) => game.id === id));
  const game = edition.groups[group]?.games.find((other) => other.id === id);
  if (!game) return;
  // A game that is taken down keeps a result that it had.
  const result = ending ? (ending.result ?? game.result ?? ABORTED) : null;
  // A restored game may be that of someone who has left since.
  if (!result && [game.white, game.black].some((entrant) => edition.left.includes(entrant))) {
    tx.outbox.add({ kind: "syncRooms", edition: number, group });
  }
  if (JSON.stringify(result) === JSON.stringify(game.result)) return;
  const wasRated = game.isRated;
  Object.assign(game, { result, isRated: ending?.result ? ending.haveBothMoved : undefined });
  tx.documents.write(editionAt(number), edition);
  if (wasRated || game.isRated) rate(tx);
  if (result) announceResult(tx, number, game);
  const isOver = edition.groups.every(({ games }) => games.every((other) => other.result));
  if (isOver === (statusOf(tx, number) === "finished")) return;
  if (isOver) finishEdition(tx, number, edition);
  else setStatus(tx, number, "playing");
}
