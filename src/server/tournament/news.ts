// What a tournament tells its chat and its entrants.

import { Notifier } from "../channels/subscriber.ts";
import type { TournamentNews, TournamentNotification } from "../channels/tournament-notifications.ts";
import { rosterOf, type TournamentTransaction } from "./state.ts";
import { headOf } from "./views.ts";

export const notifierOf = ({ state, outbox }: TournamentTransaction): Notifier =>
  new Notifier(state.subscriber, outbox, "club");

const noticeOf = (tx: TournamentTransaction, edition: number, news: TournamentNews): TournamentNotification => ({
  kind: "tournament",
  at: Date.now(),
  tournament: headOf(tx, edition),
  ...news,
});

/** `news` is worked out only if there is a chat to hear it. */
export function tellChat(tx: TournamentTransaction, edition: number, news: () => TournamentNews): void {
  if (tx.state.subscriber.subscriptions.webhook) notifierOf(tx).notify(noticeOf(tx, edition, news()));
}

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
