import type { SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { nextTick, tick } from "../../game/commands.ts";
import { PRIVATE_LIFE } from "../../game/limits.ts";
import { holderOf } from "../../game/seats.ts";
import type { Step } from "../../game/step.ts";
import { type Game, viewOf } from "../../game/view.ts";
import { canMail, type Env } from "../env.ts";
import { log } from "../log.ts";
import { refuse } from "../problem.ts";
import { Alarm } from "./alarm.ts";
import { Courier } from "./courier.ts";
import { channelOf, type Order, Outbox } from "./outbox.ts";
import { route } from "./routing.ts";
import { seatView } from "./seat-view.ts";
import { Sockets } from "./sockets.ts";
import { type RoomState, Store } from "./store.ts";

export interface Change {
  step?: Step;
  /** Edits a copy of the channels, and the outbox, inside the transaction. It may return jobs to queue. */
  edit?: (channels: RoomState["channels"], outbox: Outbox) => Order[] | undefined;
}

/** Holds a game's state. Every change is one transaction, and nothing is awaited between reading and writing. */
export class Keeper {
  readonly store: Store;
  readonly outbox: Outbox;
  readonly sockets: Sockets;
  readonly #storage: DurableObjectStorage;
  readonly #env: Env;
  readonly #alarm: Alarm;
  readonly #courier: Courier;
  #state: RoomState | "removed" | undefined;
  #json = { version: 0, text: "" };

  constructor(context: DurableObjectState, env: Env) {
    this.#storage = context.storage;
    this.#env = env;
    this.store = new Store(context.storage.sql);
    this.outbox = new Outbox(context.storage.sql);
    this.sockets = new Sockets(context);
    this.#alarm = new Alarm(context.storage);
    this.#courier = new Courier(this, context, env);
    this.#state = this.store.load();
    if (this.state) void context.blockConcurrencyWhile(() => this.#alarm.load());
  }

  /** As last stored, if there is a game. */
  get state(): RoomState | undefined {
    return this.#state === "removed" ? undefined : this.#state;
  }

  get vacant(): boolean {
    return this.#state === undefined;
  }

  /** The state once time has caught up with it. */
  current(now: number): RoomState {
    const state = this.state ?? refuse(this.vacant ? "not_found" : "removed");
    const step = tick(state.match, now);
    return step.changed ? this.commit({ step }) : state;
  }

  seated(token: string, now: number): { state: RoomState; color: Color } {
    const state = this.current(now);
    return { state, color: holderOf(state.match, token) ?? refuse("unauthorized") };
  }

  /** `view` is a view that happens to be at hand. */
  gameJson(view?: Game): string {
    const { match } = this.state!;
    const { version } = match;
    if (this.#json.version !== version) {
      this.#json = { version, text: JSON.stringify(view?.version === version ? view : viewOf(match)) };
    }
    return this.#json.text;
  }

  seatView(color: Color): SeatView {
    return seatView(this.state!, color, this.store.messages(), canMail(this.#env));
  }

  /** `first` is the state of a room that has none yet. */
  commit({ step, edit }: Change, first?: RoomState): RoomState {
    const before = this.state;
    const base = first ?? before!;
    const state = { ...base, match: step?.match ?? base.match, channels: structuredClone(base.channels) };
    const write = (): void => {
      if (first) this.store.create(state);
      const edited = edit?.(state.channels, this.outbox) ?? [];
      const routed = route(before?.match, state, step?.events ?? [], (color) => this.sockets.isWatching(color));
      for (const order of [...edited, ...routed]) this.#queue(state, order);
      for (const event of step?.events ?? []) {
        if (!("message" in event) || !event.message) continue;
        const at = new Date(event.at).toISOString();
        this.store.addMessage({ by: event.by, text: event.message, ply: event.game.ply, at });
      }
      this.store.save(state);
    };
    this.sockets.tellingSeats(
      (color) => this.seatView(color),
      () => {
        this.#storage.transactionSync(write);
        this.#state = state;
        if (state.match.version !== before?.match.version) {
          this.sockets.tellEveryone(this.gameJson(step?.events.at(-1)?.game));
        }
      },
    );
    const { id, result, moves } = state.match;
    if (result && !before?.match.result) log("game_finished", { game: id, reason: result.reason, ply: moves.length });
    this.settle();
    return state;
  }

  #queue({ channels }: RoomState, order: Order): void {
    const overflowed = this.outbox.add(order, Date.now());
    const [color, kind] = channelOf(order.lane) ?? [];
    if (overflowed && color && kind) channels[color][kind]!.dropped++;
  }

  /** Starts the deliveries that are due, and sets the alarm for whatever comes next. */
  settle(): void {
    const { state } = this;
    if (!state) return;
    const now = Date.now();
    const nextDelivery = this.#courier.dispatch(state, now);
    // While anything is undelivered, the archive row above all, the room stays.
    const next = nextDelivery < Infinity ? nextDelivery : erasureTime(state);
    this.#alarm.ringBy(Math.min(next, nextTick(state.match)), now);
  }

  async wake(): Promise<void> {
    this.#alarm.rang();
    if (!this.state) return;
    const state = this.current(Date.now());
    if (Date.now() >= erasureTime(state) && this.outbox.heads().length === 0) await this.erase(undefined);
    else this.settle();
  }

  async erase(remainder: "removed" | undefined): Promise<void> {
    log(remainder ? "game_removed" : "game_erased", { game: this.state?.match.id });
    this.#state = remainder;
    this.sockets.close(remainder ?? "done");
    this.#alarm.ringBy(Infinity, Date.now());
    await this.#storage.deleteAll();
    if (remainder) this.store.create(remainder);
  }
}

const erasureTime = ({ match }: RoomState): number => (match.finishedAt ?? Infinity) + PRIVATE_LIFE;
