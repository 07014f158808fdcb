import type { Workload } from "../../api/backup.ts";
import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import type { Created, Joined, Message, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { COLORS, opponent } from "../../engine/index.ts";
import { startClocks } from "../../game/clock.ts";
import type { Command } from "../../game/commands.ts";
import { decide } from "../../game/commands.ts";
import type { ExploredRequest } from "../../game/explored.ts";
import { changeExplored, NOTHING_EXPLORED, upToDate } from "../../game/explored.ts";
import { DAY, PRIVATE_LIFE, SECOND } from "../../game/limits.ts";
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
import { eraseSeatTokens } from "../db/seats.ts";
import type { Neighbours } from "../db/settings.ts";
import type { Env } from "../env.ts";
import { inviteLink } from "../links.ts";
import { log } from "../log.ts";
import { type Edit, REMOVED, StoredObject, type Tasks } from "../objects/base.ts";
import type { Reply } from "../objects/call.ts";
import { ask, keepOldNames, RETRY, unwrap } from "../objects/call.ts";
import type { Ending, Owner, Snapshot, Standing } from "../objects/shapes.ts";
import { eitherBlocks } from "../people.ts";
import { refuse, refuseMoreGames, unavailable } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import { avoidanceOf, keepMutes, muteOpponent, requireNoBlock, seesOtherwise } from "./avoiding.ts";
import { applyStep, changeMatch, firstState, notifierOf, reindex, relist, renewToken, resumeRoom } from "./changes.ts";
import { ROOM_FORMATS } from "./formats.ts";
import {
  alignClocks,
  alignSeat,
  attach,
  detach,
  isNews,
  listedFor,
  reportShortPauses,
  syncEverySeat,
} from "./owners.ts";
import {
  acceptSpectator,
  gameMessage,
  isPresent,
  isSeated,
  isWatching,
  readAuth,
  seatMessage,
  seatSocket,
  socketsOf,
  tellPresence,
} from "./sockets.ts";
import type { NewRoom, RoomState, RoomTask, RoomTransaction } from "./state.ts";
import { exploredBy, MESSAGES } from "./state.ts";
import { endingOf, reportEnding, roomTasks } from "./tasks.ts";
import { Timekeeper } from "./timekeeper.ts";
import { exploredView, gameFor, gameJsonOf, gameOf, linkTo, messagesFor, seatViewOf, snapshotOf } from "./views.ts";

declare module "../env.ts" {
  interface Env {
    ROOMS: DurableObjectNamespace<Room>;
  }
}

export type Newcomer = Omit<seats.Newcomer, "token"> & { owner?: Owner };

/** `addsGame` says that the player has one more game in progress. */
type Attached = Pick<SeatView, "color" | "rematch"> & { addsGame: boolean };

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

  /** After each change, the seats obey their players' mutes and vacations, and the sockets are told. */
  protected override transact(edit: Edit<RoomState, RoomTask>, before: RoomState): RoomState {
    const watching = COLORS.filter((color) => isWatching(this.sockets, color));
    const oldSeats = watching.map((color) => seatMessage(this.#seatView(color)));
    const state = super.transact((tx) => {
      edit(tx);
      keepMutes(tx, before);
      if (COLORS.some((color) => seesOtherwise(before, tx.state, color))) reindex(tx);
      if (!this.#time.isBehind) alignClocks(tx, Date.now());
      reportShortPauses(tx, before, Date.now());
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
    return {
      game: gameFor(state, color),
      color,
      token,
      messages: messagesFor(state, color, this.#messages),
      avoidance: avoidanceOf(state, color),
      watching: isWatching(this.sockets, color),
    };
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

  /** Asks everyone whose list shows this game how they stand, and so on with the players whom they were merged into. */
  async #askPlayers(asked = new Map<string, Standing>()): Promise<Map<string, Standing>> {
    const unasked = this.state ? listedFor(this.state).filter(({ player }) => !asked.has(player)) : [];
    for (const player of new Set(unasked.map((listed) => listed.player))) {
      const standing = await ask(this.env.PLAYERS, player, (other) => other.standing(player), RETRY);
      asked.set(player, standing);
      for (const color of COLORS) {
        if (this.state && isNews(this.state, color, standing))
          this.commit((tx) => alignSeat(tx, color, standing, Date.now()));
      }
    }
    return unasked.length > 0 ? this.#askPlayers(asked) : asked;
  }

  /** A player keeps no list of finished games to tell of a new key, so such a room asks before it trusts a token. */
  async #catchUp(token?: string): Promise<Map<string, Standing> | undefined> {
    const match = this.state?.match;
    return match?.result && (token === undefined || seats.holderOf(match, token)) ? this.#askPlayers() : undefined;
  }

  /** Does one request's work for the seat that this token opens. */
  async #answerSeat<Value>(token: string, work: (color: Color, now: number) => Value): Promise<Reply<Value>> {
    await this.#catchUp(token);
    return this.#answer((now) => work(this.#colorOf(token, now), now));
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
    await this.#answerOnceListed((now) => {
      const step = seats.pair(game, now);
      // The players have heard of a stand-in before, and a tournament tells them of all its games at once.
      if (game.isStandIn || game.terms.tournament) step.events.length = 0;
      if (this.isEmpty) this.#begin(step, game);
    });
  }

  join(invite: string, joiner: Newcomer, listed: boolean | undefined): Promise<Reply<Joined>> {
    return this.#answerOnceListed((now) => {
      const step = new Step(this.#current(now).match, now);
      const color = seats.join(step, invite, { ...joiner, token: randomToken() }, listed);
      if (step.changed) {
        if (eitherBlocks(joiner.owner, this.state!.owners[opponent(color)])) refuse("challenge_refused");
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
  async act(token: string, command: Command, request?: string): Promise<Reply<Snapshot>> {
    const standings = await this.#catchUp(token);
    return this.#answer((now) => {
      const color = this.#colorOf(token, now);
      if (this.isRepeat(request)) return this.#snapshot(this.state!);
      const { match, owners } = this.state!;
      const step = decide(match, color, command, now);
      if (match.quick === "waiting" && command.type === "move" && isPresent(this.sockets, opponent(color)))
        startClocks(step);
      requireNoBlock(this.state!, color, step.match);
      const wantsRematch = (step.match.rematch && !match.rematch) || (step.match.offer && !match.offer);
      if (wantsRematch && standings?.get(owners[color]?.player ?? "")?.isFull) refuseMoreGames();
      this.#commitStep(step, request);
      return this.#snapshot(this.state!);
    }, command.type === "move");
  }

  /** A tournament says that the entrant of this seat has left. It learns how the game ended, unless there is none. */
  async forfeit(color: Color): Promise<Ending | undefined> {
    if (!this.state) return undefined;
    return unwrap(
      await this.#answer((now) => {
        const { match } = this.#current(now);
        if (!match.result) this.#commitStep(decide(match, color, { type: "resign" }, now));
        return endingOf(this.state!.match);
      }),
    );
  }

  seat(token: string): Promise<Reply<SeatView>> {
    return this.#answerSeat(token, (color) => this.#seatView(color));
  }

  muteOpponent(token: string, muted: boolean, request?: string): Promise<Reply<SeatView>> {
    return this.#answerSeat(token, (color) => {
      this.commitOnce(request, (tx) => muteOpponent(tx, color, muted));
      return this.#seatView(color);
    });
  }

  editChannel(
    token: string,
    edit: ChannelEdit,
    request?: string,
  ): Promise<Reply<{ seat: SeatView; subscriptions: Subscriptions }>> {
    return this.#answerSeat(token, (color) => {
      const { subscribers } = this.commitOnce(request, (tx) =>
        notifierOf(tx, color).edit(edit, this.#seatContext(color)),
      );
      return { seat: this.#seatView(color), subscriptions: subscribers[color].subscriptions };
    });
  }

  explored(token: string): Promise<Reply<ExploredView>> {
    return this.#answerSeat(token, (color) => {
      const stored = this.documents.read(exploredBy(color)) ?? NOTHING_EXPLORED;
      return exploredView(upToDate(stored, this.state!.match));
    });
  }

  changeExplored(token: string, request: ExploredRequest): Promise<Reply<ExploredSaved>> {
    return this.#answerSeat(token, (color) => {
      const document = exploredBy(color);
      const stored = this.documents.read(document) ?? NOTHING_EXPLORED;
      const { explored, skipped } = changeExplored(stored, this.state!.match, request);
      if (explored.revision !== stored.revision) this.documents.saveNow(document, explored);
      return { ...exploredView(explored), skipped };
    });
  }

  /** `retry` is made from the old token and the caller's key, so that only the caller can ask again. */
  async replaceToken(token: string, retry: RetryKey): Promise<Reply<SeatLink>> {
    await this.#catchUp(token);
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
  async attachSeat(token: string, owner: Owner, isBelowLimit: boolean): Promise<Reply<Attached>> {
    await this.#catchUp(token);
    return this.#answerOnceListed((now) => {
      const color = this.#colorOf(token, now);
      const { owners, match } = this.state!;
      const player = owners[color]?.player;
      if (player && player !== owner.player) refuse("seat_has_player");
      const addsGame = !player && !match.result;
      if (addsGame && !isBelowLimit) refuseMoreGames();
      if (!player) this.commit((tx) => attach(tx, color, owner));
      return { color, rematch: this.#seatView(color).rematch, addsGame };
    });
  }

  /** A player whose list shows this seat says how they stand. */
  async syncOwner(color: Color, standing: Standing): Promise<void> {
    if (!this.state) return;
    // A merge moves a finished game's row without the room, which then knows the player by an earlier id.
    if (this.state.owners[color]?.player !== standing.player) await this.#askPlayers();
    unwrap(
      await this.#answerOnceListed((now) => {
        this.#current(now);
        this.commit((tx) => alignSeat(tx, color, standing, now));
      }),
    );
  }

  /** Players of format 2 call this in place of `syncOwner`. */
  async follow(color: Color, player: string, next: Owner | null): Promise<{ pausedUntil: number | null } | undefined> {
    const standing: Standing =
      next?.player === player ? { player, owner: next } : { player, ended: true, successor: next ?? undefined };
    await this.syncOwner(color, standing);
    const match = this.state?.owners[color]?.player === player ? this.state.match : undefined;
    return match?.clock && isPlaying(match) ? { pausedUntil: match.seats[color]!.pausedUntil } : undefined;
  }

  /** The seats with their secrets, for a caller that checks one of those itself. There are none if there is no game. */
  async seats(): Promise<SeatWithSecrets[]> {
    await this.#catchUp();
    const answer = await this.#answer((now) => {
      const state = this.#current(now);
      const { match, subscribers, owners } = state;
      return COLORS.filter((color) => match.seats[color]).map((color) => ({
        game: gameFor(state, color),
        color,
        token: match.seats[color]!.token,
        subscriptions: subscribers[color].subscriptions,
        player: owners[color]?.player,
        formerIds: owners[color]?.formerIds,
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
      const report = { id: state.match.id, color, isPlayed: false };
      const player = state.owners[color]?.player;
      if (player) await ask(this.env.PLAYERS, player, (other) => other.syncSeat(player, report));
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
    if (!this.state || now < this.#erasureTime(this.#current(now))) return;
    const { match, listing } = this.state;
    if (listing) await eraseSeatTokens(this.env.DB, match.id);
    await this.#erase(match.id, "done");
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

  /** The rest of a restore comes within a day, and has the game itself if its backup does. */
  protected override get isOpenToRestore(): boolean {
    return this.isEmpty || (!!this.state?.isStandIn && Date.now() - this.state.match.createdAt < DAY);
  }

  /** A game that the site has removed, or has archived since the backup, stays as it is. */
  protected override async onRestore(
    { match, isStandIn }: RoomState,
    savedAt: number,
  ): Promise<Edit<RoomState, RoomTask> | undefined> {
    // A stand-in's own backup is older than it is.
    if (isStandIn && this.state) return undefined;
    const archived = await findGame(this.env.DB, match.id);
    if (archived === null || (archived && archived.version > match.version)) return undefined;
    return (tx) => {
      // A stand-in has told its own players that they hold its seats.
      if (this.state) syncEverySeat({ ...tx, state: this.state });
      tx.state.isStandIn = undefined;
      syncEverySeat(tx);
      resumeRoom(tx, savedAt, archived?.version === match.version);
    };
  }

  protected override onKept(): void {
    if (this.state?.listing && !this.state.match.result) this.commit(relist);
  }

  /** A WebSocket cannot be returned by an ordinary call, so it comes this way. */
  override async fetch(): Promise<Response> {
    const answer = await this.#answer((now) => acceptSpectator(this.sockets, this.#snapshot(this.#current(now)).json));
    return "value" in answer ? answer.value : Response.json(answer);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const auth = readAuth(message);
    const seat = "token" in auth && (await this.seat(auth.token));
    if (!seat || !("value" in seat)) return this.sockets.close("close" in auth ? auth.close : "unauthorized", [socket]);
    seatSocket(this.sockets, socket, seat.value, auth.visible);
    if (this.state?.match.quick !== "waiting" || !COLORS.every((color) => isPresent(this.sockets, color))) return;
    await this.#answer((now) => {
      const step = new Step(this.#current(now).match, now);
      startClocks(step);
      this.#commitStep(step);
    });
  }

  override webSocketClose(socket: WebSocket): void {
    super.webSocketClose(socket);
    if (isSeated(socket)) tellPresence(this.sockets);
  }

  /** A connection that is cut ends this way, with no close. */
  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }
}

keepOldNames(Room, { adopt: "attachSeat" });
