import { DurableObject } from "cloudflare:workers";
import type { Created, Joined, SeatLink, SeatView } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { type Command, decide } from "../../game/commands.ts";
import { HOUR } from "../../game/limits.ts";
import type { RetryKey } from "../../game/match.ts";
import * as seats from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { SubscribedSeat } from "../channels/notifier.ts";
import type { Env } from "../env.ts";
import { inviteLink, seatLink } from "../links.ts";
import { Dispatcher } from "../outbox/dispatcher.ts";
import { type Reply, refuse, reply } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import type { Snapshot } from "../stubs.ts";
import type { Draft } from "./draft.ts";
import { erasureTime, roomJobs } from "./jobs.ts";
import { CLOSE, readAuth, Sockets } from "./sockets.ts";
import { REMOVED, type RoomState } from "./state.ts";
import { RoomStore } from "./store.ts";
import type { Opening } from "./tasks.ts";

declare module "../env.ts" {
  interface Env {
    ROOMS: DurableObjectNamespace<Room>;
  }
}

type Newcomer = Omit<seats.Newcomer, "token">;

const linkTo = ({ origin, match }: RoomState, color: Color): SeatLink =>
  seatLink(origin, match.id, color, match.seats[color]!.token);

/** One game. This is the list of what may be asked of it: game/ decides, the store writes, the dispatcher sends. */
export class Room extends DurableObject<Env> {
  readonly #sockets = new Sockets(this.ctx);
  readonly #store = new RoomStore(this.ctx.storage, this.#sockets, this.env);
  readonly #dispatcher = new Dispatcher(this.ctx, roomJobs(this.#store, this.env));

  /** Does one request's work, and then starts whatever it left to send. */
  #answer<Value>(work: (now: number) => Value): Reply<Value> {
    try {
      return reply(() => work(Date.now()));
    } finally {
      this.#dispatcher.run();
    }
  }

  #snapshot({ match }: RoomState): Snapshot {
    const { version, finishedAt, offer, rematch } = match;
    // An offer of a rematch never lapses, so after a while it stops counting.
    const settled = finishedAt !== null && (!offer || Date.now() - finishedAt > HOUR) && rematch?.ready !== false;
    return { json: this.#store.gameJson, version, finishedAt, settled };
  }

  #commit(step: Step): RoomState {
    return step.changed ? this.#store.commit({ step }) : this.#store.state!;
  }

  #begin(step: Step, origin: string, subscriptions: Opening["subscriptions"] = { white: {}, black: {} }): void {
    const subscribers = {
      white: { subscriptions: subscriptions.white },
      black: { subscriptions: subscriptions.black },
    };
    this.#store.commit({ step, first: { match: step.match, subscribers, owners: {}, lanes: {}, origin } });
  }

  /** With no `terms`, it only looks for the game that `creator.retry` made. */
  create(terms: seats.Terms | undefined, color: Color, creator: Newcomer, origin: string): Reply<Created> {
    return this.#answer((now) => {
      const isNew = terms && this.#store.vacant;
      if (isNew)
        this.#begin(seats.create(terms, color, { ...creator, token: randomToken() }, randomToken(), now), origin);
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
  open(opening: Opening): void {
    this.#answer((now) => {
      if (this.#store.vacant) this.#begin(seats.pair(opening, now), opening.origin, opening.subscriptions);
    });
  }

  join(invite: string, joiner: Newcomer, listed: boolean | undefined): Reply<Joined> {
    return this.#answer((now) => {
      const step = new Step(this.#store.current(now).match, now);
      const color = seats.join(step, invite, { ...joiner, token: randomToken() }, listed);
      const seat = linkTo(this.#commit(step), color);
      return { game: this.#store.game, seat };
    });
  }

  read(): Reply<Snapshot> {
    return this.#answer((now) => this.#snapshot(this.#store.current(now)));
  }

  seat(token: string): Reply<SeatView> {
    return this.#answer((now) => this.#store.seatView(this.#store.seated(token, now).color));
  }

  /** The seats with their secrets, for a caller that checks one of those itself. None if there is no game. */
  seats(): SubscribedSeat[] {
    const answer = this.#answer((now) => {
      const { match, subscribers } = this.#store.current(now);
      const taken = COLORS.filter((color) => match.seats[color]);
      return taken.map((color) => ({ ...this.#store.seatContext(color), ...subscribers[color] }));
    });
    return "value" in answer ? answer.value : [];
  }

  act(token: string, command: Command): Reply<Snapshot> {
    return this.#answer((now) => {
      const { state, color } = this.#store.seated(token, now);
      return this.#snapshot(this.#commit(decide(state.match, color, command, now)));
    });
  }

  /** `retry` is made from the old token and the caller's key, so that only the caller can ask again. */
  replaceToken(token: string, retry: RetryKey): Reply<SeatLink> {
    return this.#answer((now) => {
      const again = seats.seatMintedBy(this.#store.current(now).match, retry, now);
      if (again) return linkTo(this.#store.state!, again);
      const { state, color } = this.#store.seated(token, now);
      const step = new Step(state.match, now);
      seats.replaceToken(step, color, randomToken(), retry, randomToken());
      this.#sockets.close("unauthorized", color);
      const edit = (draft: Draft): void => {
        draft.notifier(color).removeAll();
        if (state.match.previous) draft.owe({ kind: "tokenReplaced", color });
      };
      return linkTo(this.#store.commit({ step, edit }), color);
    });
  }

  forgetRematchToken(color: Color): void {
    this.#answer((now) => {
      const step = new Step(this.#store.current(now).match, now);
      seats.forgetRematchToken(step, color);
      this.#commit(step);
    });
  }

  editChannel(token: string, edit: ChannelEdit): Reply<{ seat: SeatView; subscriptions: Subscriptions }> {
    return this.#answer((now) => {
      const store = this.#store;
      const { color } = store.seated(token, now);
      const { subscribers } = store.commit({
        edit: (draft) => draft.notifier(color).edit(edit, store.seatContext(color)),
      });
      return { seat: store.seatView(color), subscriptions: subscribers[color].subscriptions };
    });
  }

  /** Says whether there was a game. */
  async remove(): Promise<boolean> {
    if (this.#store.vacant) return false;
    await this.#store.erase(REMOVED);
    this.#dispatcher.run();
    return true;
  }

  /** Only a WebSocket comes this way. */
  override fetch(): Response {
    const answer = this.#answer((now) => {
      const { json } = this.#snapshot(this.#store.current(now));
      return this.#sockets.full ? refuse("too_many_sockets", { seconds: 60 }) : this.#sockets.accept(json);
    });
    return "value" in answer ? answer.value : Response.json(answer);
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    const auth = readAuth(message);
    const seat = "token" in auth && this.seat(auth.token);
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
      const now = Date.now();
      if (this.#store.state && now >= erasureTime(this.#store.current(now))) await this.#store.erase(undefined);
    });
  }
}
