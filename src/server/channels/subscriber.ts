// A subscriber is anyone who is told of things through channels: a seat or a player. The object that stores one
// edits it with a `Notifier`, and has `sendTask` among its tasks.

import { DAY, HOUR, SECOND } from "../../game/limits.ts";
import { sampleGame } from "../../game/seats.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { Outbox } from "../objects/outbox.ts";
import { MAX_ATTEMPTS } from "../objects/outbox.ts";
import type { Attempt, Outcome, TaskKind, Transaction } from "../objects/store.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import type { ChannelResult, QueueEditor, SeatContext, Sending, Subscription, SystemMessage } from "./channel.ts";
import type { ChannelEdit, ChannelName, Slot, Subscriptions } from "./list.ts";
import { channelIn, nameOfSlot, slotsIn } from "./list.ts";
import type { Notification } from "./notifications.ts";
import { isNotification, isTest, payloadOf } from "./notifications.ts";
import type { Preferences } from "./preferences.ts";
import { asHeard, whatToSend } from "./preferences.ts";
import { devicesNamed, slotForDevice } from "./push.ts";

export interface Subscriber {
  subscriptions: Subscriptions;
  /** The tests, confirmations and answers that were sent on `day`, counted from the epoch. */
  dailyQuota?: { day: number; count: number };
  /** The games that a player's channels do not hear of. */
  silencedGames?: string[];
}

/**
 * A task that waits on purpose does so in a queue beside its channel's, where it holds up nothing. A postponed one is
 * `soon` or `later`, so that a short wait never stands behind one that lasts until tomorrow.
 */
const WAITS = ["held", "soon", "later", "recurring"] as const;

/** The task of sending something through one channel. `to` tells apart the subscribers of one object. */
export interface SendTask {
  kind: "send";
  to: string;
  slot: Slot;
  wait?: (typeof WAITS)[number];
  content: Notification | SystemMessage;
}

const queueOf = ({ to, slot, wait }: Pick<SendTask, "to" | "slot" | "wait">): string =>
  wait ? `${to}:${slot}:${wait}` : `${to}:${slot}`;

function preferencesOf({ subscriptions, silencedGames = [] }: Subscriber, slot: Slot): Preferences {
  const preferences = channelIn(slot).preferences(subscriptions[slot]!);
  return { ...preferences, silencedGames: [...silencedGames, ...(preferences.silencedGames ?? [])] };
}

const REQUESTS_A_DAY = 20;

/** Case tells two URLs apart, but not two mail addresses. */
const comparable = (destination: string): string =>
  URL.canParse(destination) ? destination : destination.toLowerCase();

interface Notifying {
  /** Whether the seat has its game's page open. */
  watching?: boolean;
  /** A notification that is passed on keeps its id. */
  id?: string;
  /** The destinations that have it already, from the seat's own channels. */
  covered?: string[];
}

type AnyOutbox = Pick<Outbox<{ kind: string }>, "add" | "retryNow" | "restart" | "clear">;

/** Edits one subscriber and their queues, inside a transaction of the object that stores them. */
export class Notifier {
  readonly #subscriber: Subscriber;
  readonly #outbox: AnyOutbox;
  readonly #to: string;

  constructor(subscriber: Subscriber, outbox: AnyOutbox, to: string) {
    this.#subscriber = subscriber;
    this.#outbox = outbox;
    this.#to = to;
  }

