import type { Workload } from "../../api/backup.ts";
import type { Created, Joined } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import { startClocks } from "../../game/clock.ts";
import { decide } from "../../game/commands.ts";
import { type Forfeit, forfeit } from "../../game/ending.ts";
import { type ComputerLevel, computerIn, moverAt } from "../../game/match.ts";
import { standStill } from "../../game/outage.ts";
import * as seats from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { type VoteRequest, vote } from "../../game/votes.ts";
import { removeRoom } from "../db/backup.ts";
import { findGame } from "../db/games.ts";
import type { Neighbours } from "../db/settings.ts";
import type { Env } from "../env.ts";
import { inviteLink } from "../links.ts";
import { log } from "../log.ts";
import { type CallOptions, type Remote, remote, replyOf } from "../objects/rpc.ts";
import type { Ending, Owner, SeatAccess, Snapshot } from "../objects/shapes.ts";
import { type Edit, REMOVED } from "../objects/store.ts";
import { StoredObject } from "../objects/stored-object.ts";
import { peerPlayer, type RoomPeer } from "../peers.ts";
import { eitherBlocks } from "../people.ts";
import { tokenFor } from "../player-key.ts";
import { refuse, refuseMoreGames, requireRoomForComputer } from "../problem.ts";
import { digest, randomToken } from "../secrets.ts";
import { requireNoBlock } from "./avoiding.ts";
import { RoomContext, type Seated } from "./context.ts";
import { MailedInvites } from "./mailed-invites.ts";
import { carryMessages } from "./messages.ts";
import { attach, syncEverySeat } from "./owners.ts";
import { Seats } from "./seats.ts";
import { acceptSpectator, hasCome, readAuth, seatSocket } from "./sockets.ts";
import type { NewRoom, RoomState, RoomTask, RoomTransaction } from "./state.ts";
import { applyStep, changeMatch, firstState, relist, resumeRoom, type SeatCommand, withRandomValues } from "./steps.ts";
import { endingOf, reportEnding } from "./tasks.ts";
import { gameOf, linkTo } from "./views.ts";

export type Newcomer = Omit<seats.Newcomer, "token"> & { owner?: Owner };

/** A new game's terms, with the level of the computer if that takes the other seat. */
type NewTerms = seats.Terms & { computer?: ComputerLevel };

const VOTER_HASH_LENGTH = 8;

function firstStep({ computer, ...terms }: NewTerms, color: Color, creator: seats.Newcomer): Step {
  const [token, now] = [randomToken(), Date.now()];
  if (computer) return seats.createAgainstComputer(terms, color, creator, { computer, token }, now);
  return (terms.crowd ? seats.createAgainstCrowd : seats.create)(terms, color, creator, token, now);
}

export const roomAt = (env: Env, id: string, options?: CallOptions): Remote<Room> => remote(env.ROOMS, id, options);

