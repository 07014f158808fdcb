// What every call to a room shares: its store, its time, and the check of who is asking.

import { klona } from "klona/json";
import { COLORS, type Color } from "../../engine/index.ts";
import { startClocks } from "../../game/clock.ts";
import { PRIVATE_LIFE, SECOND } from "../../game/limits.ts";
import type { Match } from "../../game/match.ts";
import { creditOutage, standStill } from "../../game/outage.ts";
import { Step } from "../../game/step.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { RETRY } from "../objects/rpc.ts";
import type { PlayerStatus, SeatAccess, Snapshot } from "../objects/shapes.ts";
import { Store } from "../objects/store.ts";
import { peerPlayer } from "../peers.ts";
import { unavailable } from "../problem.ts";
import { requireSeat, seatsOpenedBy } from "./access.ts";
import { Audience } from "./audience.ts";
import { keepMutes, seesOtherwise } from "./avoiding.ts";
import { ROOM_FORMAT } from "./formats.ts";
import { applyStatus, applyVacations, isNews, reportShortPauses } from "./owners.ts";
import { isPresent, isSeated, isWatching, seatMessage, socketsOf, tellPresence } from "./sockets.ts";
import type { RoomState, RoomStore, RoomTask, RoomTransaction } from "./state.ts";
import { applyStep, reindex } from "./steps.ts";
import { roomTasks } from "./tasks.ts";
import { Timekeeper } from "./timekeeper.ts";
import { seatViewOf, snapshotOf } from "./views.ts";

/** A new seat or link waits for these tasks, so that its player's list shows it as soon as it is answered. */
const LISTING_TASKS: RoomTask["kind"][] = ["index", "syncSeat", "register"];
const LISTING_TIMEOUT = SECOND;

/** The seat that a request has opened, at a time by which the game is up to date. */
export interface Seated {
  color: Color;
  now: number;
  /** The status of the seat's player, if the room has just asked for it. */
  player?: PlayerStatus;
}

interface SeatOptions {
  choose?(match: Match): Color;
  isMove?: boolean;
}

export class RoomContext {
  readonly env: Env;
  readonly store: RoomStore;
  readonly #time: Timekeeper;
  readonly #audience: Audience;
  /** Its players' sockets have gone without closing, which only a restart does. */
  #wasRestarted: boolean;

  constructor(context: DurableObjectState, env: Env) {
    this.env = env;
    this.#time = new Timekeeper(env);
    this.store = new Store(context, {
      format: ROOM_FORMAT,
      tasks: (store) => roomTasks(env, store),
      wakeTime: (state) => Math.min(this.#time.wakeTime(state.match), this.erasureTime(state)),
      // A step copies the match before it changes it, so a long game's moves need not be copied here.
      copy: ({ match, ...rest }) => ({ match, ...klona(rest) }),
      afterEdit: (tx, before) => this.#followPlayers(tx, before),
      observe: (before) => this.#observe(before),
      logFields: ({ match }) => ({ game: match.id }),
    });
    this.#audience = new Audience(this.store);
    this.#wasRestarted = !!this.store.state?.hasSockets && this.store.sockets.count === 0;
  }

  #hasSockets({ quick, result }: Match): true | undefined {
    return (
      (quick === "running" && !result && COLORS.some((color) => isWatching(this.store.sockets, color))) || undefined
    );
  }

  #saveWhetherItHasSockets(): void {
    const { state } = this.store;
    if (state && state.hasSockets !== this.#hasSockets(state.match)) this.store.update(() => undefined);
  }

  /** A seat has shown its secret. The players hear who is there, and a quick game's clocks start if both are. */
  noteSockets(): Promise<void> {
    return this.upToDate(({ match }, now) => {
      const { sockets } = this.store;
      tellPresence(sockets, match);
      const step = new Step(match, now);
      if (COLORS.every((color) => isPresent(sockets, color, match))) startClocks(step);
      this.saveStep(step);
      this.#saveWhetherItHasSockets();
    });
  }

  noteClose(socket: WebSocket): void {
    // The last socket's close may be what has woken the room.
    this.#wasRestarted = false;
    if (!isSeated(socket) || !this.store.state) return;
    tellPresence(this.store.sockets, this.store.state.match);
    this.#saveWhetherItHasSockets();
  }

