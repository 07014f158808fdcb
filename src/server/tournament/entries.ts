// Entering an edition, resting in it, and leaving it.

import { MAX_ROSTER, MAX_TOURNAMENTS } from "../../game/limits.ts";
import { mostGamesEach } from "../../tournament/pairings.ts";
import { looksLikeLink } from "../link-names.ts";
import { isPerson, type Person } from "../people.ts";
import { refuse, refuseMoreGames } from "../problem.ts";
import { startEdition } from "./editions.ts";
import { gamesOf, voidIfEarly } from "./groups.ts";
import { tellEntrants } from "./news.ts";
import { noteStarted } from "./ratings.ts";
import { addRow } from "./rolling.ts";
import { changeEntrants, giveName, selvesOf } from "./roster.ts";
import type { Reading, StoredEntrant, TournamentTransaction } from "./state.ts";
import {
  changeEdition,
  editionOf,
  gamesAtOnce,
  isPairing,
  isRolling,
  latestOf,
  pairSoon,
  ROSTER,
  reindex,
  rosterOf,
  statusOf,
} from "./state.ts";
import { countEntered } from "./views.ts";

/** Someone who asks to enter. */
export interface Applicant extends Person {
  /** The id that they get if they are new. */
  id: string;
  name: string;
  bot: boolean;
  /** How many more games they may have, and whether they may wait for one more tournament. */
  gamesLeft: number;
  mayEnter: boolean;
}

/** A person's place in the latest edition. Whoever has left a rolling one has none, and may enter again. */
export function entryOf(reading: Reading, person: Person): StoredEntrant | undefined {
  const { entrants, left, removed } = editionOf(reading, latestOf(reading));
  const gone = isRolling(reading) ? left : (removed ?? []);
  return rosterOf(reading).find(
    ({ id, player }) => isPerson(person, player) && entrants.includes(id) && !gone.includes(id),
  );
}

function requireGoodName({ state }: Reading, name: string): void {
  if (state.terms.public && looksLikeLink(name)) refuse("name_is_link");
}

function requireRoomFor(reading: Reading, { name, bot, gamesLeft, mayEnter }: Applicant): void {
  const { maxEntrants, bots } = reading.state.terms;
  const isOpen = statusOf(reading) === "open";
  if (statusOf(reading) === "cancelled") refuse("tournament_cancelled");
  if (isRolling(reading) && !isOpen && !isPairing(reading)) refuse("tournament_ended");
  if (countEntered(editionOf(reading, latestOf(reading))) >= maxEntrants) refuse("tournament_full");
  if (!isRolling(reading) && !isOpen) refuse("tournament_started");
  if (bot && !bots) refuse("no_bots");
  requireGoodName(reading, name);
  if (isOpen && !mayEnter) refuse("too_many_tournaments", { count: MAX_TOURNAMENTS });
  if (gamesLeft < (isRolling(reading) ? gamesAtOnce(reading) : mostGamesEach(maxEntrants))) refuseMoreGames();
}

/** Puts someone of the roster in the latest edition. */
export function addEntry(tx: TournamentTransaction, id: string, name: string): void {
  const number = latestOf(tx);
  changeEdition(tx, number, (edition) => {
    if (!edition.entrants.includes(id)) edition.entrants.push(id);
    edition.left = edition.left.filter((other) => other !== id);
    edition.removed &&= edition.removed.filter((other) => other !== id);
    delete edition.resting?.[id];
    if (edition.totals) addRow(edition, id);
  });
  changeEntrants(tx, [id], (entrant) => (entrant.edition = number));
  giveName(tx, id, number, name);
  if (statusOf(tx) === "playing") noteStarted(tx, number, [id]);
  reindex(tx);
  pairSoon(tx);
}

/** The last place starts an edition of groups. `isBlocked` says that the organiser blocks the applicant. */
export function enter(tx: TournamentTransaction, applicant: Applicant, isBlocked: boolean): void {
  const { player, name, bot } = applicant;
  const [number, roster] = [latestOf(tx), rosterOf(tx)];
  const selves = roster.filter((entrant) => isPerson(applicant, entrant.player));
  if (isBlocked || selves.some(({ isRemoved }) => isRemoved)) refuse("entrant_removed");
  requireRoomFor(tx, applicant);
  const known = selves.find(({ edition }) => edition === number) ?? selves[0];
  if (!known && roster.length >= MAX_ROSTER) refuse("tournament_full");
  const id = known?.id ?? applicant.id;
  if (!known) tx.documents.write(ROSTER, [...roster, { id, name, edition: number }]);
  changeEntrants(tx, [id], (entrant) => Object.assign(entrant, { player, bot: bot || undefined }));
  addEntry(tx, id, name);
  tx.outbox.add({ kind: "syncPlayers", players: [player, known?.player ?? player] });
  if (!isRolling(tx) && editionOf(tx, number).entrants.length >= tx.state.terms.maxEntrants) startEdition(tx);
}

