import type { Workload } from "../../api/backup.ts";
import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import type { Created, Joined, Message, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { COLORS } from "../../engine/index.ts";
import type { Command } from "../../game/commands.ts";
import { decide } from "../../game/commands.ts";
import type { ExploredRequest } from "../../game/explored.ts";
import { changeExplored, NOTHING_EXPLORED, upToDate } from "../../game/explored.ts";
import { MAX_GAMES_IN_PROGRESS, PRIVATE_LIFE, SECOND } from "../../game/limits.ts";
import type { RetryKey } from "../../game/match.ts";
import { isPlaying } from "../../game/match.ts";
import * as seats from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import type { SeatContext } from "../channels/channel.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { SeatWithMessages, SeatWithSecrets } from "../channels/reach.ts";
import { removeRoom } from "../db/backup.ts";
import { findGame } from "../db/games.ts";
import type { Neighbours } from "../db/settings.ts";
import type { Env } from "../env.ts";
import { inviteLink } from "../links.ts";
import { log } from "../log.ts";
import { type Edit, REMOVED, StoredObject, type Tasks } from "../objects/base.ts";
import type { Reply } from "../objects/call.ts";
import { ask, keepOldNames } from "../objects/call.ts";
import type { Owner, Snapshot } from "../objects/shapes.ts";
import { refuse, unavailable } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import {
  alignSeat,
  applyStep,
  attach,
  changeMatch,
  detach,
  firstState,
  notifierOf,
  renewToken,
  resumeRoom,
} from "./changes.ts";
import { ROOM_FORMATS } from "./formats.ts";
import { acceptSpectator, gameMessage, isWatching, readAuth, seatMessage, seatSocket, socketsOf } from "./sockets.ts";
import type { NewRoom, RoomState, RoomTask, RoomTransaction } from "./state.ts";
import { exploredBy, MESSAGES } from "./state.ts";
import { reportEnding, roomTasks } from "./tasks.ts";
import { Timekeeper } from "./timekeeper.ts";
import { exploredView, gameJsonOf, gameOf, linkTo, messagesFor, seatViewOf, snapshotOf } from "./views.ts";

declare module "../env.ts" {
  interface Env {
    ROOMS: DurableObjectNamespace<Room>;
  }
}

export type Newcomer = Omit<seats.Newcomer, "token"> & { owner?: Owner };

/** A change of player waits for these tasks, so that the player's list shows it as soon as it is answered. */
const LISTING_TASKS: RoomTask["kind"][] = ["index", "syncSeat", "register"];
const LISTING_TIMEOUT = SECOND;

/** One game. The rules in game/ decide, and the room stores what they decide and tells everyone. */
export class Room extends StoredObject<RoomState, RoomTask> {
  protected readonly tasks: Tasks<RoomState, RoomTask> = roomTasks(this.env, {
    state: () => this.state!,
    seat: (color) => this.#seatContext(color),
  });
  readonly #time = new Timekeeper(this.env);

  constructor(context: DurableObjectState, env: Env) {
    super(context, env, ROOM_FORMATS);
  }

  /** A step copies the match before it changes it, so a long game's moves need not be copied here. */
  protected override copyOf({ match, ...rest }: RoomState): RoomState {
    return { match, ...structuredClone(rest) };
  }

  /** After each change, the sockets are told. */
  protected override transact(edit: Edit<RoomState, RoomTask>, before: RoomState): RoomState {
    const watching = COLORS.filter((color) => isWatching(this.sockets, color));
    const oldSeats = watching.map((color) => seatMessage(this.#seatView(color)));
    const state = super.transact((tx) => {
      edit(tx);
      if (tx.state.match === before.match) return;
      if (this.#time.isBehind) throw unavailable();
      // What the sockets are about to hear of must be on disk.
      tx.mustSave = true;
    }, before);

    const { id, version, result, moves } = state.match;
    if (version !== before.match.version) this.sockets.broadcast(gameMessage(gameJsonOf(state.match)));
    // Only a seat whose view changed is told, since any message would betray the other's secret.
    watching.forEach((color, index) => {
      const message = seatMessage(this.#seatView(color));
      if (message !== oldSeats[index]) this.sockets.broadcast(message, socketsOf(this.sockets, color));
    });
    if (result && !before.match.result) log("game_finished", { game: id, reason: result.reason, ply: moves.length });
    return state;
  }

  get #messages(): Message[] {
    return this.documents.read(MESSAGES) ?? [];
  }

  #seatView(color: Color): SeatView {
    return seatViewOf(this.state!, color, this.#messages, this.env);
  }

  #seatContext(color: Color): SeatContext {
    const state = this.state!;
    const { token } = state.match.seats[color]!;
    const messages = messagesFor(state, color, this.#messages);
    return { game: gameOf(state.match), color, token, messages, watching: isWatching(this.sockets, color) };
  }

  #snapshot({ match }: RoomState): Snapshot {
    return snapshotOf(match, this.#time.isBehind || this.documents.areFailing);
  }

  #commitStep(step: Step, request?: string): void {
    if (step.changed) this.commitOnce(request, (tx) => applyStep(tx, step));
  }

  /** The state once time has caught up with it, or as it last stood if that cannot be written. */
  #current(now: number): RoomState {
    const { match } = this.state ?? refuse(this.isEmpty ? "not_found" : "removed");
    this.#time.advance(match, now, (step) => this.#commitStep(step));
    return this.state!;
  }

  #colorOf(token: string, now: number): Color {
    return seats.holderOf(this.#current(now).match, token) ?? refuse("unauthorized");
  }

  /** Does one request's work, at a time for which the room knows of any outage. */
  #answer<Value>(work: (now: number) => Value, isMove = false): Promise<Reply<Value>> {
    return this.answer(async () => work(await this.#time.now(this.state, isMove)));
  }

  /** Does work that may change whose seats these are, and waits for the players' lists. A move never waits. */
  async #answerOnceListed<Value>(work: (now: number) => Value): Promise<Reply<Value>> {
    const answer = await this.#answer(work);
    await this.dispatcher.waitFor(({ kind }) => LISTING_TASKS.includes(kind), LISTING_TIMEOUT);
    return answer;
  }

  #begin(step: Step, room: Omit<NewRoom, keyof seats.Pairing>): void {
    function edit(tx: RoomTransaction): void {
      for (const color of COLORS) if (room.owners?.[color]) attach(tx, color, room.owners[color]);
      tx.outbox.add({ kind: "register" });
      applyStep(tx, step);
    }
    this.commit(edit, firstState(step, room));
  }

  /** Begins a game with one seat filled. With no `terms`, it only looks for the game that `creator.retry` made. */
  create(terms: seats.Terms | undefined, color: Color, creator: Newcomer, origin: string): Promise<Reply<Created>> {
    return this.#answerOnceListed((now) => {
      const isNew = terms && this.isEmpty;
      if (isNew) {
        const step = seats.create(terms, color, { ...creator, token: randomToken() }, randomToken(), now);
        this.#begin(step, { origin, owners: { [color]: creator.owner } });
      }
      const state = this.#current(now);
      const { match } = state;
      const seated = isNew ? color : (seats.seatMintedBy(match, creator.retry, now) ?? refuse("key_expired"));
      return { game: gameOf(match), seat: linkTo(state, seated), invite: inviteLink(origin, match.id, match.invite!) };
    });
  }

  /** Begins a game with both seats filled. A repeat changes nothing. */
  async open(game: NewRoom): Promise<void> {
    await this.#answerOnceListed((now) => this.isEmpty && this.#begin(seats.pair(game, now), game));
  }

  join(invite: string, joiner: Newcomer, listed: boolean | undefined): Promise<Reply<Joined>> {
    return this.#answerOnceListed((now) => {
      const step = new Step(this.#current(now).match, now);
      const color = seats.join(step, invite, { ...joiner, token: randomToken() }, listed);
      if (step.changed) {
        this.commit((tx) => {
          if (joiner.owner) attach(tx, color, joiner.owner);
          applyStep(tx, step);
        });
      }
      return { game: gameOf(this.state!.match), seat: linkTo(this.state!, color) };
    });
  }

  checkInvite(invite: string): Promise<Reply<Game>> {
    return this.#answer((now) => {
      const { match } = this.#current(now);
      seats.invitedSeat(match, invite);
      return gameOf(match);
    });
  }

  read(): Promise<Reply<Snapshot>> {
    return this.#answer((now) => this.#snapshot(this.#current(now)));
  }

  /** Carries out a seat's command, such as a move. */
  act(token: string, command: Command, request?: string): Promise<Reply<Snapshot>> {
    return this.#answer((now) => {
      const color = this.#colorOf(token, now);
      if (!this.isRepeat(request)) this.#commitStep(decide(this.state!.match, color, command, now), request);
      return this.#snapshot(this.state!);
    }, command.type === "move");
  }

  seat(token: string): Promise<Reply<SeatView>> {
    return this.#answer((now) => this.#seatView(this.#colorOf(token, now)));
  }

  muteOpponent(token: string, muted: boolean, request?: string): Promise<Reply<SeatView>> {
    return this.#answer((now) => {
      const color = this.#colorOf(token, now);
      this.commitOnce(request, ({ state }) => (state.subscribers[color].mutesOpponent = muted || undefined));
      return this.#seatView(color);
    });
  }

  editChannel(
    token: string,
    edit: ChannelEdit,
    request?: string,
  ): Promise<Reply<{ seat: SeatView; subscriptions: Subscriptions }>> {
    return this.#answer((now) => {
      const color = this.#colorOf(token, now);
      const { subscribers } = this.commitOnce(request, (tx) =>
        notifierOf(tx, color).edit(edit, this.#seatContext(color)),
      );
      return { seat: this.#seatView(color), subscriptions: subscribers[color].subscriptions };
    });
  }

  explored(token: string): Promise<Reply<ExploredView>> {
    return this.#answer((now) => {
      const stored = this.documents.read(exploredBy(this.#colorOf(token, now))) ?? NOTHING_EXPLORED;
      return exploredView(upToDate(stored, this.state!.match));
    });
  }

  changeExplored(token: string, request: ExploredRequest): Promise<Reply<ExploredSaved>> {
    return this.#answer((now) => {
      const document = exploredBy(this.#colorOf(token, now));
      const stored = this.documents.read(document) ?? NOTHING_EXPLORED;
      const { explored, skipped } = changeExplored(stored, this.state!.match, request);
      if (explored.revision !== stored.revision) this.documents.saveNow(document, explored);
      return { ...exploredView(explored), skipped };
    });
  }

  /** `retry` is made from the old token and the caller's key, so that only the caller can ask again. */
  replaceToken(token: string, retry: RetryKey): Promise<Reply<SeatLink>> {
    return this.#answerOnceListed((now) => {
      const again = seats.seatMintedBy(this.#current(now).match, retry, now);
      if (again) return linkTo(this.state!, again);
      const color = this.#colorOf(token, now);
      const state = this.commit((tx) => {
        // The seat's player may be a thief who added the leaked link to their games, so the seat leaves them.
        detach(tx, color);
        renewToken(tx, color, now, retry);
      });
      return linkTo(state, color);
    });
  }

  async forgetRematchToken(color: Color): Promise<void> {
    await this.#answer((now) => {
      this.#current(now);
      this.commit((tx) => changeMatch(tx, now, (step) => seats.forgetRematchToken(step, color)));
    });
  }

  /** Gives a seat that has no player to one, and tells of the rematch that followed. */
  attachSeat(token: string, owner: Owner, isBelowLimit: boolean): Promise<Reply<Pick<SeatView, "color" | "rematch">>> {
    return this.#answerOnceListed((now) => {
      const color = this.#colorOf(token, now);
      const { owners, match } = this.state!;
      const player = owners[color]?.player;
      if (player && player !== owner.player) refuse("seat_has_player");
      if (!player && !isBelowLimit && !match.result) refuse("too_many_games", { count: MAX_GAMES_IN_PROGRESS });
      if (!player) this.commit((tx) => attach(tx, color, owner));
      return { color, rematch: this.#seatView(color).rematch };
    });
  }

  /** A seat's player says how they now stand. If the seat's clock can run, they learn until when it is paused. */
  async syncOwner(
    color: Color,
    player: string,
    owner: Owner | null,
  ): Promise<{ pausedUntil: number | null } | undefined> {
    const answer = await this.#answerOnceListed((now) => {
      this.#current(now);
      const { match, owners } = this.commit((tx) => alignSeat(tx, color, player, owner, now));
      const hasClock = owners[color]?.player === player && isPlaying(match) && match.clock;
      return hasClock ? { pausedUntil: match.seats[color]!.pausedUntil } : undefined;
    });
    return "value" in answer ? answer.value : undefined;
  }

  /** The seats with their secrets, for a caller that checks one of those itself. There are none if there is no game. */
  async seats(): Promise<SeatWithSecrets[]> {
    const answer = await this.#answer((now) => {
      const { match, subscribers, owners } = this.#current(now);
      return COLORS.filter((color) => match.seats[color]).map((color) => ({
        game: gameOf(match),
        color,
        token: match.seats[color]!.token,
        subscriptions: subscribers[color].subscriptions,
        player: owners[color]?.player,
        requests: this.requests,
      }));
    });
    return "value" in answer ? answer.value : [];
  }

  /** Messages are sent only on request, since a long chat would cost a Worker much of its CPU time. */
  async seatsWithMessages(): Promise<SeatWithMessages[]> {
    const found = await this.seats();
    return found.map((seat) => ({ ...seat, ...this.#seatContext(seat.color), allMessages: this.#messages }));
  }

  /** A rematch counts as soon as it is agreed, since its room may open at any moment. */
  neighbours(): Neighbours | undefined {
    const match = this.state?.match;
    return match && { previous: match.previous, rematch: match.rematch?.id ?? null };
  }

  /** Takes the game down, and says whether there was one. Nothing is left to run tasks, so it calls the others itself. */
  async remove(): Promise<boolean> {
    const { state } = this;
    if (!state) return !this.isEmpty;
    for (const color of COLORS) {
      const seat = { id: state.match.id, color, finishedAt: null };
      const owner = state.owners[color];
      if (owner) await ask(this.env.PLAYERS, owner.player, (player) => player.syncSeat(seat, false));
    }
    await reportEnding(this.env, state);
    await this.#erase(state.match.id, REMOVED);
    this.dispatcher.run();
    return true;
  }

  async #erase(game: string, reason: "done" | typeof REMOVED): Promise<void> {
    log(reason === REMOVED ? "game_removed" : "game_erased", { game });
    await this.erase(reason);
    // An entry that stays behind only costs each backup a look at an empty room.
    await removeRoom(this.env.DB, game).catch(() => log("room_still_indexed", { game }));
  }

  /** A room stays for as long as it has a task left, above all its row in the archive. */
  #erasureTime({ match }: RoomState): number {
    return this.heads.length > 0 ? Infinity : (match.finishedAt ?? Infinity) + PRIVATE_LIFE;
  }

  protected override wakeTime(state: RoomState): number {
    return Math.min(this.#time.wakeTime(state.match), this.#erasureTime(state));
  }

  protected override async onAlarm(): Promise<void> {
    const now = await this.#time.now(this.state);
    if (this.state && now >= this.#erasureTime(this.#current(now))) await this.#erase(this.state.match.id, "done");
  }

  protected override logFields(): { game?: string } {
    return { game: this.state?.match.id };
  }

  override workload(): Workload {
    return { ...super.workload(), status: this.state && gameOf(this.state.match).status };
  }

  override async backUp(): Promise<string | undefined> {
    await this.#answer((now) => this.#current(now));
    return super.backUp();
  }

  /** A game that the site has removed, or has archived since the backup, stays as it is. */
  protected override async onRestore(
    { match }: RoomState,
    savedAt: number,
  ): Promise<Edit<RoomState, RoomTask> | undefined> {
    const archived = await findGame(this.env.DB, match.id);
    if (archived === null || (archived && archived.version > match.version)) return undefined;
    return (tx) => resumeRoom(tx, savedAt, archived?.version === match.version);
  }

  /** A WebSocket cannot be returned by an ordinary call, so it comes this way. */
  override async fetch(): Promise<Response> {
    const answer = await this.#answer((now) => acceptSpectator(this.sockets, this.#snapshot(this.#current(now)).json));
    return "value" in answer ? answer.value : Response.json(answer);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const auth = readAuth(message);
    const seat = "token" in auth && (await this.seat(auth.token));
    if (seat && "value" in seat) seatSocket(this.sockets, socket, seat.value);
    else this.sockets.close("close" in auth ? auth.close : "unauthorized", [socket]);
  }
}

keepOldNames(Room, { adopt: "attachSeat", follow: "syncOwner" });