  get #states(): Partial<Record<Slot, Subscription>> {
    return this.#subscriber.subscriptions;
  }

  #queueOf(slot: Slot, wait?: SendTask["wait"]): string {
    return queueOf({ to: this.#to, slot, wait });
  }

  /** Nobody misses a test or a system message, so those are not counted. */
  #countDropped(slot: Slot, contents: SendTask["content"][]): void {
    const state = this.#states[slot];
    if (state) state.dropped += contents.filter((content) => isNotification(content) && !isTest(content)).length;
  }

  #add(
    slot: Slot,
    content: SendTask["content"],
    options: { delay?: number; id?: string; wait?: SendTask["wait"] } = {},
  ): void {
    const wait = options.wait ?? ("due" in content ? "recurring" : options.delay ? "held" : undefined);
    const task: SendTask = { kind: "send", to: this.#to, slot, wait, content };
    const dropped = this.#outbox.add(task, options) as SendTask | undefined;
    if (dropped) this.#countDropped(slot, [dropped.content]);
  }

  #clear(slot: Slot): SendTask["content"][] {
    const tasks = [undefined, ...WAITS].flatMap((wait) => this.#outbox.clear(this.#queueOf(slot, wait)) as SendTask[]);
    return tasks.map(({ content }) => content);
  }

  /** Counts something that is sent on request, and says whether the day's limit allows it. */
  spendQuota(): boolean {
    const day = Math.floor(Date.now() / DAY);
    const old = this.#subscriber.dailyQuota;
    const count = (old?.day === day ? old.count : 0) + 1;
    this.#subscriber.dailyQuota = { day, count };
    return count <= REQUESTS_A_DAY;
  }

  #destination(slot: Slot): string | undefined {
    const state = this.#states[slot];
    return state && channelIn(slot).destination(state);
  }

  /** Queues a notification for each channel that wants it, and says where it will go. A channel that is off counts it. */
  notify(whole: Notification, { watching = false, id, covered = [] }: Notifying = {}): string[] {
    return slotsIn(this.#subscriber.subscriptions).flatMap((slot) => {
      const state = this.#states[slot]!;
      const destination = comparable(this.#destination(slot) ?? "");
      const notification = covered.includes(destination)
        ? undefined
        : whatToSend(whole, preferencesOf(this.#subscriber, slot));
      if (!notification) return [];
      if (state.enabled)
        this.#add(slot, notification, { id, delay: channelIn(slot).onQueue?.(state, notification, watching) });
      else this.#countDropped(slot, [notification]);
      return state.enabled ? destination : [];
    });
  }

  /** Carries out a request from a channel's routes. With no `seat` the subscriber is a player. */
  edit(edit: ChannelEdit, seat?: SeatContext): void {
    const { subscriptions } = this.#subscriber;
    if (edit.action === "change") {
      const device = edit.name === "push" && !seat ? slotForDevice(subscriptions, edit.change) : undefined;
      if (device?.evicted) this.#remove(device.evicted);
      this.#change(device?.slot ?? edit.name, edit.change, seat);
      return;
    }
    const slots: Slot[] = edit.name === "push" && !seat ? devicesNamed(subscriptions, edit.device) : [edit.name];
    if (edit.action === "remove") for (const slot of slots) this.#remove(slot);
    else if (slots.length === 0 || !slots.every((slot) => this.#destination(slot))) refuse("no_channel");
    else if (edit.action === "enable") for (const slot of slots) this.#enable(slot);
    else if (this.spendQuota()) for (const slot of slots) this.#test(slot, seat);
    else refuseUntilTomorrow();
  }

  #change(slot: Slot, change: unknown, seat: SeatContext | undefined): void {
    const messages: [SystemMessage, number | undefined][] = [];
    const cleared: SendTask["content"][] = [];
    const queue: QueueEditor<SystemMessage> = {
      seat,
      add: (message, delay) => messages.push([message, delay]),
      restart: () => this.#outbox.restart(this.#queueOf(slot)),
      clear: () => cleared.push(...this.#clear(slot)),
      spendQuota: () => this.spendQuota(),
    };
    const old = this.#states[slot];
    // The count of dropped notifications lasts until the channel is removed.
    this.#states[slot] = { ...channelIn(slot).change(old, change, queue), dropped: old?.dropped ?? 0 };
    this.#countDropped(slot, cleared);
    for (const [message, delay] of messages) this.#add(slot, message, { delay });
  }

  /** Turning a channel back on sends nothing, so only retrying at once counts against the day's limit. */
  #enable(slot: Slot): void {
    const state = this.#states[slot]!;
    if (!state.enabled) Object.assign(state, { enabled: true, last: null });
    else if (state.last?.ok === false && this.spendQuota()) this.#outbox.restart(this.#queueOf(slot));
  }

  #test(slot: Slot, seat: SeatContext | undefined): void {
    const { game = sampleGame(Date.now()), color = "white" } = seat ?? {};
    Object.assign(this.#states[slot]!, { enabled: true, last: null });
    this.#outbox.retryNow(this.#queueOf(slot));
    this.#add(slot, { kind: "event", event: { type: "game.test", at: Date.now(), game }, color });
  }

  #remove(slot: Slot): void {
    delete this.#states[slot];
    this.#clear(slot);
  }

  /** Removes every channel, and says which there were. */
  removeAll(): ChannelName[] {
    const slots = slotsIn(this.#subscriber.subscriptions);
    for (const slot of slots) this.#remove(slot);
    return [...new Set(slots.map(nameOfSlot))];
  }

  /** Notes a task that was not sent. A notification counts as dropped only if a backlog made it late. */
  discard({ slot, wait, content }: SendTask): void {
    const wasLate = wait !== "held" && isNotification(content) && Date.now() - payloadOf(content).at > SECOND;
    if (wasLate) this.#countDropped(slot, [content]);
  }

  /** Notes how an attempt went. If it `wasLast`, the channel is turned off. */
  record({ slot, content }: SendTask, id: string, result: ChannelResult<Subscription>, wasLast: boolean): void {
    const state = this.#states[slot]!;
    Object.assign(state, result.learnt?.(state));
    if (wasLast) {
      this.#countDropped(slot, [content, ...this.#clear(slot)]);
      state.enabled = false;
    } else if (!result.ok && result.postponed) {
      const delay = Math.max(result.wait ?? 0, SECOND);
      this.#add(slot, content, { id, delay, wait: delay > HOUR ? "later" : "soon" });
    }
    for (const { message, delay } of result.next ?? []) this.#add(slot, message, { delay });
    if (result.unsent) return;
    const failure = result.ok ? undefined : result.failure;
    const changed = !state.last || JSON.stringify(state.last.failure) !== JSON.stringify(failure);
    if (changed) state.last = { ok: result.ok, since: new Date().toISOString(), failure };
  }
}

/** What sending needs of the object that stores the subscribers. */
interface Host<State> {
  env: Env;
  /** The most tasks that wait for one channel. */
  backlog: number;
  state(): State;
  subscriberIn(state: State, to: string): Subscriber;
  /** Who sends a task, and about which seat. It gives nothing if that seat is no longer theirs. */
  find(
    task: SendTask,
  ): Promise<Pick<Sending, "subscriber" | "seat" | "findWaiting" | "countOthersWaiting"> | undefined>;
}

/** A task's content as it may still go, now that its subscriber and its game stand as they do. */
function stillToSend(
  subscriber: Subscriber,
  { slot, content }: SendTask,
  seat?: SeatContext,
): SendTask["content"] | undefined {
  const state = subscriber.subscriptions[slot];
  if (!state) return undefined;
  if (!isNotification(content)) return channelIn(slot).isObsolete?.(state, content, seat) ? undefined : content;
  const heard = content.kind === "event" ? asHeard(content, seat?.avoidance) : content;
  return heard && whatToSend(heard, preferencesOf(subscriber, slot), seat?.game);
}

/** The entry for `send` in an object's table of tasks. */
export function sendTask<State extends { origin: string }, Task extends { kind: string }>(
  host: Host<State>,
): TaskKind<State, Task, SendTask> {
  async function run(task: SendTask, attempt: Attempt): Promise<Outcome<State, Task>> {
    const { to, slot } = task;
    const subscriber = (): Subscriber => host.subscriberIn(host.state(), to);
    const notifier = ({ state, outbox }: Transaction<State, Task>): Notifier =>
      new Notifier(host.subscriberIn(state, to), outbox, to);

    const found = await host.find(task);
    if (attempt.isCancelled()) return {};
    const content = found && stillToSend(subscriber(), task, found.seat);
    if (!content) return { edit: (tx) => notifier(tx).discard(task) };

    const channel = channelIn(slot);
    const { subscriptions, silencedGames = [] } = subscriber();
    const sending = { ...found, env: host.env, origin: host.state().origin, id: attempt.id, silencedGames };
    const facts = { game: found.seat?.game.id, lane: attempt.queue, attempt: attempt.attempts + 1 };
    const result = await channel
      .send(subscriptions[slot]!, content, sending)
      .catch((error): ChannelResult<Subscription> => {
        log("delivery_error", { ...facts, error: describeError(error) });
        return { ok: false, failure: { cause: "network" } };
      });
    if (!result.ok) log("delivery_failed", { ...facts, ...result.failure });
    if (attempt.isCancelled()) return {};

    const isRedirected =
      channel.destination(subscriber().subscriptions[slot]!) !== channel.destination(subscriptions[slot]!);
    if (isRedirected) return { retry: "now" };
    const hasFailed = !result.ok && !result.postponed;
    const wasLast = hasFailed && (!!result.final || attempt.attempts + 1 >= MAX_ATTEMPTS);
    return {
      edit: (tx) => notifier(tx).record(task, attempt.id, result, wasLast),
      retry: hasFailed && !wasLast ? { wait: result.wait, silent: result.failure.cause === "timeout" } : undefined,
    };
  }

  // A notification that waits now will have been sent by the time of a restore, but a task that recurs must go on.
  return {
    queue: queueOf,
    limit: host.backlog,
    needsOpenSite: true,
    isBackedUp: ({ wait }) => wait === "recurring",
    run,
  };
}
