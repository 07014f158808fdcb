// How a player ends: they are deleted, or merged into a successor who takes over all that was theirs.

import { DAY } from "../../game/limits.ts";
import type { Owner } from "../objects/shapes.ts";
import { isPerson, mergedWith } from "../people.ts";
import { inheritChallenges, renameChallenges, vacationEnd } from "./challenge-state.ts";
import { joinProgress, PROGRESS, progressOf } from "./progress.ts";
import { setVacation } from "./seats.ts";
import type { PlayerState, PlayerTransaction, Transfer } from "./state.ts";
import { notifierOf, queueNow, SEATS, syncRooms } from "./state.ts";

/** A backup that began before the merge may have the successor without the transfer, so a copy is kept a while. */
const TRANSFER_LIFE = DAY;

function transferOf(state: PlayerState): Transfer {
  const { owner, name, challenges, subscriber } = state;
  const { player, formerIds, avoided } = owner;
  const silencedGames = subscriber.silencedGames ?? [];
  return { player, formerIds, avoided, name, vacationUntil: vacationEnd(state), challenges, silencedGames };
}

export function endPlayer(tx: PlayerTransaction, successor: Owner | undefined): void {
  const transfers = successor && {
    list: [{ ...transferOf(tx.state), progress: progressOf(tx) }],
    until: Date.now() + TRANSFER_LIFE,
  };
  notifierOf(tx).removeAll();
  syncRooms(tx, { formerIds: undefined, avoided: undefined });
  const { owner, unsynced, origin } = tx.state;
  const blank = { name: "", subscriber: { subscriptions: {} }, shortPauses: {}, challenges: [] };
  tx.state = { ...blank, key: null, owner, successor, transfers, unsynced, origin };
  tx.documents.remove(SEATS);
  tx.documents.remove(PROGRESS);
  queueNow(tx, "retire");
  queueNow(tx, "syncTournaments");
}

/** Takes what a merged player passes on, once. The successor keeps their own name, and the longer vacation holds. */
export function absorb(tx: PlayerTransaction, transfer: Transfer): void {
  const { state } = tx;
  if (isPerson(state.owner, transfer.player)) return;
  const { formerIds, avoided } = mergedWith(state.owner, transfer);
  syncRooms(tx, { formerIds, avoided });
  queueNow(tx, "index");
  if (transfer.vacationUntil > Math.max(vacationEnd(state), Date.now())) setVacation(tx, transfer.vacationUntil, false);
  state.subscriber.silencedGames = [...new Set([...(state.subscriber.silencedGames ?? []), ...transfer.silencedGames])];
  if (!state.name) {
    state.name = transfer.name;
    renameChallenges(tx);
  }
  inheritChallenges(tx, transfer.challenges);
  if (transfer.progress) joinProgress(tx, transfer.progress);
}
