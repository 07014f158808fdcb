// The part of a player that holds their channels, and passes them what rooms and tournaments have to tell.

import type { PlayerView } from "../../api/index.ts";
import type { SeatContext } from "../channels/channel.ts";
import { type ChannelEdit, hearingOf, type Subscriptions } from "../channels/list.ts";
import type { Notification } from "../channels/notifications.ts";
import type { Subscriber } from "../channels/subscriber.ts";
import type { TournamentNotification } from "../channels/tournament-notifications.ts";
import { headsOf } from "../objects/outbox.ts";
import type { Owner } from "../objects/shapes.ts";
import { peerPlayer, peerRoom } from "../peers.ts";
import { refuse } from "../problem.ts";
import type { PlayerContext } from "./context.ts";
import type { SeatCache } from "./seats.ts";
import { notifierOf, type PlayerTransaction, syncRooms } from "./state.ts";

/** Of the games that are over, only the last few that were silenced stay so. */
const SILENCED_KEPT = 50;

const HEARINGS: Owner["hears"][] = ["nothing", "news", "everything"];

/** After each change, the rooms are told if the player's channels want more of them. */
export function followChannels(tx: PlayerTransaction): void {
  const { state, outbox } = tx;
  const hears = hearingOf(state.subscriber.subscriptions);
  const wantsMore = HEARINGS.indexOf(hears) > HEARINGS.indexOf(state.owner.hears);
  if (wantsMore) syncRooms(tx, { hears });
  // A room that forwards too much does no harm, so it learns of less when it next asks.
  else if (hears !== state.owner.hears) state.owner = { ...state.owner, hears, revision: state.owner.revision + 1 };
  // Without a backlog the state is as it was, so a notification that goes at once costs no row.
  if (!headsOf(outbox.queues).some(({ task }) => task.kind === "send" && !task.wait)) delete state.lastReceived;
}

type PlayerWithSecrets = Pick<Subscriber, "subscriptions" | "silencedGames"> & { secret: string; requests: string[] };

export class Notifications {
  readonly #player: PlayerContext;
  readonly #seats: SeatCache;

  constructor(player: PlayerContext, seats: SeatCache) {
    this.#player = player;
    this.#seats = seats;
  }

  /** The channels with their secrets, for a caller that checks another secret itself. An ended player has none. */
  withSecrets(): PlayerWithSecrets | undefined {
    const { state, requests } = this.#player.store;
    if (!state?.key) return undefined;
    const { subscriptions, silencedGames } = state.subscriber;
    return { secret: state.key, subscriptions, silencedGames, requests };
  }

  authenticate(key: string): PlayerWithSecrets {
    this.#player.authenticate(key);
    return this.withSecrets()!;
  }

  async editChannel(
    key: string,
    edit: ChannelEdit,
    request?: string,
  ): Promise<{ view: PlayerView; subscriptions: Subscriptions }> {
    const view = await this.#player.change(key, (tx) => notifierOf(tx).edit(edit), request);
    return { view, subscriptions: this.authenticate(key).subscriptions };
  }

  /** Keeps a game from the player's channels, or lets them hear of it again. */
  async silence(key: string, id: string, isSilenced: boolean, request?: string): Promise<PlayerView> {
    const isPlayed = (game: string): boolean => this.#player.playing.some((seat) => seat.id === game);
    const { player } = this.#player.authenticate(key).owner;
    if (isSilenced && !isPlayed(id)) {
      const seats = await peerRoom(this.#player.env, id).seats.withSecrets();
      if (!seats.some(({ owner }) => owner?.player === player)) refuse("not_found");
    }
    function edit({ state: { subscriber } }: PlayerTransaction): void {
      const { silencedGames: old = [] } = subscriber;
      if (isSilenced === old.includes(id)) return;
      const dropped = [id, ...old.filter((game) => !isPlayed(game)).slice(0, -SILENCED_KEPT)];
      subscriber.silencedGames = [...old.filter((game) => !dropped.includes(game)), ...(isSilenced ? [id] : [])];
    }
    return this.#player.change(key, edit, request);
  }

  /** The room keeps its own task until this returns, so what goes out at once is never written here. */
  async fromRoom(
    notification: Notification,
    seat: SeatContext,
    options: { id: string; covered: string[] },
  ): Promise<void> {
    const { store } = this.#player;
    if (!store.state?.key) return;
    this.#seats.remember(seat);
    const from = `${seat.game.id} ${seat.color}`;
    store.stage((tx) => {
      if (tx.state.lastReceived?.[from] === options.id) return;
      const queued = notifierOf(tx).notify(notification, { ...options, watching: seat.watching });
      if (queued.length > 0) tx.state.lastReceived = { ...tx.state.lastReceived, [from]: options.id };
    });
    await store.runner.flush();
  }

  /** An offer to enter is not heard from an organiser whom the player avoids. */
  async fromTournament(notification: TournamentNotification, id: string, organiser: string | undefined): Promise<void> {
    const { env, store } = this.#player;
    const successor = await this.#player.successor();
    if (successor) return peerPlayer(env, successor).notifications.fromTournament(notification, id, organiser);
    const isAvoided = store.state?.owner.avoided?.some(({ player }) => player === organiser);
    if (!store.state?.key || (notification.event === "opened" && isAvoided)) return;
    store.update((tx) => notifierOf(tx).notify(notification, { id }), id);
  }
}
