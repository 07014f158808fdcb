import type { Hono } from "hono";
import type { ChannelHealth, Message, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import type { GameEvent } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import type { Language } from "../../text/phrase.ts";
import type { SubscriberId } from "../db/mail.ts";
import type { Env } from "../env.ts";
import type { AppEnv } from "../http/request.ts";
import type { DeliveryResult } from "../outbox/result.ts";
import type { Closing } from "./closing.ts";

/** How a person reads words and times. */
export interface Locale {
  lang: Language;
  timeZone: string;
}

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
  /** Whether it has the game's page open. */
  watching: boolean;
}

/** For a channel's own routes and incoming mail, which check a secret other than the seat's token. */
export interface SeatWith<Subscriptions> extends Pick<SeatContext, "game" | "color" | "token"> {
  subscriptions: Subscriptions;
  player: string | undefined;
}

/** `allMessages` has those that the seat has muted too, which an earlier mail may have quoted. */
export type WithMessages<Seat> = Seat & SeatContext & { allMessages: Message[] };

/** An event, as one seat hears it. */
export interface Notice {
  kind: "event";
  event: GameEvent;
  color: Color;
}

/** A notice, or a job of the channel's own. One that recurs has the time when it is `due`. */
export type ChannelJob = Notice | Closing | { kind: string; about?: { id: string; color: Color }; due?: number };

export const isNotice = (job: ChannelJob): job is Notice => job.kind === "event";

/** The seat that a job is about. Where a player sends it, that seat is looked up first. A test is about none. */
export function seatOfJob(job: ChannelJob): { id: string; color: Color } | undefined {
  if (!isNotice(job)) return "about" in job ? job.about : undefined;
  return job.event.type === "game.test" ? undefined : { id: job.event.game.id, color: job.color };
}

export interface Sending {
  env: Env;
  origin: string;
  /** The same on every attempt. */
  key: string;
  /** Missing only for a player's job that is about no seat. */
  seat: SeatContext | undefined;
  holder: SubscriberId;
}

export type ChannelResult<State> = DeliveryResult & {
  /** What to merge into the subscription as it is by then: another lane may have changed it during the attempt. */
  learnt?(state: State): Partial<State>;
  /** The jobs that follow from this one. */
  next?: { job: ChannelJob; hold: number }[];
  /** There was nothing to send, so it says nothing of the channel's health. */
  unsent?: boolean;
};

/** What a channel may do to its own lane while its settings change. */
export interface LaneEditor<Job> {
  /** Missing if the channel is a player's. */
  seat: SeatContext | undefined;
  queue(job: Job, hold?: number): void;
  hurry(): void;
  clear(): void;
  /** Counts something sent on request, not by the game, and says whether the day's limit allows it. */
  spendQuota(): boolean;
}

/** One way to reach someone. Only `send` awaits: the rest runs inside a transaction. */
export interface Channel<
  State extends Subscription = Subscription,
  Change = unknown,
  Job extends ChannelJob = ChannelJob,
> {
  routes: Hono<AppEnv>;
  /** The subscription after a request from this channel's routes. */
  change(old: State | undefined, change: Change, lane: LaneEditor<Job>): State;
  /** Its fields in the API. They hold no secret that would outlive a leaked link. */
  view(state: State | undefined, env: Env): Partial<SeatView>;
  /** Where it sends, or nothing while that is unconfirmed. */
  destination(state: State): string | undefined;
  /** Whether it wants a notice, and for how many milliseconds to keep that back. It may note this in `state`. */
  accept(state: State, notice: Notice, watching: boolean): { hold: number } | undefined;
  /** Whether it also wants the events that are no news to a person. */
  hearsEverything?(state: State): boolean;
  /** Whether the game has made a job pointless. */
  isObsolete(state: State, job: Job, seat: SeatContext | undefined): boolean;
  send(state: State, job: Job, sending: Sending): Promise<ChannelResult<State>>;
  /** What a rematch keeps, if not all of it. */
  inherit?(state: State): State | undefined;
}
