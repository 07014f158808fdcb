import { DAY, HOUR, SECOND } from "../../game/limits.ts";
import { sampleGame } from "../../game/seats.ts";
import type { JobOptions, Outbox, OutboxRow } from "../outbox/outbox.ts";
import { MAX_ATTEMPTS } from "../outbox/retries.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import {
  type ChannelJob,
  type ChannelResult,
  isNotice,
  type LaneEditor,
  type Notice,
  type SeatContext,
  type SeatWith,
  type Subscription,
} from "./channel.ts";
import type { Closing } from "./closing.ts";
import {
  type ChannelEdit,
  type ChannelName,
  channelIn,
  nameOfSlot,
  type Slot,
  type Subscriptions,
  slotsIn,
} from "./list.ts";
import { devicesNamed, placeDevice } from "./push/devices.ts";

const REQUESTS_A_DAY = 20;

/** A job that waits on purpose does so in a lane beside its channel's, where it holds up nothing. */
const HELD = ":held";
/** Two for postponed jobs, so that a short wait never stands behind one that lasts until tomorrow. */
const SOON = ":soon";
const LATER = ":later";
/** A job that recurs waits longer than any other. */
const RECURRING = ":recurring";

const sideOf = (job: ChannelJob, { hold }: JobOptions): string => ("due" in job ? RECURRING : hold ? HELD : "");

/** A test is no news, so nobody misses it. */
const isNews = (job: ChannelJob): job is Notice => isNotice(job) && job.event.type !== "game.test";

/** Case tells two URLs apart, but not two mail addresses. */
const comparable = (destination: string): string =>
  URL.canParse(destination) ? destination : destination.toLowerCase();

/** Someone who is told of games, as stored. */
export interface Subscriber {
  subscriptions: Subscriptions;
  /** Tests, confirmations and answers sent on `day`, counted from the epoch. */
  dailyQuota?: { day: number; count: number };
}

export type SubscribedSeat = SeatWith<Subscriptions>;

interface Announcing {
  watching: boolean;
  /** For a notice that is passed on, whose key it keeps. */
  key?: string;
  /** Destinations that have it already, from the seat's own channels. */
  covered?: string[];
}

type ChannelOutbox = Pick<Outbox<ChannelJob>, "add" | "advance" | "retry" | "hurry" | "clear">;

/** Edits one subscriber and their lanes, inside a transaction of whoever stores them. */
export class Notifier {
  readonly #subscriber: Subscriber;
  readonly #outbox: ChannelOutbox;
  readonly #prefix: string;
  readonly #backlog: number | undefined;

  /** A channel's lane is its name after `prefix`. */
  constructor(subscriber: Subscriber, outbox: ChannelOutbox, prefix: string, backlog?: number) {
    this.#backlog = backlog;
    this.#subscriber = subscriber;
    this.#outbox = outbox;
    this.#prefix = prefix;
  }