export function rename(tx: TournamentTransaction, { id, player }: StoredEntrant, name: string): void {
  if (entryOf(tx, { player: player! })?.id !== id) refuse("not_found");
  if (statusOf(tx) !== "open" && statusOf(tx) !== "playing") refuse("tournament_ended");
  requireGoodName(tx, name);
  giveName(tx, id, latestOf(tx), name);
}

/** Takes someone out of an edition that never started. Nothing is left of them, unless they have played or must be kept out. */
export function withdraw(tx: TournamentTransaction, number: number, id: string): void {
  changeEdition(tx, number, (edition) => {
    edition.entrants = edition.entrants.filter((other) => other !== id);
    delete edition.resting?.[id];
  });
  const isElsewhere = tx.state.editions.some(
    ({ status }, index) => status === "cancelled" && editionOf(tx, index + 1).entrants.includes(id),
  );
  const roster = rosterOf(tx).flatMap((entrant) => {
    if (entrant.id !== id) return entrant;
    const { player, lastStarted, renames, isRemoved, isNameless } = entrant;
    if (player) tx.outbox.add({ kind: "syncPlayers", players: [player] });
    if (isRemoved && player) return entrant;
    const isKept = lastStarted || isElsewhere || (isNameless && player);
    const earlier = renames?.filter(({ from }) => from !== number);
    return isKept ? { ...entrant, edition: lastStarted ?? entrant.edition, renames: earlier } : [];
  });
  tx.documents.write(ROSTER, roster);
  reindex(tx);
}

/** In groups, the entrant's unfinished games are lost. In a rolling edition they go on, unless the entrant is removed. */
export function leave(tx: TournamentTransaction, number: number, id: string, isRemoval = false): void {
  const { entrants, left, removed } = editionOf(tx, number);
  const status = statusOf(tx, number);
  const isGone = (isRemoval && isRolling(tx) ? removed : left)?.includes(id);
  if (!entrants.includes(id) || isGone || (status !== "open" && status !== "playing")) return;
  if (isRemoval) {
    changeEntrants(tx, [id], (entrant) => (entrant.isRemoved = true));
    tellEntrants(tx, number, [id], { event: "removed" });
  }
  if (status === "open") withdraw(tx, number, id);
  else leaveAfterStart(tx, number, id, isRemoval);
  // They may have entered the next edition already.
  if (isRemoval && number < latestOf(tx) && statusOf(tx) === "open") withdraw(tx, latestOf(tx), id);
}

function leaveAfterStart(tx: TournamentTransaction, number: number, id: string, isRemoval: boolean): void {
  changeEdition(tx, number, (edition) => {
    edition.left = [...new Set([...edition.left, id])];
    if (isRemoval) edition.removed = [...(edition.removed ?? []), id];
    if (!edition.totals) voidIfEarly(edition, id);
    else if (isRemoval) for (const game of gamesOf(edition, id)) if (!game.result) game.void = true;
    const group = edition.groups.findIndex(({ entrants }) => entrants.includes(id));
    tx.outbox.add({ kind: "syncRooms", edition: number, group });
  });
  if (isRolling(tx)) reindex(tx);
  pairSoon(tx);
}

export function allowBack(tx: TournamentTransaction, id: string): void {
  changeEntrants(tx, selvesOf(tx, id), (entrant) => (entrant.isRemoved = undefined));
}

export function setResting(tx: TournamentTransaction, id: string, isResting: boolean): void {
  if (!isRolling(tx)) refuse("not_allowed");
  if (statusOf(tx) !== "open" && statusOf(tx) !== "playing") return;
  changeEdition(tx, latestOf(tx), (edition) => {
    if (!edition.entrants.includes(id)) refuse("not_found");
    if (isResting === !!edition.resting?.[id]) return;
    if (isResting) edition.resting = { ...edition.resting, [id]: "asked" };
    else delete edition.resting![id];
    if (edition.totals) addRow(edition, id);
    // Once everyone else rests, two who have just met may meet again.
    pairSoon(tx);
  });
}
