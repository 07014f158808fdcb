// The life of an edition: it opens, and is cancelled or starts, and then ends with its last result.

import type { TournamentChanges } from "../../api/tournament.ts";
import { CODE_LENGTH, CODE_LIFE, DAY, MAX_EDITIONS, MIN_ENTRANTS, MIN_ROLLING_ENTRANTS } from "../../game/limits.ts";
import { looksLikeLink } from "../link-names.ts";
import { refuse } from "../problem.ts";
import { randomId } from "../secrets.ts";
import { draw, voidWinsOfAbsent } from "./groups.ts";
import { tellChat, tellEntrants } from "./news.ts";
import { currentRatings, noteStarted } from "./ratings.ts";
import { startRolling } from "./rolling.ts";
import { changeEntrants, giveName, nameIn } from "./roster.ts";
import type { EditionHead, TournamentState, TournamentTransaction } from "./state.ts";
import {
  changeEdition,
  editionAt,
  editionOf,
  isPairing,
  isRolling,
  latestOf,
  pairSoon,
  reindex,
  rosterOf,
  statusOf,
} from "./state.ts";
import { closingTime, entrantsOf, standingsIn } from "./views.ts";

/** Someone who has sat out this many editions is no longer told of the next. */
const EDITIONS_REMEMBERED = 3;

export function setStatus(tx: TournamentTransaction, edition: number, status: EditionHead["status"]): void {
  tx.state.editions[edition - 1]!.status = status;
  reindex(tx);
}

/** Gives a live event a code that lasts a day from now. One that still works stays the same. */
export function renewCode(tx: TournamentTransaction): void {
  const { terms, code } = tx.state;
  if (!terms.quick) return;
  const text = code && code.until > Date.now() ? code.text : randomId().slice(0, CODE_LENGTH).toUpperCase();
  tx.state.code = { text, until: Date.now() + CODE_LIFE };
  reindex(tx);
}

/** A season's members stay for the next, resting if they were. */
function carryOver(tx: TournamentTransaction, number: number): string[] {
  const { entrants: before, left, resting } = editionOf(tx, number - 1);
  const staying = rosterOf(tx).filter(({ id, player }) => player && before.includes(id) && !left.includes(id));
  const entrants = before.filter((id) => staying.some((entrant) => entrant.id === id));
  tx.documents.write(editionAt(number), { entrants, left: [], resting, groups: [] });
  changeEntrants(tx, entrants, (entrant) => (entrant.edition = number));
  tx.outbox.add({ kind: "syncPlayers", players: staying.map(({ player }) => player!) });
  return entrants;
}

/** Cancelling and opening again must be no way to write to people again and again. */
const isChurning = (earlier: EditionHead[]): boolean =>
  earlier.length > 1 &&
  earlier.slice(-2).every(({ status, openedAt }) => status === "cancelled" && Date.now() - openedAt < DAY);

