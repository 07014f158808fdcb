import { SECOND } from "../../game/limits.ts";
import type { Match } from "../../game/match.ts";
import { gameMessage } from "./sockets.ts";
import type { RoomStore } from "./state.ts";
import { gameJsonOf } from "./views.ts";

/** A tally goes out at most once a second, and to no more boards a second than this. */
const TALLIES_A_SECOND = 200;

/** Tells every socket of a room of each change to its game. A run of votes shares one message. */
export class Audience {
  readonly #store: RoomStore;
  #toldAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: RoomStore) {
    this.#store = store;
  }

  #tell(): void {
    const { state, sockets } = this.#store;
    if (this.#timer) clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#toldAt = Date.now();
    if (state) sockets.broadcast(gameMessage(gameJsonOf(state.match)));
  }

  tellOfChange(before: Match, { crowd }: Match): void {
    const isVote = !!crowd?.ballots.length && crowd.ballots !== before.crowd?.ballots;
    if (isVote && this.#timer) return;
    const wait =
      isVote && this.#toldAt + Math.max(this.#store.sockets.count / TALLIES_A_SECOND, 1) * SECOND - Date.now();
    if (wait && wait > 0) this.#timer = setTimeout(() => this.#tell(), wait);
    else this.#tell();
  }
}
