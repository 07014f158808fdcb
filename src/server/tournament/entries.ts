// Who is in a tournament: entering and leaving, and what becomes of an entrant whose player merges or ends.

import { MAX_ROSTER, MAX_TOURNAMENTS } from "../../game/limits.ts";
import { mostGamesEach } from "../../tournament/pairings.ts";
import { looksLikeLink } from "../link-names.ts";
import type { PlayerStatus } from "../objects/shapes.ts";
import { isPerson, type Person } from "../people.ts";
import { refuse, refuseMoreGames } from "../problem.ts";
import { cancelEdition, notifierOf, reindex, startEdition } from "./editions.ts";
import type { Reading, StoredEntrant, TournamentTransaction } from "./state.ts";
import { editionAt, editionOf, latestOf, ROSTER, rosterOf, statusOf } from "./state.ts";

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

/** A person's place in the latest edition. */
export function entryOf(reading: Reading, person: Person): StoredEntrant | undefined {
  const { entrants } = editionOf(reading, latestOf(reading));
  return rosterOf(reading).find(({ id, player }) => isPerson(person, player) && entrants.includes(id));
}

function requireRoomFor(reading: Reading, { name, bot, gamesLeft, mayEnter }: Applicant): void {
  const { maxEntrants, bots } = reading.state.terms;
  if (statusOf(reading) === "cancelled") refuse("tournament_cancelled");
  if (editionOf(reading, latestOf(reading)).entrants.length >= maxEntrants) refuse("tournament_full");
  if (statusOf(reading) !== "open") refuse("tournament_started");
  if (bot && !bots) refuse("no_bots");
  if (reading.state.terms.public && looksLikeLink(name)) refuse("name_is_link");
  if (!mayEnter) refuse("too_many_tournaments", { count: MAX_TOURNAMENTS });
  if (gamesLeft < mostGamesEach(maxEntrants)) refuseMoreGames();
}

/** The last place starts the edition. */
export function enter(tx: TournamentTransaction, applicant: Applicant): StoredEntrant {
  requireRoomFor(tx, applicant);
  const { player, name, bot } = applicant;
  const [number, roster] = [latestOf(tx), rosterOf(tx)];
  const known = roster.find((entrant) => isPerson(applicant, entrant.player));
  if (!known && roster.length >= MAX_ROSTER) refuse("tournament_full");
  const entrant = { id: known?.id ?? applicant.id, name, bot: bot || undefined, player, edition: number };
  tx.documents.write(ROSTER, [...roster.filter((other) => other !== known), entrant]);
  const edition = editionOf(tx, number);
  tx.documents.write(editionAt(number), { ...edition, entrants: [...edition.entrants, entrant.id] });
  tx.outbox.add({ kind: "syncPlayers", players: [...new Set([player, known?.player ?? player])] });
  reindex(tx);
  if (edition.entrants.length + 1 >= tx.state.terms.maxEntrants) startEdition(tx);
  return entrant;
}

/** Before the start, nothing is left of someone who has never played here. */
function withdraw(tx: TournamentTransaction, { id, player }: StoredEntrant): void {
  const number = latestOf(tx);
  const edition = editionOf(tx, number);
  tx.documents.write(editionAt(number), { ...edition, entrants: edition.entrants.filter((other) => other !== id) });
  let last = number - 1;
  while (last > 0 && !editionOf(tx, last).entrants.includes(id)) last--;
  const kept = (entrant: StoredEntrant): StoredEntrant[] => (last > 0 ? [{ ...entrant, edition: last }] : []);
  tx.documents.write(
    ROSTER,
    rosterOf(tx).flatMap((entrant) => (entrant.id === id ? kept(entrant) : entrant)),
  );
  if (player) tx.outbox.add({ kind: "syncPlayers", players: [player] });
  reindex(tx);
}

/** After the start, the entrant's rooms are told that they have lost. */
export function leave(tx: TournamentTransaction, number: number, entrant: StoredEntrant): void {
  const edition = editionOf(tx, number);
  if (!edition.entrants.includes(entrant.id) || edition.left.includes(entrant.id)) return;
  if (statusOf(tx, number) === "open") withdraw(tx, entrant);
  if (statusOf(tx, number) !== "playing") return;
  tx.documents.write(editionAt(number), { ...edition, left: [...edition.left, entrant.id] });
  const group = edition.groups.findIndex(({ entrants }) => entrants.includes(entrant.id));
  tx.outbox.add({ kind: "syncRooms", edition: number, group });
}

export function eraseName(tx: TournamentTransaction, id: string): void {
  if (!rosterOf(tx).some((entrant) => entrant.id === id)) refuse("not_found");
  tx.documents.write(
    ROSTER,
    rosterOf(tx).map((entrant) => (entrant.id === id ? { ...entrant, name: "" } : entrant)),
  );
}

function applyToOrganiser(tx: TournamentTransaction, { player, owner, ended, successor }: PlayerStatus): void {
  const { organiser } = tx.state;
  if (organiser?.player !== player) return;
  const next = ended ? successor : owner;
  if (!ended && next!.revision <= organiser.revision) return;
  // Whoever held a key that was replaced could have set the webhook.
  if (ended ? !successor : next!.seed !== organiser.seed) notifierOf(tx).removeAll();
  tx.state.organiser = next && { player: next.player, revision: next.revision, seed: next.seed };
  if (!next && statusOf(tx) === "open") cancelEdition(tx);
}

/** Brings the tournament into line with a player's status. What has started stays as it is, whoever plays on. */
export function applyStatus(tx: TournamentTransaction, status: PlayerStatus): void {
  const { player, ended, successor } = status;
  const isMember = tx.state.organiser?.player === player || rosterOf(tx).some((entrant) => entrant.player === player);
  applyToOrganiser(tx, status);
  if (!ended || !isMember) return;
  const entry = statusOf(tx) === "open" && entryOf(tx, { player });
  if (entry && (!successor || entryOf(tx, { player: successor.player }))) withdraw(tx, entry);
  const passedOn = rosterOf(tx).map((entrant) =>
    entrant.player === player ? { ...entrant, player: successor?.player } : entrant,
  );
  tx.documents.write(ROSTER, passedOn);
  tx.outbox.add({ kind: "syncPlayers", players: [player, ...(successor ? [successor.player] : [])] });
}