  get #states(): Partial<Record<Slot, Subscription>> {
    return this.#subscriber.subscriptions;
  }

  #countDropped(name: Slot, jobs: ChannelJob[]): void {
    const state = this.#states[name];
    if (state) state.dropped += jobs.filter((job) => isNews(job) || job.kind === "closing").length;
  }

  #queue(name: Slot, job: ChannelJob, options: JobOptions = {}, side = sideOf(job, options)): void {
    const dropped = this.#outbox.add(this.#prefix + name + side, job, { ...options, limit: this.#backlog });
    if (dropped) this.#countDropped(name, [dropped]);
  }

  #clear(name: Slot): ChannelJob[] {
    return ["", HELD, SOON, LATER, RECURRING].flatMap((side) => this.#outbox.clear(this.#prefix + name + side));
  }

  #spendQuota(): boolean {
    const day = Math.floor(Date.now() / DAY);
    const old = this.#subscriber.dailyQuota;
    const count = (old?.day === day ? old.count : 0) + 1;
    this.#subscriber.dailyQuota = { day, count };
    return count <= REQUESTS_A_DAY;
  }

  /** Queues a notice for each channel that wants it, and says where it will go. One that is off counts it instead. */
  announce(notice: Notice, { watching, key, covered = [] }: Announcing): string[] {
    return slotsIn(this.#subscriber.subscriptions).flatMap((name) => {
      const state = this.#states[name]!;
      const channel = channelIn(name);
      const destination = comparable(channel.destination(state) ?? "");
      if (covered.includes(destination)) return [];
      const wanted = channel.accept(state.enabled ? state : { ...state }, notice, watching);
      if (!wanted) return [];
      if (state.enabled) this.#queue(name, notice, { ...wanted, key });
      else this.#countDropped(name, [notice]);
      return state.enabled ? destination : [];
    });
  }

  /** Queues the news for each channel that works, whatever it wants to hear of games. */
  announceClosing(closing: Closing, audience: "all" | "programs"): void {
    for (const name of slotsIn(this.#subscriber.subscriptions)) {
      const state = this.#states[name]!;
      const isMeant = audience === "all" || channelIn(name).hearsEverything?.(state);
      if (!isMeant || !this.#isUsable(name)) continue;
      if (state.enabled) this.#queue(name, closing);
      else state.dropped++;
    }
  }

  /** With no `seat` the subscriber is a player, whose push has a slot for each device. */
  edit(edit: ChannelEdit, seat: SeatContext | undefined): void {
    const { subscriptions } = this.#subscriber;
    if (edit.action === "change") {
      const place = edit.name === "push" && !seat ? placeDevice(subscriptions, edit.change) : undefined;
      if (place?.evicted) this.#remove(place.evicted);
      this.#change(place?.slot ?? edit.name, edit.change, seat);
      return;
    }
    const slots: Slot[] = edit.name === "push" && !seat ? devicesNamed(subscriptions, edit.device) : [edit.name];
    if (edit.action === "remove") for (const slot of slots) this.#remove(slot);
    else if (slots.length === 0 || !slots.every((slot) => this.#isUsable(slot))) refuse("no_channel");
    else if (edit.action === "enable") for (const slot of slots) this.#enable(slot);
    else if (this.#spendQuota()) for (const slot of slots) this.#test(slot, seat);
    else refuseUntilTomorrow();
  }

  #change(name: Slot, change: unknown, seat: SeatContext | undefined): void {
    const jobs: [ChannelJob, JobOptions][] = [];
    const cleared: ChannelJob[] = [];
    const lane: LaneEditor<ChannelJob> = {
      seat,
      queue: (job, hold) => jobs.push([job, { hold }]),
      hurry: () => this.#outbox.hurry(this.#prefix + name),
      clear: () => cleared.push(...this.#clear(name)),
      spendQuota: () => this.#spendQuota(),
    };
    const old = this.#states[name];
    // The count lasts until the channel is removed.
    this.#states[name] = { ...channelIn(name).change(old, change, lane), dropped: old?.dropped ?? 0 };
    this.#countDropped(name, cleared);
    for (const [job, options] of jobs) this.#queue(name, job, options);
  }

  #isUsable(name: Slot): boolean {
    const state = this.#states[name];
    return !!state && !!channelIn(name).destination(state);
  }

  /** Turning a channel back on sends nothing, so only hurrying a retry counts against the day's limit. */
  #enable(name: Slot): void {
    const state = this.#states[name]!;
    if (!state.enabled) Object.assign(state, { enabled: true, last: null });
    else if (state.last?.ok === false && this.#spendQuota()) this.#outbox.hurry(this.#prefix + name);
  }

  #test(name: Slot, seat: SeatContext | undefined): void {
    const { game = sampleGame(Date.now()), color = "white" } = seat ?? {};
    Object.assign(this.#states[name]!, { enabled: true, last: null });
    this.#outbox.hurry(this.#prefix + name, false);
    const notice: Notice = { kind: "event", event: { type: "game.test", at: Date.now(), game }, color };
    this.#queue(name, notice);
  }

  #remove(name: Slot): void {
    delete this.#states[name];
    this.#clear(name);
  }

  /** Says which there were. */
  removeAll(): ChannelName[] {
    const slots = slotsIn(this.#subscriber.subscriptions);
    for (const slot of slots) this.#remove(slot);
    return [...new Set(slots.map(nameOfSlot))];
  }

  /** The game has made a job pointless. It counts as dropped unless it was held for that, or was so from the start. */
  discard(name: Slot, { lane, job }: OutboxRow<ChannelJob>): void {
    this.#outbox.advance(lane);
    if (isNews(job) && !lane.endsWith(HELD) && Date.now() - job.event.at > SECOND) this.#countDropped(name, [job]);
  }

  /** Moves a lane on after an attempt, and keeps the channel's health. */
  record(name: Slot, row: OutboxRow<ChannelJob>, result: ChannelResult<Subscription>): void {
    const { lane, job, key, attempts } = row;
    const state = this.#states[name]!;
    Object.assign(state, result.learnt?.(state));
    const failure = result.ok ? undefined : result.failure;
    if (result.ok) this.#outbox.advance(lane);
    else if (result.postponed) {
      this.#outbox.advance(lane);
      const hold = Math.max(result.wait ?? 0, SECOND);
      this.#queue(name, job, { key, hold }, hold > HOUR ? LATER : SOON);
    } else if (result.final || attempts + 1 >= MAX_ATTEMPTS) {
      this.#countDropped(name, this.#clear(name));
      state.enabled = false;
    } else this.#outbox.retry(lane, { ...result, silent: result.failure.cause === "timeout" });
    for (const next of result.next ?? []) this.#queue(name, next.job, { hold: next.hold });
    if (result.unsent) return;
    const changed = !state.last || JSON.stringify(state.last.failure) !== JSON.stringify(failure);
    if (changed) state.last = { ok: result.ok, since: new Date().toISOString(), failure };
  }
}
