// What every channel is: one way to reach someone, be it a webhook, email or push.

import type { ChannelHealth, Failure, Message, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Avoidance } from "../../game/avoidance.ts";
import type { Game } from "../../game/view.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import type { SeatId } from "../objects/shapes.ts";
import type { Locale, Notification } from "./notifications.ts";
import type { Preferences } from "./preferences.ts";

/** What is stored for one destination. Each channel adds its own fields. */
export type Subscription = ChannelHealth & Locale;

export const HEALTHY: ChannelHealth = { enabled: true, last: null, dropped: 0 };

export const healthOf = ({ enabled, last, dropped }: ChannelHealth): ChannelHealth => ({ enabled, last, dropped });

/** A seat as it stands now, secrets included. */
export interface SeatContext {
  game: Game;
  color: Color;
  token: string;
  messages: Message[];
  avoidance: Avoidance;
  /** Whether it has the game's page open. */
  watching: boolean;
}

/** Something that a channel sends for reasons of its own, such as a confirmation mail. */
export interface SystemMessage {
  kind: string;
  about?: SeatId;
  /** Only a system message that recurs has the time when it is due. */
  due?: number;
}

export interface Sending {
  env: Env;
  origin: string;
  /** It is the same on every attempt. */
  id: string;
  subscriber: SubscriberId;
  silencedGames: string[];
  /** It is missing if a player sends something that is about no game. */
  seat: SeatContext | undefined;
  /** Only a player has this. It finds the most pressing of their games that wait for them, among those wanted. */
  findWaiting?(isWanted: (game: string) => boolean, limit: number): Promise<WaitingSeats>;
  /** Only a player has this. It counts the games but this one that wait for them. */
  countOthersWaiting?(game: string): Promise<number>;
}

export interface WaitingSeats {
  /** `subscriptions` are the seat's own. */
  seats: (SeatContext & { subscriptions: { email?: Subscription } })[];
  /** Whether more wait than these. */
  more: boolean;
}

/** How one attempt went. */
export type DeliveryResult =
  | { ok: true }
  | {
      ok: false;
      failure: Failure;
      /** No retry can help. */
      final?: boolean;
      /** The least time to wait before a retry, in milliseconds. */
      wait?: number;
      /** The destination is not to blame. The task steps aside for `wait`, and uses up no attempt. */
      postponed?: boolean;
    };

export const DELIVERED: DeliveryResult = { ok: true };

export type ChannelResult<State> = DeliveryResult & {
  /** What to merge into the subscription as it is by then: another queue may have changed it during the attempt. */
  learnt?(state: State): Partial<State>;
  /** The system messages that follow from this one. */
  next?: { message: SystemMessage; delay: number }[];
  /** There was nothing to send, so it says nothing of the channel's health. */
  unsent?: boolean;
};

/** What a channel may do to its own queue while its settings change. */
export interface QueueEditor<Own> {
  /** It is missing if the channel is a player's. */
  seat: SeatContext | undefined;
  add(message: Own, delay?: number): void;
  /** Tries what has failed again at once. */
  restart(): void;
  clear(): void;
  /** Counts something that is sent on request, and says whether the day's limit allows it. */
  spendQuota(): boolean;
}

/** A new destination gets at once what the last one missed. The same one keeps its wait, which it may have asked for. */
export function healthAfterChange(
  old: ChannelHealth | undefined,
  isSame: boolean,
  queue: QueueEditor<never>,
): ChannelHealth {
  if (old?.enabled && isSame) return healthOf(old);
  queue.restart();
  return HEALTHY;
}

/** Only `send` awaits. The rest runs inside a transaction. */
export interface Channel<
  State extends Subscription = Subscription,
  Change = unknown,
  Own extends SystemMessage = SystemMessage,
> {
  /** The subscription after a request from this channel's routes. */
  change(old: State | undefined, change: Change, queue: QueueEditor<Own>): State;
  /** Its fields in the API. They hold no secret that would outlive a leaked link. */
  view(state: State | undefined, env: Env): Partial<SeatView>;
  /** Where it sends, or nothing while that is unconfirmed. */
  destination(state: State): string | undefined;
  /** Which notifications it wants. */
  preferences(state: State): Preferences;
  /** Learns that a notification is being queued, and says for how many milliseconds to hold it back. */
  onQueue?(state: State, notification: Notification, watching: boolean): number;
  /** Whether one of its system messages has become pointless. */
  isObsolete?(state: State, message: Own, seat: SeatContext | undefined): boolean;
  send(state: State, content: Notification | Own, sending: Sending): Promise<ChannelResult<State>>;
  /** What a rematch keeps of it, if not all. */
  inherit?(state: State): State | undefined;
}
