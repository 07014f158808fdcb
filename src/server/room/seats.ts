// The part of a room that serves its two seats: what is private to each, their links, and their players.

import type { ExploredSaved, ExploredView } from "../../api/explored.ts";
import type { SeatLink, SeatView } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { changeExplored, type ExploredRequest, NOTHING_EXPLORED, upToDate } from "../../game/explored.ts";
import { type IdempotentRequest, turnOf } from "../../game/match.ts";
import { forgetRematchToken, seatMintedBy } from "../../game/seats.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { Owner, PlayerStatus, SeatAccess } from "../objects/shapes.ts";
import type { AttachedSeat, SeatWithMessages, SeatWithSecrets } from "../peers.ts";
import { isKey } from "../player-key.ts";
import { refuse, refuseMoreGames } from "../problem.ts";
import { randomId } from "../secrets.ts";
import { requireSeat } from "./access.ts";
import { type Muting, muteOpponent } from "./avoiding.ts";
import type { RoomContext } from "./context.ts";
import { markRead } from "./messages.ts";
import { applyStatus, attach } from "./owners.ts";
import { socketsOf } from "./sockets.ts";
import { exploredBy, messagesIn, noteBy, noteIn, type RoomStore } from "./state.ts";
import { changeMatch, notifierOf, reindex, renewLink } from "./steps.ts";
import { exploredView, gameFor, linkTo, seatContextOf, seatViewOf } from "./views.ts";

/** Reading changes nothing, so someone who holds both seats and names neither gets the side to move. */
const READING = { choose: turnOf };

export class Seats {
  readonly #room: RoomContext;
  readonly #store: RoomStore;

  constructor(room: RoomContext) {
    this.#room = room;
    this.#store = room.store;
  }

  #view(color: Color): SeatView {
    return seatViewOf(this.#store, color, this.#room.env);
  }

  read(access: SeatAccess): Promise<SeatView> {
    return this.#room.asSeat(access, ({ color }) => this.#view(color), READING);
  }

