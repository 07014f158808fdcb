// What every channel is: one way to reach someone, be it a webhook, email or push.

import type { ChannelHealth, Failure, Message, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { Avoidance } from "../../game/avoidance.ts";
import type { Game } from "../../game/view.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import type { SeatId } from "../objects/shapes.ts";
import type { Locale, Notice } from "./notices.ts";
import type { Wishes } from "./wishes.ts";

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
  /** A room of format 2 gives none. */
  avoidance?: Avoidance;
  /** Whether it has the game's page open. */
  watching: boolean;
}

/** Something that a channel sends for reasons of its own, such as a confirmation mail. */
export interface Errand {
  kind: string;
  about?: SeatId;
  /** Only an errand that recurs has the time when it is due. */
  due?: number;
}

export interface Sending {
  env: Env;
  origin: string;
  /** It is the same on every attempt. */
  key: string;
  subscriber: SubscriberId;
  mutedGames: string[];
  /** It is missing if a player sends something that is about no game. */
  seat: SeatContext | undefined;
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
      /** The destination is not to blame. The job steps aside for `wait`, and uses up no attempt. */
      postponed?: boolean;
    };

export const DELIVERED: DeliveryResult = { ok: true };

export type ChannelResult<State> = DeliveryResult & {
  /** What to merge into the subscription as it is by then: another lane may have changed it during the attempt. */
  learnt?(state: State): Partial<State>;
  /** The errands that follow from this one. */
  next?: { errand: Errand; delay: number }[];
  /** There was nothing to send, so it says nothing of the channel's health. */
  unsent?: boolean;
};

/** What a channel may do to its own lane while its settings change. */
export interface LaneEditor<Own> {
  /** It is missing if the channel is a player's. */
  seat: SeatContext | undefined;
  queue(errand: Own, delay?: number): void;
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
  lane: LaneEditor<never>,
): ChannelHealth {
  if (old?.enabled && isSame) return healthOf(old);
  lane.restart();
  return HEALTHY;
}

/** Only `send` awaits. The rest runs inside a transaction. */
export interface Channel<State extends Subscription = Subscription, Change = unknown, Own extends Errand = Errand> {
  /** The subscription after a request from this channel's routes. */
  change(old: State | undefined, change: Change, lane: LaneEditor<Own>): State;
  /** Its fields in the API. They hold no secret that would outlive a leaked link. */
  view(state: State | undefined, env: Env): Partial<SeatView>;
  /** Where it sends, or nothing while that is unconfirmed. */
  destination(state: State): string | undefined;
  /** Which notices it wants. */
  wishes(state: State): Wishes;
  /** Learns that a notice is being queued, and says for how many milliseconds to hold it back. */
  onQueue?(state: State, notice: Notice, watching: boolean): number;
  /** Whether one of its own errands has become pointless. */
  isObsolete?(state: State, errand: Own, seat: SeatContext | undefined): boolean;
  send(state: State, job: Notice | Own, sending: Sending): Promise<ChannelResult<State>>;
  /** What a rematch keeps of it, if not all. */
  inherit?(state: State): State | undefined;
}
