import { DurableObject } from "cloudflare:workers";
import type { Workload } from "../../api/backup.ts";
import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import type { Created, Joined, SeatLink, SeatView } from "../../api/index.ts";
import { toJson } from "../../api/json.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { type Command, decide } from "../../game/commands.ts";
import type { ExploredRequest } from "../../game/explored.ts";
import { HOUR, MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import type { RetryKey } from "../../game/match.ts";
import { isPlaying } from "../../game/match.ts";
import * as seats from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { WithMessages } from "../channels/channel.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { SubscribedSeat, Subscriber } from "../channels/notifier.ts";
import type { Neighbours } from "../db/settings.ts";
import type { Env } from "../env.ts";
import { inviteLink, seatLink } from "../links.ts";
import type { Reply } from "../objects/call.ts";
import { reply, unwrap } from "../objects/call.ts";
import { Dispatcher } from "../outbox/dispatcher.ts";
import { type Restoring, workloadOf } from "../outbox/saved.ts";
import type { Owner } from "../owner.ts";
import { refuse } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import type { Snapshot } from "../snapshot.ts";
import { areWritesFailing } from "../storage/writes.ts";
import { restoreRoom, saveRoom } from "./backup.ts";
import type { Draft } from "./draft.ts";
import { erasureTime, roomJobs } from "./jobs.ts";
import { attaching, following, replacingLink } from "./ownership.ts";
import { CLOSE, readAuth, Sockets } from "./sockets.ts";
import { REMOVED, type RoomState } from "./state.ts";
import { RoomStore } from "./store.ts";
import type { RoomOpening } from "./tasks.ts";

declare module "../env.ts" {
  interface Env {
    ROOMS: DurableObjectNamespace<Room>;
  }
}

export type Newcomer = Omit<seats.Newcomer, "token"> & { owner?: Owner };

/** How long a change of player waits for the index, so that their list shows it as soon as it is answered. */
const PATIENCE = SECOND;

const linkTo = ({ origin, match }: RoomState, color: Color): SeatLink =>
  seatLink(origin, match.id, color, match.seats[color]!.token);

/** One game. This is the list of what may be asked of it: game/ decides, the store writes, the dispatcher sends. */
export class Room extends DurableObject<Env> {
  readonly #sockets = new Sockets(this.ctx);
  readonly #store = new RoomStore(this.ctx.storage, this.#sockets, this.env);
  readonly #dispatcher = new Dispatcher(this.ctx, roomJobs(this.#store, this.env));

  /** Does one request's work, and then starts whatever it left to send. */
  async #answer<Value>(work: (now: number) => Value, isMove = false): Promise<Reply<Value>> {
    const now = await this.#store.time.now(this.#store.state, isMove);
    try {
      return reply(() => work(now));
    } finally {
      this.#dispatcher.run();
    }
  }

  /** The same, for work that may change whose seats these are. A move never comes this way. */
  async #answerOnceListed<Value>(work: (now: number) => Value): Promise<Reply<Value>> {
    const answer = await this.#answer(work);
    await this.#dispatcher.settle(["index", "report", "enrol"], PATIENCE);
    return answer;
  }

  #snapshot({ match }: RoomState): Snapshot {
    const { version, finishedAt, offer, rematch } = match;
    // An offer of a rematch never lapses, so after a while it stops counting.
    const settled = finishedAt !== null && (!offer || Date.now() - finishedAt > HOUR) && rematch?.ready !== false;
    const unavailable = finishedAt === null && (this.#store.time.isBehind || areWritesFailing());
    const json = unavailable ? toJson({ ...this.#store.game, unavailable }) : this.#store.gameJson;
    return { json, version, finishedAt, settled, ...(unavailable && { unavailable }) };
  }

  #commit(step: Step): RoomState {
    return step.changed ? this.#store.commit({ step }) : this.#store.state!;
  }

  #begin(
    step: Step,
    { origin, subscriptions, owners, muting, challenge }: Omit<RoomOpening, keyof seats.Pairing>,
  ): void {
    const subscriber = (color: Color): Subscriber => ({ subscriptions: subscriptions?.[color] ?? {} });
    const subscribers = { white: subscriber("white"), black: subscriber("black") };
    const first = { match: step.match, subscribers, owners: {}, muting, challenge, lanes: {}, origin };
    function edit(draft: Draft): void {
      attaching(owners)(draft);
      draft.owe({ kind: "enrol" });
    }
    this.#store.commit({ step, first, edit });
  }

  /** With no `terms`, it only looks for the game that `creator.retry` made. */
  create(terms: seats.Terms | undefined, color: Color, creator: Newcomer, origin: string): Promise<Reply<Created>> {
    return this.#answerOnceListed((now) => {
      const isNew = terms && this.#store.vacant;
      if (isNew) {
        const step = seats.create(terms, color, { ...creator, token: randomToken() }, randomToken(), now);
        this.#begin(step, { origin, owners: { [color]: creator.owner } });
      }
      const state = this.#store.current(now);
      const { match } = state;
      const seated = isNew ? color : (seats.seatMintedBy(match, creator.retry, now) ?? refuse("key_expired"));
      return {
        game: this.#store.game,
        seat: linkTo(state, seated),
        invite: inviteLink(origin, match.id, match.invite!),
      };
    });
  }

  /** Begins a game with both seats filled. A repeat changes nothing. */
  async open(opening: RoomOpening): Promise<void> {
    await this.#answerOnceListed((now) => this.#store.vacant && this.#begin(seats.pair(opening, now), opening));
  }

  join(invite: string, joiner: Newcomer, listed: boolean | undefined): Promise<Reply<Joined>> {
    return this.#answerOnceListed((now) => {
      const step = new Step(this.#store.current(now).match, now);
      const color = seats.join(step, invite, { ...joiner, token: randomToken() }, listed);
      if (step.changed) this.#store.commit({ step, edit: attaching({ [color]: joiner.owner }) });
      return { game: this.#store.game, seat: linkTo(this.#store.state!, color) };
    });
  }

  checkInvite(invite: string): Promise<Reply<Joined["game"]>> {
    return this.#answer((now) => {
      seats.invitedSeat(this.#store.current(now).match, invite);
      return this.#store.game;
    });
  }

  /** Gives a seat that has no player to one, and tells of the rematch that followed. */
  adopt(token: string, owner: Owner, hasPlace: boolean): Promise<Reply<Pick<SeatView, "color" | "rematch">>> {
    return this.#answerOnceListed((now) => {
      const { state, color } = this.#store.seated(token, now);
      const player = state.owners[color]?.player;
      if (player && player !== owner.player) refuse("seat_has_player");
      if (!player && !hasPlace && !state.match.result) refuse("too_many_games", { count: MAX_GAMES_IN_PROGRESS });
      if (!player) this.#store.commit({ edit: attaching({ [color]: owner }) });
      return { color, rematch: this.#store.seatView(color).rematch };
    });
  }

  /** A seat's player says how they now stand. If the seat's clock can run, they learn until when it is paused. */
  async follow(color: Color, player: string, owner: Owner | null): Promise<{ pausedUntil: number | null } | undefined> {
    const answer = await this.#answerOnceListed((now) => {
      const change = following(this.#store.current(now), color, player, owner, now);
      const { match, owners } = change ? this.#store.commit(change) : this.#store.state!;
      const hasClock = owners[color]?.player === player && isPlaying(match) && match.clock;
      return hasClock ? { pausedUntil: match.seats[color]!.pausedUntil } : undefined;
    });
    return "value" in answer ? answer.value : undefined;
  }

  read(): Promise<Reply<Snapshot>> {
    return this.#answer((now) => this.#snapshot(this.#store.current(now)));
  }

  seat(token: string): Promise<Reply<SeatView>> {
    return this.#answer((now) => this.#store.seatView(this.#store.seated(token, now).color));
  }

  muteOpponent(token: string, muted: boolean): Promise<Reply<SeatView>> {
    return this.#answer((now) => {
      const { color } = this.#store.seated(token, now);
      this.#store.commit({ edit: (draft) => draft.setMuting(color, muted) });
      return this.#store.seatView(color);
    });
  }

  explored(token: string): Promise<Reply<ExploredView>> {
    return this.#answer((now) => {
      const { state, color } = this.#store.seated(token, now);
      return this.#store.explored.read(state.match, color);
    });
  }

  changeExplored(token: string, request: ExploredRequest): Promise<Reply<ExploredSaved>> {
    return this.#answer((now) => {
      const { state, color } = this.#store.seated(token, now);
      return this.#store.explored.change(state.match, color, request);
    });
  }

  /** The seats with their secrets, for a caller that checks one of those itself. None if there is no game. */
  async seats(): Promise<SubscribedSeat[]> {
    const answer = await this.#answer((now) => {
      const { match, subscribers, owners } = this.#store.current(now);
      const taken = COLORS.filter((color) => match.seats[color]);
      return taken.map((color) => ({
        game: this.#store.game,
        color,
        token: match.seats[color]!.token,
        ...subscribers[color],
        player: owners[color]?.player,
      }));
    });
    return "value" in answer ? answer.value : [];
  }

  /** Apart, since a long chat would cost a Worker much of its CPU time. */
  async seatsWithMessages(): Promise<WithMessages<SubscribedSeat>[]> {
    const store = this.#store;
    return (await this.seats()).map((seat) => ({
      ...seat,
      ...store.seatContext(seat.color),
      allMessages: store.messages,
    }));
  }

  act(token: string, command: Command): Promise<Reply<Snapshot>> {
    return this.#answer((now) => {
      const { state, color } = this.#store.seated(token, now);
      return this.#snapshot(this.#commit(decide(state.match, color, command, now)));
    }, command.type === "move");
  }

  /** `retry` is made from the old token and the caller's key, so that only the caller can ask again. */
  replaceToken(token: string, retry: RetryKey): Promise<Reply<SeatLink>> {
    return this.#answerOnceListed((now) => {
      const again = seats.seatMintedBy(this.#store.current(now).match, retry, now);
      if (again) return linkTo(this.#store.state!, again);
      const { state, color } = this.#store.seated(token, now);
      return linkTo(this.#store.commit(replacingLink(state, color, now, retry)), color);
    });
  }

  async forgetRematchToken(color: Color): Promise<void> {
    await this.#answer((now) => {
      const step = new Step(this.#store.current(now).match, now);
      seats.forgetRematchToken(step, color);
      this.#commit(step);
    });
  }

  editChannel(token: string, edit: ChannelEdit): Promise<Reply<{ seat: SeatView; subscriptions: Subscriptions }>> {
    return this.#answer((now) => {
      const store = this.#store;
      const { color } = store.seated(token, now);
      const { subscribers } = store.commit({
        edit: (draft) => draft.notifier(color).edit(edit, store.seatContext(color)),
      });
      return { seat: store.seatView(color), subscriptions: subscribers[color].subscriptions };
    });
  }

  /** A rematch counts as soon as it is agreed, since its room may open at any moment. */
  neighbours(): Neighbours | undefined {
    const match = this.#store.state?.match;
    return match && { previous: match.previous, rematch: match.rematch?.id ?? null };
  }

  /** Says whether there was a game. */
  async remove(): Promise<boolean> {
    if (this.#store.vacant) return false;
    const { match, challenge, owners = {} } = this.#store.state ?? {};
    for (const color of COLORS) {
      const player = owners[color]?.player;
      if (player) await this.env.PLAYERS.getByName(player).report({ id: match!.id, color, finishedAt: null }, false);
    }
    if (challenge) await this.env.PLAYERS.getByName(challenge.player).freePlace(challenge.id, match!.id, undefined);
    await this.#store.erase(REMOVED);
    this.#dispatcher.run();
    return true;
  }

  /** Nothing if there is no game. */
  async backUp(): Promise<string | undefined> {
    return unwrap(await this.#answer((now) => this.#store.state && this.#store.current(now) && saveRoom(this.#store)));
  }

  async restore(saved: Restoring): Promise<boolean> {
    const restored = await restoreRoom(this.#store, this.env.DB, saved);
    await this.#dispatcher.settle(["index", "report", "enrol", "archive"], PATIENCE);
    return restored;
  }

  workload(): Workload {
    const { state } = this.#store;
    return { ...workloadOf(state?.lanes ?? {}), status: state && this.#store.game.status };
  }

  /** Only a WebSocket comes this way. */
  override async fetch(): Promise<Response> {
    const answer = await this.#answer((now) => {
      const { json } = this.#snapshot(this.#store.current(now));
      return this.#sockets.accept(json);
    });
    return "value" in answer ? answer.value : Response.json(answer);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const auth = readAuth(message);
    const seat = "token" in auth && (await this.seat(auth.token));
    const why = "close" in auth ? auth.close : "unauthorized";
    if (seat && "value" in seat) this.#sockets.seat(socket, seat.value);
    else socket.close(CLOSE[why], why);
  }

  /** Unanswered, a close leaves the client's end hanging, and the socket still counted. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  override alarm(): Promise<void> {
    return this.#dispatcher.wake(async () => {
      const now = await this.#store.time.now(this.#store.state);
      if (this.#store.state && now >= erasureTime(this.#store.current(now))) await this.#store.erase(undefined);
    });
  }
}
