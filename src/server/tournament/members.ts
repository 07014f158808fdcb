// What becomes of an organiser or an entrant whose player changes, merges or ends.

import type { Owner, PlayerStatus } from "../objects/shapes.ts";
import { cancelEdition, closePairing } from "./editions.ts";
import { addEntry, leave, withdraw } from "./entries.ts";
import { notifierOf, tellEntrants } from "./news.ts";
import { countEarlierEditions, outdateRatings } from "./ratings.ts";
import { changeEntrants, eraseName, nameIn } from "./roster.ts";
import type { TournamentTransaction } from "./state.ts";
import { editionOf, isPairing, latestOf, pairSoon, ROSTER, rosterOf, statusOf } from "./state.ts";

export const organiserFrom = ({ player, revision, seed }: Owner): Pick<Owner, "player" | "revision" | "seed"> => ({
  player,
  revision,
  seed,
});

/** A tournament with nobody to run it begins nothing more. */
function windUp(tx: TournamentTransaction): void {
  if (statusOf(tx) === "open") cancelEdition(tx);
  else if (isPairing(tx)) closePairing(tx);
}

function applyToOrganiser(tx: TournamentTransaction, { player, owner, ended, successor, barred }: PlayerStatus): void {
  const { state } = tx;
  const { organiser } = state;
  if (organiser?.player !== player) return;
  if (barred) windUp(tx);
  const next = ended ? successor : owner;
  if (!ended && next!.revision <= organiser.revision) return;
  // Whoever held a key that was replaced could have set the webhook.
  if (ended ? !successor : next!.seed !== organiser.seed) {
    if (notifierOf(tx).removeAll().length > 0) state.webhookEndedBy = next?.seed;
  }
  state.organiser = next && organiserFrom(next);
  if (!next) windUp(tx);
}

export function handOver(tx: TournamentTransaction, entrant: string, owner: Owner): void {
  const players = [tx.state.organiser!.player, owner.player];
  tx.state.organiser = organiserFrom(owner);
  tx.outbox.add({ kind: "syncPlayers", players });
  if (players[0] !== owner.player) tellEntrants(tx, latestOf(tx), [entrant], { event: "handed" });
}

/** Two entrants have turned out to be one person. The first of them stands for both, wherever nothing has started. */
function joinSelves(tx: TournamentTransaction, player: string): void {
  const selves = rosterOf(tx).filter((entrant) => entrant.player === player);
  if (selves.length < 2) return;
  outdateRatings(tx);
  if (selves.some(({ isNameless }) => isNameless)) eraseName(tx, selves[0]!.id);
  const number = latestOf(tx);
  const { entrants, left } = editionOf(tx, number);
  const entries = selves.filter(({ id }) => entrants.includes(id) && !left.includes(id));
  const isRemoved = selves.some((entrant) => entrant.isRemoved);
  if (isPairing(tx)) for (const { id } of entries.slice(isRemoved ? 0 : 1)) leave(tx, number, id);
  if (statusOf(tx) !== "open" || entries.length === 0) return;
  const kept = selves.find(({ lastStarted }) => lastStarted) ?? entries[0]!;
  for (const { id } of entries) if (isRemoved || id !== kept.id) withdraw(tx, number, id);
  if (!isRemoved && !entries.includes(kept)) addEntry(tx, kept.id, nameIn(entries[0]!, number));
}

/** A deleted player stays only in the tables of editions that started. */
function forget(tx: TournamentTransaction, ids: string[]): void {
  changeEntrants(tx, ids, (entrant) => (entrant.player = undefined));
  for (const id of ids) {
    const unstarted = tx.state.editions.flatMap(({ status }, index) =>
      (status === "open" || status === "cancelled") && editionOf(tx, index + 1).entrants.includes(id) ? index + 1 : [],
    );
    for (const number of unstarted) withdraw(tx, number, id);
    if (isPairing(tx)) leave(tx, latestOf(tx), id);
  }
  const roster = rosterOf(tx).filter(({ id, lastStarted }) => lastStarted || !ids.includes(id));
  const [first, ...others] = roster.filter(({ id }) => ids.includes(id));
  for (const other of others) other.sameAs = first!.id;
  tx.documents.write(ROSTER, roster);
  outdateRatings(tx);
}

/** Brings the tournament into line with a player's status. What has started stays as it is, whoever plays on. */
export function applyStatus(tx: TournamentTransaction, status: PlayerStatus): void {
  countEarlierEditions(tx);
  const { player, ended, successor } = status;
  const ids = rosterOf(tx).flatMap((entrant) => (entrant.player === player ? entrant.id : []));
  const isMember = tx.state.organiser?.player === player || ids.length > 0;
  applyToOrganiser(tx, status);
  if (!ended || !isMember) return;
  if (successor) {
    changeEntrants(tx, ids, (entrant) => (entrant.player = successor.player));
    joinSelves(tx, successor.player);
  } else forget(tx, ids);
  tx.outbox.add({ kind: "syncPlayers", players: [player, ...(successor ? [successor.player] : [])] });
  pairSoon(tx);
}
