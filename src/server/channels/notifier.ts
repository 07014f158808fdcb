import { DAY } from "../../game/limits.ts";
import type { JobOptions, Outbox, OutboxRow } from "../outbox/outbox.ts";
import { MAX_ATTEMPTS } from "../outbox/retries.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import {
  type ChannelJob,
  type ChannelResult,
  HEALTHY,
  type LaneEditor,
  type Notice,
  type SeatContext,
  type Subscription,
} from "./channel.ts";
import { CHANNEL_NAMES, type ChannelEdit, type ChannelName, channelNamed, type Subscriptions } from "./list.ts";

const REQUESTS_A_DAY = 20;

/** Someone who is told of games, as stored. */
export interface Subscriber {
  subscriptions: Subscriptions;
  /** Tests, confirmations and answers sent on `day`, counted from the epoch. */
  dailyQuota?: { day: number; count: number };
}

/** For a channel's own routes and incoming mail, which check a secret other than the seat's token. */
export type SubscribedSeat = SeatContext & Pick<Subscriber, "subscriptions">;

type ChannelOutbox = Pick<Outbox<ChannelJob>, "add" | "advance" | "retry" | "hurry" | "clear">;

/** Edits one subscriber and their lanes, inside a transaction of whoever stores them. */
export class Notifier {
  readonly #subscriber: Subscriber;
  readonly #outbox: ChannelOutbox;
  readonly #prefix: string;

  /** A channel's lane is its name after `prefix`. */
  constructor(subscriber: Subscriber, outbox: ChannelOutbox, prefix: string) {
    this.#subscriber = subscriber;
    this.#outbox = outbox;
    this.#prefix = prefix;
  }

  get #states(): Partial<Record<ChannelName, Subscription>> {
    return this.#subscriber.subscriptions;
  }

  #queue(name: ChannelName, job: ChannelJob, options?: JobOptions): void {
    if (this.#outbox.add(this.#prefix + name, job, options)) this.#states[name]!.dropped++;
  }

  #spendQuota(): boolean {
    const day = Math.floor(Date.now() / DAY);
    const old = this.#subscriber.dailyQuota;
    const count = (old?.day === day ? old.count : 0) + 1;
    this.#subscriber.dailyQuota = { day, count };
    return count <= REQUESTS_A_DAY;
  }

  /** Queues a notice for each channel that wants it. */
  announce(notice: Notice, watching: boolean): void {
    for (const name of CHANNEL_NAMES) {
      const state = this.#states[name];
      const wanted = state?.enabled && channelNamed(name).accept(state, notice, watching);
      if (wanted) this.#queue(name, notice, wanted);
    }
  }

  edit(edit: ChannelEdit, seat: SeatContext): void {
    const { name } = edit;
    if (edit.action === "change") this.#change(name, edit.change, seat);
    else if (edit.action === "remove") this.#remove(name);
    else this.#revive(name);
    if (edit.action !== "test") return;
    const event = { type: "game.test", at: Date.now(), game: seat.game } as const;
    const notice: Notice = { kind: "event", event, color: seat.color };
    this.#queue(name, notice);
  }

  #change(name: ChannelName, change: unknown, seat: SeatContext): void {
    const jobs: [ChannelJob, JobOptions][] = [];
    const lane: LaneEditor<ChannelJob> = {
      seat,
      queue: (job, hold) => jobs.push([job, { hold }]),
      hurry: () => this.#outbox.hurry(this.#prefix + name),
      clear: () => this.#outbox.clear(this.#prefix + name),
      spendQuota: () => this.#spendQuota(),
    };
    this.#states[name] = channelNamed(name).change(this.#states[name], change, lane);
    for (const [job, options] of jobs) this.#queue(name, job, options);
  }

  #revive(name: ChannelName): void {
    const state = this.#states[name];
    if (!state || !channelNamed(name).destination(state)) refuse("no_channel");
    if (!this.#spendQuota()) refuseUntilTomorrow();
    Object.assign(state, HEALTHY);
    this.#outbox.hurry(this.#prefix + name);
  }

  #remove(name: ChannelName): void {
    delete this.#states[name];
    this.#outbox.clear(this.#prefix + name);
  }

  removeAll(): void {
    for (const name of CHANNEL_NAMES) this.#remove(name);
  }

  /** The head of a lane need not be sent after all. */
  discard(name: ChannelName): void {
    this.#outbox.advance(this.#prefix + name);
  }

  /** Moves a lane on after an attempt, and keeps the channel's health. */
  record(name: ChannelName, { attempts }: OutboxRow<unknown>, result: ChannelResult<Subscription>): void {
    const lane = this.#prefix + name;
    const state = Object.assign(this.#states[name]!, result.learnt);
    const failure = result.ok ? undefined : result.failure;
    if (result.ok) this.#outbox.advance(lane);
    else if (result.final || attempts + 1 >= MAX_ATTEMPTS) {
      this.#outbox.clear(lane);
      state.enabled = false;
    } else this.#outbox.retry(lane, result);
    const isNews = !state.last || JSON.stringify(state.last.failure) !== JSON.stringify(failure);
    if (isNews) state.last = { ok: result.ok, since: new Date().toISOString(), failure };
  }
}