export function openEdition(tx: TournamentTransaction, endsAt?: number): void {
  const { editions, organiser, terms } = tx.state;
  if (editions.at(-1)?.status === "open") refuse("tournament_open");
  if (editions.length >= MAX_EDITIONS) refuse("too_many_editions", { count: MAX_EDITIONS });
  if (editions.length > 0 && isPairing(tx)) closePairing(tx);
  const isQuiet = isChurning(editions);
  const edition = editions.push({ status: "open", openedAt: Date.now(), endsAt });
  reindex(tx);
  renewCode(tx);
  tx.outbox.add({ kind: "syncPlayers", players: [organiser!.player] });
  const staying = isRolling(tx) && !terms.quick && edition > 1 ? carryOver(tx, edition) : [];
  const recent = rosterOf(tx).filter(
    (entrant) =>
      entrant.player !== organiser!.player &&
      edition - entrant.edition <= EDITIONS_REMEMBERED &&
      !entrant.isRemoved &&
      !staying.includes(entrant.id),
  );
  if (!isQuiet)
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

/** Those who entered under an earlier release may still share a name. */
function numberNamesakes(tx: TournamentTransaction, number: number, entrants: string[]): void {
  const entered = rosterOf(tx).filter(({ id }) => entrants.includes(id));
  for (const [name, namesakes] of Map.groupBy(entered, (entrant) => nameIn(entrant, number)))
    for (const { id } of namesakes.slice(1)) giveName(tx, id, number, name);
}

export function startEdition(tx: TournamentTransaction): void {
  const number = latestOf(tx);
  if (statusOf(tx) === "cancelled") refuse("tournament_cancelled");
  if (statusOf(tx) !== "open") return;
  const { entrants } = editionOf(tx, number);
  const least = isRolling(tx) ? MIN_ROLLING_ENTRANTS : MIN_ENTRANTS;
  if (entrants.length < least) refuse("too_few_entrants", { count: least });
  const groups = isRolling(tx) ? [] : draw(entrants, currentRatings(tx));
  changeEdition(tx, number, (edition) => (isRolling(tx) ? startRolling(edition) : edition.groups.push(...groups)));
  setStatus(tx, number, "playing");
  numberNamesakes(tx, number, entrants);
  noteStarted(tx, number, entrants);
  renewCode(tx);
  for (const group of groups.keys()) tx.outbox.add({ kind: "syncRooms", edition: number, group });
  pairSoon(tx);
  tellChat(tx, number, () => ({ event: "started", entrants: entrantsOf(tx, number) }));
}

/** Finishes an edition that has no game left and will have none, or takes that back if a restore has brought one back. */
export function reviewStatus(tx: TournamentTransaction, number: number): void {
  const edition = editionOf(tx, number);
  const mayPair = isRolling(tx) && !tx.state.editions[number - 1]!.isClosed;
  const isOver = !mayPair && edition.groups.every(({ games }) => games.every(({ result }) => result));
  if (isOver === (statusOf(tx, number) === "finished")) return;
  setStatus(tx, number, isOver ? "finished" : "playing");
  if (!isOver) return;
  if (!isRolling(tx)) voidWinsOfAbsent(edition);
  tx.documents.write(editionAt(number), edition);
  tellChat(tx, number, () => ({
    event: "finished",
    entrants: entrantsOf(tx, number),
    groups: edition.groups.map((group) => ({ standings: standingsIn(edition, group) })),
  }));
  const stayed = edition.entrants.filter((entrant) => !edition.left.includes(entrant));
  tellEntrants(tx, number, stayed, { event: "finished" });
}

/** A rolling edition pairs nobody more. */
export function closePairing(tx: TournamentTransaction): void {
  const head = tx.state.editions.at(-1)!;
  if (!isRolling(tx)) refuse("not_allowed");
  if (head.status === "open" || head.status === "cancelled") refuse("not_started");
  if (head.isClosed) return;
  Object.assign(head, { isClosed: true, endsAt: Math.min(head.endsAt ?? Infinity, Date.now()) });
  Object.assign(tx.state, { pairAt: undefined, code: undefined });
  reindex(tx);
  reviewStatus(tx, latestOf(tx));
}

/** When `catchUp` next has something to do; Infinity if never. */
export function nextChange(state: TournamentState): number {
  const head = state.editions.at(-1)!;
  return isPairing({ state }) ? Math.min(head.endsAt ?? Infinity, state.pairAt ?? Infinity) : closingTime(head);
}

/** Does what time has made due. */
export function catchUp(tx: TournamentTransaction): void {
  if (statusOf(tx) === "open") cancelEdition(tx);
  else if ((tx.state.editions.at(-1)!.endsAt ?? Infinity) <= Date.now()) closePairing(tx);
  tx.state.pairAt = undefined;
  pairSoon(tx);
}

export function changeTerms(tx: TournamentTransaction, { endsAt, ...changes }: TournamentChanges): void {
  const { terms, editions } = tx.state;
  if (terms.public && changes.name && looksLikeLink(changes.name)) refuse("name_is_link");
  if (endsAt !== undefined) {
    if (!isRolling(tx)) refuse("invalid_request", { fault: "onlyRolling" });
    if (statusOf(tx) !== "open" && !isPairing(tx)) refuse("tournament_ended");
    editions.at(-1)!.endsAt = endsAt ? Date.parse(endsAt) : undefined;
  }
  // An edition whose games have all begun goes on showing the clock that they have.
  for (const [index, edition] of editions.entries()) {
    const mayBeginGames = index === editions.length - 1 && (edition.status === "open" || isPairing(tx));
    if (changes.clock && !mayBeginGames) edition.clock ??= terms.clock;
  }
  Object.assign(terms, changes);
  reindex(tx);
}
