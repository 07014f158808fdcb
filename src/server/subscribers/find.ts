// How a request reaches a subscriber, who is a seat or a player, in the object that stores them.

import type { PlayerView, SeatView } from "../../api/index.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import { RETRY } from "../objects/rpc.ts";
import type { SeatAccess } from "../objects/shapes.ts";
import type { SeatWithSecrets } from "../peers.ts";
import { playerAt } from "../player/player.ts";
import { roomAt } from "../room/room.ts";

/** A subscriber, with a secret that opens them. */
export type SubscriberAccess = SubscriberId & SeatAccess;

export interface FoundSubscriber extends SubscriberAccess {
  subscriptions: Subscriptions;
  /** The games that a player's channels do not hear of. */
  silencedGames?: string[];
  /** A seat's player, who may hear of its game too. */
  player?: string;
  /** The ids of the last requests that their object carried out. */
  requests: string[];
}

export const isRepeat = ({ requests }: FoundSubscriber, request: string | undefined): boolean =>
  !!request && requests.includes(request);

export type SubscriberView = SeatView | PlayerView;

export const subscriberOfSeat = ({
  game,
  token,
  subscriptions,
  owner,
  requests,
}: SeatWithSecrets): FoundSubscriber => ({
  kind: "game",
  id: game.id,
  secret: token,
  subscriptions,
  player: owner?.player,
  requests,
});

/** All the subscribers that an object stores, with their secrets. The caller must check a secret of its own. */
export async function findSubscribers(env: Env, { kind, id }: SubscriberId): Promise<FoundSubscriber[]> {
  if (kind === "game") return (await roomAt(env, id, RETRY).seats.withSecrets()).map(subscriberOfSeat);
  const found = await playerAt(env, id, RETRY).notifications.withSecrets();
  return found ? [{ kind, id, ...found }] : [];
}

/** The subscriber whom a request's secret opens. */
export async function authenticateSubscriber(env: Env, access: SubscriberAccess): Promise<FoundSubscriber> {
  const { kind, id, secret } = access;
  if (kind === "game") return subscriberOfSeat(await roomAt(env, id, RETRY).seats.authenticate(access));
  return { kind, id, ...(await playerAt(env, id, RETRY).notifications.authenticate(secret)) };
}

export function readSubscriber(env: Env, { kind, id, secret, color }: SubscriberAccess): Promise<SubscriberView> {
  if (kind === "game") return roomAt(env, id, RETRY).seats.read({ secret, color });
  return playerAt(env, id, RETRY).account.read(secret);
}

/** A request that makes several edits gives its id with the last, since an id lets only one through. */
export function editSubscriber(
  env: Env,
  { kind, id, secret, color }: SubscriberAccess,
  edit: ChannelEdit,
  request?: string,
): Promise<{ view: SubscriberView; subscriptions: Subscriptions }> {
  if (kind === "game") return roomAt(env, id).seats.editChannel({ secret, color }, edit, request);
  return playerAt(env, id).notifications.editChannel(secret, edit, request);
}