  markRead(access: SeatAccess, until: string): Promise<SeatView> {
    return this.#room.asSeat(access, ({ color }) => {
      this.#store.update((tx) => markRead(tx, color, until) && reindex(tx));
      return this.#view(color);
    });
  }

  muteOpponent(access: SeatAccess, muted: Muting, request?: string): Promise<SeatView> {
    return this.#room.asSeat(access, ({ color }) => {
      this.#store.update((tx) => muteOpponent(tx, color, muted), request);
      return this.#view(color);
    });
  }

  editChannel(
    access: SeatAccess,
    edit: ChannelEdit,
    request?: string,
  ): Promise<{ view: SeatView; subscriptions: Subscriptions }> {
    return this.#room.asSeat(access, ({ color }) => {
      const seat = seatContextOf(this.#store, color);
      const { subscribers } = this.#store.update((tx) => notifierOf(tx, color).edit(edit, seat), request);
      return { view: this.#view(color), subscriptions: subscribers[color].subscriptions };
    });
  }

  /** With `read`, the revision that the writer saw, it refuses to replace a later note. A repeat changes nothing. */
  writeNote(access: SeatAccess, text: string, read: number | undefined): Promise<SeatView> {
    return this.#room.asSeat(access, ({ color }) => {
      const { text: old, revision } = noteIn(this.#store, color);
      if (text === old) return this.#view(color);
      if (read !== undefined && read !== revision) refuse("note_changed");
      this.#store.update(({ documents }) => documents.write(noteBy(color), { text, revision: revision + 1 }));
      return this.#view(color);
    });
  }

  explored(access: SeatAccess): Promise<ExploredView> {
    const read = (color: Color): ExploredView => {
      const stored = this.#store.documents.read(exploredBy(color)) ?? NOTHING_EXPLORED;
      return exploredView(upToDate(stored, this.#store.requireState().match));
    };
    return this.#room.asSeat(access, ({ color }) => read(color), READING);
  }

  changeExplored(access: SeatAccess, request: ExploredRequest): Promise<ExploredSaved> {
    return this.#room.asSeat(access, ({ color }) => {
      const document = exploredBy(color);
      const stored = this.#store.documents.read(document) ?? NOTHING_EXPLORED;
      const { explored, skipped } = changeExplored(stored, this.#store.requireState().match, request);
      if (explored.revision !== stored.revision) this.#store.update((tx) => tx.documents.write(document, explored));
      return { ...exploredView(explored), skipped };
    });
  }

  /**
   * Gives the seat a new link. It stays its player's, whose key still opens it. `request` is made from the old secret
   * and the caller's Idempotency-Key, so that only the caller can ask again.
   */
  async replaceLink(access: SeatAccess, request: IdempotentRequest): Promise<SeatLink> {
    await this.#room.catchUp(access);
    const link = await this.#room.upToDate((state, now) => {
      const again = seatMintedBy(state.match, request, now);
      if (again) return linkTo(state, again);
      const color = requireSeat(state, access);
      const renewed = this.#store.update((tx) => {
        tx.sockets.close("unauthorized", socketsOf(tx.sockets, color, "link"));
        renewLink(tx, color, now, randomId(), request);
        reindex(tx);
      });
      return linkTo(renewed, color);
    });
    await this.#room.waitUntilListed();
    return link;
  }

  async forgetRematchToken(color: Color): Promise<void> {
    if (!this.#store.state) return;
    await this.#room.upToDate((_, now) =>
      this.#store.update((tx) => changeMatch(tx, now, (step) => forgetRematchToken(step, color))),
    );
  }

  /** Gives a seat that has no player to one, and tells of the rematch that followed. */
  async attach(token: string, owner: Owner, isBelowLimit: boolean): Promise<AttachedSeat> {
    if (isKey(token)) refuse("unauthorized");
    const attached = await this.#room.asSeat({ secret: token }, ({ color }) => {
      const { owners, match } = this.#store.requireState();
      const player = owners[color]?.player;
      if (player && player !== owner.player) refuse("seat_has_player");
      const addsGame = !player && !match.result;
      if (addsGame && !isBelowLimit) refuseMoreGames();
      if (!player) this.#store.update((tx) => attach(tx, color, owner));
      return { color, rematch: this.#view(color).rematch, addsGame };
    });
    await this.#room.waitUntilListed();
    return attached;
  }

  /** A seat's player has changed, or has ended. */
  async syncPlayer(color: Color, status: PlayerStatus): Promise<void> {
    if (!this.#store.state) return;
    await this.#room.upToDate((_, now) => this.#store.update((tx) => applyStatus(tx, color, status, now)));
    await this.#room.waitUntilListed();
  }

  #withSecrets(color: Color): SeatWithSecrets {
    const state = this.#store.requireState();
    const owner = state.owners[color];
    return {
      game: gameFor(state, color),
      color,
      token: state.match.seats[color]!.token,
      subscriptions: state.subscribers[color].subscriptions,
      owner: owner && { player: owner.player, formerIds: owner.formerIds },
      requests: this.#store.requests,
    };
  }

  /** The seat that a secret opens, with its own secrets. */
  authenticate(access: SeatAccess): Promise<SeatWithSecrets> {
    return this.#room.asSeat(access, ({ color }) => this.#withSecrets(color));
  }

  /** Every seat, for a caller that checks some other secret itself. There are none if there is no game. */
  async withSecrets(): Promise<SeatWithSecrets[]> {
    if (this.#room.mayBeOutOfSync) await this.#room.askPlayers();
    if (!this.#store.state) return [];
    return this.#room.upToDate(({ match }) =>
      COLORS.filter((color) => match.seats[color]).map((color) => this.#withSecrets(color)),
    );
  }

  /** Messages are sent only on request, since a long chat would cost a Worker much of its CPU time. */
  async withMessages(): Promise<SeatWithMessages[]> {
    const seats = await this.withSecrets();
    return seats.map((seat) => ({
      ...seat,
      ...seatContextOf(this.#store, seat.color),
      allMessages: messagesIn(this.#store),
    }));
  }
}
