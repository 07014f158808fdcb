import { DurableObject } from "cloudflare:workers";
import type { Created, Joined, SeatLink, SeatView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { type Command, decide } from "../../game/commands.ts";
import { HOUR, MINUTE } from "../../game/limits.ts";
import type { RetryKey } from "../../game/match.ts";
import * as seats from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import { viewOf } from "../../game/view.ts";
import type { Env } from "../env.ts";
import { inviteLink, seatLink } from "../links.ts";
import { describeError, log } from "../log.ts";
import { type Reply, refuse, reply } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import { Keeper } from "./keeper.ts";
import * as mailbox from "./mailbox.ts";
import { CLOSE, MAX_SOCKET_MESSAGE } from "./sockets.ts";
import type { RoomState } from "./store.ts";
import { CHANNEL_KINDS, type ChannelRequest, editChannels, inheritChannels, removeChannel } from "./subscriptions.ts";

/** The public game, already written out, since most callers only pass it on. */
export interface Snapshot {
  json: string;
  version: number;
  finishedAt: number | null;
  /** Finished, with no offer or rematch about to change it. */
  settled: boolean;
}

type Newcomer = Omit<seats.Newcomer, "token">;

const linkTo = ({ origin, match }: RoomState, color: Color): SeatLink =>
  seatLink(origin, match.id, color, match.seats[color]!.token);

/** One game. This is the list of what the Worker may ask of it; game/ decides, and the keeper stores. */
export class Room extends DurableObject<Env> {
  readonly #keeper = new Keeper(this.ctx, this.env);

  #snapshot({ match }: RoomState): Snapshot {
    const { version, finishedAt, offer, rematch } = match;
    // An offer of a rematch never lapses, so after a while it stops counting.
    const settled = finishedAt !== null && (!offer || Date.now() - finishedAt > HOUR) && rematch?.ready !== false;
    return { json: this.#keeper.gameJson(), version, finishedAt, settled };
  }

  #commit(step: Step): RoomState {
    return step.changed ? this.#keeper.commit({ step }) : this.#keeper.state!;
  }

  /** With no `terms`, it only looks for the game that `creator.retry` made. */
  create(terms: seats.Terms | undefined, color: Color, creator: Newcomer, origin: string): Reply<Created> {
    return reply(() => {
      const now = Date.now();
      const keeper = this.#keeper;
      const isNew = terms && keeper.vacant;
      if (isNew) {
        const step = seats.create(terms, color, { ...creator, token: randomToken() }, randomToken(), now);
        keeper.commit({ step }, { match: step.match, channels: { white: {}, black: {} }, origin });
      }
      const state = keeper.current(now);
      const { match } = state;
      const seated = isNew ? color : (seats.seatMintedBy(match, creator.retry, now) ?? refuse("key_expired"));
      return { game: viewOf(match), seat: linkTo(state, seated), invite: inviteLink(origin, match.id, match.invite!) };
    });
  }

  createRematch(previousJson: string): void {
    if (!this.#keeper.vacant) return;
    const previous: RoomState = JSON.parse(previousJson);
    const step = seats.createRematch(previous.match, Date.now());
    this.#keeper.commit({ step }, { match: step.match, channels: inheritChannels(previous), origin: previous.origin });
  }

  join(invite: string, joiner: Newcomer, listed: boolean | undefined): Reply<Joined> {
    return reply(() => {
      const now = Date.now();
      const step = new Step(this.#keeper.current(now).match, now);
      const color = seats.join(step, invite, { ...joiner, token: randomToken() }, listed);
      const state = this.#commit(step);
      return { game: viewOf(state.match), seat: linkTo(state, color) };
    });
  }

  read(): Reply<Snapshot> {
    return reply(() => this.#snapshot(this.#keeper.current(Date.now())));
  }

  seat(token: string): Reply<SeatView> {
    return reply(() => this.#keeper.seatView(this.#keeper.seated(token, Date.now()).color));
  }

  act(token: string, command: Command): Reply<Snapshot> {
    return reply(() => {
      const now = Date.now();
      const { state, color } = this.#keeper.seated(token, now);
      return this.#snapshot(this.#commit(decide(state.match, color, command, now)));
    });
  }

  /** `retry` is made from the old token and the caller's key, so that only the caller can ask again. */
  replaceToken(token: string, retry: RetryKey): Reply<SeatLink> {
    return reply(() => {
      const now = Date.now();
      const keeper = this.#keeper;
      const again = seats.seatMintedBy(keeper.current(now).match, retry, now);
      if (again) return linkTo(keeper.state!, again);
      const { state, color } = keeper.seated(token, now);
      const step = new Step(state.match, now);
      seats.replaceToken(step, color, randomToken(), retry, randomToken());
      keeper.sockets.close("unauthorized", color);
      const replaced = keeper.commit({
        step,
        edit(channels, outbox) {
          for (const kind of CHANNEL_KINDS) removeChannel({ channels: channels[color], color, outbox }, kind);
        },
      });
      return linkTo(replaced, color);
    });
  }

  editChannels(token: string, request: ChannelRequest): Reply<{ seat: SeatView; secret?: string }> {
    return reply(() => {
      const keeper = this.#keeper;
      const { state, color } = keeper.seated(token, Date.now());
      const desk = { match: state.match, color, watching: keeper.sockets.isWatching(color) };
      const { channels } = keeper.commit({
        edit: (edited, outbox) => editChannels({ ...desk, channels: edited[color], outbox }, request),
      });
      return { seat: keeper.seatView(color), secret: channels[color].webhook?.secret };
    });
  }

  addressToConfirm(token: string): Reply<{ address: string; proof: string }> {
    return reply(() => {
      const { address, proof } = mailbox.findConfirmable(this.#keeper, token).email;
      return { address, proof };
    });
  }

  confirmAddress(token: string): Reply<void> {
    return reply(() => mailbox.confirmAddress(this.#keeper, token));
  }

  unsubscribe(addressHash: string): Promise<void> {
    return mailbox.unsubscribe(this.#keeper, addressHash);
  }

  receiveReply(mail: mailbox.MailedReply): Promise<boolean> {
    return mailbox.receiveReply(this.#keeper, mail);
  }

  /** Says whether there was a game. */
  async remove(): Promise<boolean> {
    if (this.#keeper.vacant) return false;
    await this.#keeper.erase("removed");
    return true;
  }

  /** Only a WebSocket comes this way. */
  override fetch(): Response {
    const answer = reply(() => {
      const { sockets } = this.#keeper;
      const { json } = this.#snapshot(this.#keeper.current(Date.now()));
      return sockets.full ? refuse("too_many_sockets", { seconds: 60 }) : sockets.accept(json);
    });
    return "value" in answer ? answer.value : Response.json(answer);
  }

  override webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): void {
    const close = (why: keyof typeof CLOSE): void => socket.close(CLOSE[why], why);
    const size = typeof message === "string" ? message.length : message.byteLength;
    const token = size <= MAX_SOCKET_MESSAGE ? tokenIn(message) : undefined;
    if (token === undefined) close(size > MAX_SOCKET_MESSAGE ? "tooLarge" : "badMessage");
    else {
      const answer = this.seat(token);
      if ("value" in answer) this.#keeper.sockets.seat(socket, answer.value);
      else close("unauthorized");
    }
  }

  /** Unanswered, a close leaves the client's end hanging, and the socket still counted. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  /** Cloudflare retries a failing alarm only six times, so a failure sets the next one itself. */
  override async alarm(): Promise<void> {
    try {
      await this.#keeper.wake();
    } catch (error) {
      log("alarm_failed", { game: this.#keeper.state?.match.id, error: describeError(error) });
      await this.ctx.storage.setAlarm(Date.now() + MINUTE);
    }
  }
}

function tokenIn(message: string | ArrayBuffer): string | undefined {
  try {
    const { type, token } = JSON.parse(message as string);
    return type === "auth" && typeof token === "string" ? token : undefined;
  } catch {
    return undefined;
  }
}
