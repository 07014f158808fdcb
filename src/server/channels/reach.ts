// How a request reaches a subscriber in the object that stores them.

import type { Message, PlayerView, SeatView } from "../../api/index.ts";
import { sameSecret } from "../../game/seats.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import { ask, RETRY } from "../objects/call.ts";
import { refuse } from "../problem.ts";
import type { SeatContext } from "./channel.ts";
import type { ChannelEdit, Subscriptions } from "./list.ts";

/** A subscriber, with the secret that opens them: a seat's token or a player's key. */
export interface SubscriberKey extends SubscriberId {
  secret: string;
}

export interface FoundSubscriber extends SubscriberKey {
  subscriptions: Subscriptions;
  /** The games that a player's channels do not hear of. */
  mutedGames?: string[];
  /** A seat's player, who may hear of its game too. */
  player?: string;
  /** The ids of the last requests that their object carried out. An object of format 2 gives none. */
  requests?: string[];
}

export const isRepeat = ({ requests }: FoundSubscriber, request: string | undefined): boolean =>
  !!request && !!requests?.includes(request);

export type SubscriberView = SeatView | PlayerView;

interface Edited {
  view: SubscriberView;
  subscriptions: Subscriptions;
}

interface Store {
  find(env: Env, id: string, options: typeof RETRY): Promise<FoundSubscriber[]>;
  read(env: Env, key: SubscriberKey): Promise<SubscriberView>;
  edit(env: Env, key: SubscriberKey, edit: ChannelEdit, request: string | undefined): Promise<Edited>;
}

export const subscriberOfSeat = ({
  game,
  token,
  subscriptions,
  player,
  requests,
}: SeatWithSecrets): FoundSubscriber => ({
  kind: "game",
  id: game.id,
  secret: token,
  subscriptions,
  player,
  requests,
});

/** A seat, for a caller that checks some secret other than its token. */
export interface SeatWithSecrets extends Pick<SeatContext, "game" | "color" | "token"> {
  subscriptions: Subscriptions;
  player: string | undefined;
  formerIds?: string[];
  requests?: string[];
}

/** `allMessages` also has those that the seat has muted, which an earlier mail may have quoted. */
export type SeatWithMessages = SeatWithSecrets & SeatContext & { allMessages: Message[] };

const STORES: Record<SubscriberId["kind"], Store> = {
  game: {
    find: async (env, id, options) => (await ask(env.ROOMS, id, (room) => room.seats(), options)).map(subscriberOfSeat),
    read: (env, { id, secret }) => ask(env.ROOMS, id, (room) => room.seat(secret), RETRY),
    async edit(env, { id, secret }, edit, request) {
      const { seat, subscriptions } = await ask(env.ROOMS, id, (room) => room.editChannel(secret, edit, request));
      return { view: seat, subscriptions };
    },
  },
  player: {
    async find(env, id, options) {
      const found = await ask(env.PLAYERS, id, (player) => player.withSecrets(), options);
      if (!found) return [];
      const { key: secret, ...stored } = found;
      return [{ kind: "player", id, secret, ...stored }];
    },
    read: (env, { id, secret }) => ask(env.PLAYERS, id, (player) => player.read(secret), RETRY),
    async edit(env, { id, secret }, edit, request) {
      const { player, subscriptions } = await ask(env.PLAYERS, id, (stub) => stub.editChannel(secret, edit, request));
      return { view: player, subscriptions };
    },
  },
};

/** All the subscribers that an object stores, with their secrets. The caller must check a secret of its own. */
export const findSubscribers = (env: Env, { kind, id }: SubscriberId, options = RETRY): Promise<FoundSubscriber[]> =>
  STORES[kind].find(env, id, options);

export const readSubscriber = (env: Env, key: SubscriberKey): Promise<SubscriberView> =>
  STORES[key.kind].read(env, key);

/** A request that makes several edits gives its id with the last, since an id lets only one through. */
export const editSubscriber = (env: Env, key: SubscriberKey, edit: ChannelEdit, request?: string): Promise<Edited> =>
  STORES[key.kind].edit(env, key, edit, request);

/** The subscriber whom a key opens. */
export async function openSubscriber(env: Env, key: SubscriberKey): Promise<FoundSubscriber> {
  const found = (await findSubscribers(env, key)).find(({ secret }) => sameSecret(secret, key.secret));
  if (found) return found;
  // The object knows why not: the secret may be wrong, or the game unknown or removed.
  await readSubscriber(env, key);
  return refuse("unauthorized");
}