/** One game. The rules in game/ decide, and the room stores what they decide and tells everyone. */
export class Room extends StoredObject<RoomState, RoomTask> implements RoomPeer {
  readonly #room = new RoomContext(this.ctx, this.env);
  protected readonly store = this.#room.store;
  protected readonly listingTask = "register";
  readonly seats = new Seats(this.#room);
  readonly mailedInvites = new MailedInvites(this.#room);

  #begin(step: Step, room: Omit<NewRoom, keyof seats.Pairing>): void {
    this.store.create(firstState(step, room), (tx) => {
      for (const color of COLORS) if (room.owners?.[color]) attach(tx, color, room.owners[color]);
      if (room.unread?.length) carryMessages(tx, room.unread);
      tx.outbox.add({ kind: "register" });
      applyStep(tx, step);
    });
  }

  /** Begins a game with one seat filled. With no `terms`, it only looks for the game that `creator.request` made. */
  async create(
    terms: NewTerms | undefined,
    color: Color,
    creator: Newcomer & { computerGames?: number },
    origin: string,
  ): Promise<Created> {
    const isNew = terms && this.store.isEmpty;
    if (isNew) {
      const token = tokenFor(creator.owner, { id: terms.id, color });
      if (terms.computer) requireRoomForComputer(creator.computerGames);
      const step = firstStep(terms, color, { ...creator, token });
      this.#begin(step, { origin, owners: { [color]: creator.owner } });
    }
    const created = await this.#room.upToDate((state, now) => {
      const { match } = state;
      const seated = isNew ? color : (seats.seatMintedBy(match, creator.request, now) ?? refuse("key_expired"));
      return {
        game: gameOf(match),
        seat: linkTo(state, seated),
        invite: match.invite ? inviteLink(origin, match.id, match.invite) : null,
      };
    });
    await this.#room.waitUntilListed();
    return created;
  }

  /** Begins a game with both seats filled. A repeat changes nothing. */
  async start(game: NewRoom): Promise<void> {
    const step = seats.pair(game, Date.now());
    if (game.isUnannounced) step.events.length = 0;
    if (this.store.isEmpty) this.#begin(step, game);
    await this.#room.waitUntilListed();
  }

  async join(invite: string, joiner: Newcomer, listed: boolean | undefined): Promise<Joined> {
    const joined = await this.#room.upToDate(({ match, owners }, now) => {
      const step = new Step(match, now);
      const token = tokenFor(joiner.owner, { id: match.id, color: match.seats.white ? "black" : "white" });
      const color = seats.join(step, invite, { ...joiner, token }, listed);
      if (step.changed) {
        if (eitherBlocks(joiner.owner, owners[opponent(color)])) refuse("challenge_refused");
        this.store.update((tx) => {
          if (joiner.owner) attach(tx, color, joiner.owner);
          applyStep(tx, step);
        });
      }
      const state = this.store.requireState();
      return { game: gameOf(state.match), seat: linkTo(state, color) };
    });
    await this.#room.waitUntilListed();
    return joined;
  }

  checkInvite(invite: string): Promise<Game> {
    return this.#room.upToDate(({ match }) => {
      seats.invitedSeat(match, invite);
      return gameOf(match);
    });
  }

  read(): Promise<Snapshot> {
    return this.#room.upToDate(() => this.#room.snapshot());
  }

  #carryOut({ color, now, player }: Seated, command: SeatCommand, request: string | undefined): void {
    const state = this.store.requireState();
    const { match } = state;
    const step = decide(match, color, withRandomValues(command), now);
    const mayStartClocks = match.quick === "waiting" && command.type === "move";
    if (mayStartClocks && hasCome(this.store.sockets, opponent(color), match)) startClocks(step);
    requireNoBlock(state, color, step.match);
    const wantsRematch = (step.match.rematch && !match.rematch) || (step.match.offer && !match.offer);
    if (wantsRematch && match.result && player?.isFull) refuseMoreGames();
    if (wantsRematch && match.result && computerIn(match)) requireRoomForComputer(player?.computerGames);
    this.#room.saveStep(step, request);
  }

  /** Carries out a seat's command, such as a move. */
  act(access: SeatAccess, command: SeatCommand, request?: string): Promise<Snapshot> {
    const act = (seat: Seated): Snapshot => {
      if (!this.store.isRepeat(request)) this.#carryOut(seat, command, request);
      return this.#room.snapshot();
    };
    if (command.type !== "move") return this.#room.asSeat(access, act);
    // The side is that of the move's own ply, so that a repeat is for the same side as the first copy.
    return this.#room.asSeat(access, act, { choose: (match) => moverAt(match, command.ply), isMove: true });
  }

  /** A vote changes no list and tells no channel, so it costs one row. */
  vote({ voter, network, ...request }: VoteRequest): Promise<Snapshot> {
    return this.#room.upToDate(({ match }, now) => {
      // Nobody knows the token of the crowd's seat, so it salts the hashes, which differ in each turn.
      const salt = `${match.crowd && match.seats[match.crowd.color]!.token} ${request.ply}`;
      const hashed = (text: string): string => digest(`${salt} ${text}`).slice(0, VOTER_HASH_LENGTH);
      const step = new Step(match, now);
      vote(step, { ...request, voter: hashed(voter), network: hashed(network) });
      if (step.changed) this.store.update(({ state }) => Object.assign(state, { match: step.match }));
      return this.#room.snapshot();
    });
  }

  /** A tournament says that the entrant of this seat has gone. It learns how the game ended, unless there is none. */
  async forfeit(color: Color, why: Forfeit): Promise<Ending | undefined> {
    if (!this.store.state) return undefined;
    return this.#room.upToDate(({ match }, now) => {
      if (!match.result) this.store.update((tx) => changeMatch(tx, now, (step) => forfeit(step, color, why)));
      return endingOf(this.store.requireState().match);
    });
  }

  /** A rematch counts as soon as it is agreed, since its room may open at any moment. */
  neighbours(): Neighbours | undefined {
    const match = this.store.state?.match;
    return match && { previous: match.previous, rematch: match.rematch?.id ?? null };
  }

  /** Takes the game down, and says whether there was one. Nothing is left to run tasks, so it calls the others itself. */
  async remove(): Promise<boolean> {
    const { state } = this.store;
    if (!state) return !this.store.isEmpty;
    const { id } = state.match;
    for (const color of COLORS) {
      const player = state.owners[color]?.player;
      if (player) await peerPlayer(this.env, player).games.syncSeat(player, { id, color, isPlayed: false });
    }
    await reportEnding(this.env, state);
    await this.#erase(id, REMOVED);
    return true;
  }

  async #erase(game: string, reason: "done" | typeof REMOVED): Promise<void> {
    log(reason === REMOVED ? "game_removed" : "game_erased", { game });
    await this.store.erase(reason);
    // An entry that stays behind only costs each backup a look at an empty room.
    await removeRoom(this.env.DB, game).catch(() => log("room_still_indexed", { game }));
  }

  protected override async onAlarm(): Promise<void> {
    await this.#room.upToDate((state, now) =>
      now >= this.#room.erasureTime(state) ? this.#erase(state.match.id, "done") : undefined,
    );
  }

  override workload(): Workload {
    return { ...super.workload(), status: this.store.state && gameOf(this.store.state.match).status };
  }

  override async backUp(): ReturnType<StoredObject["backUp"]> {
    return this.store.state && this.#room.upToDate(() => super.backUp());
  }

  protected override onThaw(tx: RoomTransaction, since: number): void {
    changeMatch(tx, Date.now(), (step) => standStill(step, since));
  }

  /** A game that the site has removed, or has archived since the backup, stays as it is. */
  protected override async onRestore(
    { match }: RoomState,
    savedAt: number,
  ): Promise<Edit<RoomState, RoomTask> | undefined> {
    const archived = await findGame(this.env.DB, match.id);
    if (archived === null || (archived && archived.version > match.version)) return undefined;
    return (tx) => {
      syncEverySeat(tx);
      resumeRoom(tx, savedAt, archived?.version === match.version);
    };
  }

  protected override onRestoreSkipped(): void {
    if (this.store.state?.listing && !this.store.state.match.result) this.store.update(relist);
  }

  /** A WebSocket cannot be returned by an ordinary call, so it comes this way. */
  override async fetch(): Promise<Response> {
    const accept = (): Response => acceptSpectator(this.store.sockets, this.#room.snapshot().json);
    const reply = await replyOf(() => this.admit().then(() => this.#room.upToDate(accept)));
    this.store.runner.run();
    return reply.ok ? reply.value : Response.json(reply);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const { sockets, runner } = this.store;
    const auth = readAuth(message);
    if ("close" in auth) return sockets.close(auth.close, [socket]);
    const seat = await replyOf(() => this.seats.read(auth));
    if (seat.ok) seatSocket(sockets, socket, seat.value, auth);
    else sockets.close("unauthorized", [socket]);
    if (seat.ok) await this.#room.noteSockets();
    runner.run();
  }

  override webSocketClose(socket: WebSocket): void {
    super.webSocketClose(socket);
    this.#room.noteClose(socket);
  }

  /** A connection that is cut ends this way, with no close. */
  override webSocketError(socket: WebSocket): void {
    this.webSocketClose(socket);
  }
}