  /** Nothing tells when the room went down, so the side to move gets back all of this turn. */
  #creditRestart(now: number): void {
    const step = new Step(this.store.requireState().match, now);
    creditOutage(step, { from: 0, until: now });
    this.saveStep(step);
    this.#wasRestarted = false;
  }

  /** After each change, the seats follow their players' mutes and vacations. */
  #followPlayers(tx: RoomTransaction, before: RoomState): void {
    if (!this.#wasRestarted || tx.state.match !== before.match) tx.state.hasSockets = this.#hasSockets(tx.state.match);
    keepMutes(tx, before);
    if (COLORS.some((color) => seesOtherwise(before, tx.state, color))) reindex(tx);
    if (!this.#time.isBehind) applyVacations(tx, Date.now());
    reportShortPauses(tx, before, Date.now());
    if (tx.state.match === before.match) return;
    if (this.#time.isBehind) throw unavailable();
    // What the sockets are about to hear of must be on disk.
    tx.mustSave = true;
  }

  /** Gives the function that tells the sockets what has changed since `before`. */
  #observe(before: RoomState): () => void {
    const { store, env } = this;
    const watching = COLORS.filter((color) => isWatching(store.sockets, color));
    const messageFor = (color: Color): string => seatMessage(seatViewOf(store, color, env));
    const oldMessages = watching.map(messageFor);
    return () => {
      const { match } = store.requireState();
      const { id, version, result, moves } = match;
      if (version !== before.match.version) this.#audience.tellOfChange(before.match, match);
      // Only a seat whose view changed is told, since any message would betray the other's secret.
      watching.forEach((color, index) => {
        const message = messageFor(color);
        if (message !== oldMessages[index]) store.sockets.broadcast(message, socketsOf(store.sockets, color));
      });
      if (result && !before.match.result) log("game_finished", { game: id, reason: result.reason, ply: moves.length });
    };
  }

  /** A room stays for as long as it has a task left, above all its row in the archive. */
  erasureTime({ match }: RoomState): number {
    return this.store.heads.length > 0 ? Infinity : (match.finishedAt ?? Infinity) + PRIVATE_LIFE;
  }

  snapshot(): Snapshot {
    return snapshotOf(this.store.requireState().match, this.#time.isBehind || this.store.documents.areFailing);
  }

  saveStep(step: Step, request?: string): void {
    if (step.changed) this.store.update((tx) => applyStep(tx, step), request);
  }

  /** Lets time pass, with any outage given back, and then does some work. It refuses if there is no game. */
  async upToDate<Value>(work: (state: RoomState, now: number) => Value, isMove = false): Promise<Value> {
    const { store } = this;
    const now = store.frozen ? Date.now() : await this.#time.now(store.state, isMove);
    if (this.#wasRestarted) this.#creditRestart(now);
    const { match } = store.requireState();
    if (store.frozen) {
      const step = new Step(match, now);
      standStill(step, store.frozen.since);
      this.saveStep(step);
    } else this.#time.advance(match, now, (step) => this.saveStep(step));
    return work(store.requireState(), now);
  }

  waitUntilListed(): Promise<void> {
    return this.store.runner.waitFor(({ kind }) => LISTING_TASKS.includes(kind), LISTING_TIMEOUT);
  }

  /** Asks a seat's player for their status, and so on with the player whom they were merged into. */
  async #askPlayer(color: Color): Promise<PlayerStatus | undefined> {
    const known = this.store.state?.owners[color];
    if (!known) return undefined;
    const status = await peerPlayer(this.env, known.player, RETRY).account.status(known.player);
    if (isNews(known, status)) {
      await this.upToDate((_, now) => this.store.update((tx) => applyStatus(tx, color, status, now)));
    }
    return status.ended ? this.#askPlayer(color) : status;
  }

  async askPlayers(): Promise<Partial<Record<Color, PlayerStatus>>> {
    const [white, black] = await Promise.all(COLORS.map((color) => this.#askPlayer(color)));
    return { white, black };
  }

  /** A player tells only the games in progress that they know of, so any other room may have missed a new key. */
  get mayBeOutOfSync(): boolean {
    return !!this.store.state?.match.result || this.store.hasTask(({ kind }) => kind === "syncSeat");
  }

  /** Asks the players before a secret is judged, if the room is unsure. An unknown secret may be a new key. */
  async catchUp(access: SeatAccess): Promise<Partial<Record<Color, PlayerStatus>>> {
    const isUnknown = seatsOpenedBy(this.store.requireState(), access).length === 0;
    return isUnknown || this.mayBeOutOfSync ? this.askPlayers() : {};
  }

  /** Does some work for the seat that a secret opens. */
  async asSeat<Value>(access: SeatAccess, work: (seat: Seated) => Value, options: SeatOptions = {}): Promise<Value> {
    const players = await this.catchUp(access);
    return this.upToDate((state, now) => {
      const color = requireSeat(state, access, options.choose);
      return work({ color, now, player: players[color] });
    }, options.isMove);
  }
}
