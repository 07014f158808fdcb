import type { Message, SeatView } from "../../api/index.ts";
import { type Json, toJson } from "../../api/json.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { holderOf } from "../../game/seats.ts";
import type { Step } from "../../game/step.ts";
import { type Game, viewOf } from "../../game/view.ts";
import type { SeatContext } from "../channels/channel.ts";
import { viewsOf } from "../channels/list.ts";
import { removeRoom } from "../db/backup.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { refuse } from "../problem.ts";
import { Documents } from "../storage/documents.ts";
import { unavailable } from "../storage/writes.ts";
import { Draft } from "./draft.ts";
import { ExploredLines } from "./explored.ts";
import { isMutedFor } from "./muting.ts";
import { seatView } from "./seat-view.ts";
import type { Sockets } from "./sockets.ts";
import { REMOVED, type RoomState } from "./state.ts";
import { Timekeeper } from "./timekeeper.ts";
import { upgradeRoom } from "./upgrade.ts";

export interface Change {
  step?: Step;
  edit?: (draft: Draft) => void;
  /** A seat whose sockets must close, and hear no more. */
  unseats?: Color;
  /** The state of a room that has none yet. */
  first?: RoomState;
}

/** Holds a game's state. Every change is one transaction, and nothing is awaited between reading and writing. */
export class RoomStore {
  readonly explored: ExploredLines;
  readonly time: Timekeeper;
  readonly #documents: Documents;
  readonly #sockets: Sockets;
  readonly #env: Env;
  #state: RoomState | typeof REMOVED | undefined;
  #messages: Message[] | undefined;
  #view: { game: Game; json?: Json<Game> } | undefined;

  constructor(storage: DurableObjectStorage, sockets: Sockets, env: Env) {
    this.#documents = new Documents(storage);
    this.explored = new ExploredLines(this.#documents);
    this.time = new Timekeeper(env);
    this.#sockets = sockets;
    this.#env = env;
    upgradeRoom(storage.sql, this.#documents);
    this.#state = this.#documents.read("state");
  }

  /** As last changed, if there is a game. */
  get state(): RoomState | undefined {
    return this.#state === REMOVED ? undefined : this.#state;
  }

  get documents(): Documents {
    return this.#documents;
  }

  get vacant(): boolean {
    return this.#state === undefined;
  }

  get messages(): Message[] {
    this.#messages ??= this.#documents.read<Message[]>("messages") ?? [];
    return this.#messages;
  }

  #messagesFor(color: Color): Message[] {
    return this.messages.filter((message) => !isMutedFor(this.state!, color, message));
  }

  /** The state once time has caught up with it, or as it last stood if that cannot be written. */
  current(now: number): RoomState {
    const state = this.state ?? refuse(this.vacant ? "not_found" : "removed");
    this.time.advance(state.match, now, (step) => this.commit({ step }));
    return this.state!;
  }

  seated(token: string, now: number): { state: RoomState; color: Color } {
    const state = this.current(now);
    return { state, color: holderOf(state.match, token) ?? refuse("unauthorized") };
  }

  get game(): Game {
    const { match } = this.state!;
    if (this.#view?.game.version !== match.version) this.#view = { game: viewOf(match) };
    return this.#view.game;
  }

  get gameJson(): Json<Game> {
    const { game } = this;
    this.#view!.json ??= toJson(game);
    return this.#view!.json;
  }

  seatView(color: Color): SeatView {
    const state = this.state!;
    return seatView(state, color, this.#messagesFor(color), viewsOf(state.subscribers[color].subscriptions, this.#env));
  }

  seatContext(color: Color): SeatContext {
    const { token } = this.state!.match.seats[color]!;
    return {
      game: this.game,
      color,
      token,
      messages: this.#messagesFor(color),
      watching: this.#sockets.isWatching(color),
    };
  }

  /** Writes a change, and tells the sockets. */
  commit(change: Change): RoomState {
    if (change.step && this.time.isBehind) throw unavailable();
    return this.#apply(change, () => this.save());
  }

  /** The same for a change that may be lost without harm. It is written by the next `commit` or `save`. */
  stage(change: Change): void {
    this.#apply(change, () => undefined);
  }

  save(): void {
    this.#documents.save();
  }

  #apply({ step, edit, unseats, first }: Change, write: () => void): RoomState {
    if (unseats) this.#sockets.close("unauthorized", unseats);
    const before = this.state;
    const draft = new Draft(first ?? before!, this.#documents);
    const watched = COLORS.filter((color) => this.#sockets.isWatching(color));
    const oldSeats = watched.map((color) => JSON.stringify(this.seatView(color)));
    const said = messagesIn(step);
    const messages = said.length > 0 ? [...this.messages, ...said] : this.#messages;
    this.#documents.atomically(() => {
      edit?.(draft);
      if (step) draft.take(step, watched);
      if (said.length > 0) this.#documents.write("messages", messages);
      this.#documents.write("state", draft.state);
      write();
    });
    this.#state = draft.state;
    this.#messages = messages;

    const { id, version, result, moves } = draft.state.match;
    // An event has the view at hand.
    const game = step?.events.at(-1)?.game;
    if (game?.version === version) this.#view = { game };
    if (version !== before?.match.version) this.#sockets.tellEveryone(this.gameJson);
    // Only a seat whose view changed is told: a message would betray the other's secret.
    watched.forEach((color, index) => {
      const seat = JSON.stringify(this.seatView(color));
      if (seat !== oldSeats[index]) this.#sockets.tellSeat(color, seat);
    });
    if (result && !before?.match.result) log("game_finished", { game: id, reason: result.reason, ply: moves.length });
    return draft.state;
  }

  async erase(remainder: typeof REMOVED | undefined): Promise<void> {
    const id = this.state?.match.id;
    log(remainder ? "game_removed" : "game_erased", { game: id });
    this.#state = remainder;
    this.#messages = undefined;
    this.#view = undefined;
    this.#sockets.close(remainder ?? "done");
    await this.#documents.erase();
    if (remainder) this.#documents.write("state", remainder);
    this.save();
    // An entry that stays behind only costs each backup a look at an empty room.
    if (id) await removeRoom(this.#env.DB, id).catch(() => log("room_still_indexed", { game: id }));
  }
}

const messagesIn = (step: Step | undefined): Message[] =>
  (step?.events ?? []).flatMap((event) =>
    "message" in event && event.message
      ? { by: event.by, text: event.message, ply: event.game.ply, at: new Date(event.at).toISOString() }
      : [],
  );
