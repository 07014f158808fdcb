// The part of a player that knows their games: it lists them, adds seats, and hears from their rooms.

import type { Json, MyGames, TakenIn } from "../../api/index.ts";
import { toJson } from "../../api/json.ts";
import type { PlayerStatus, SeatStatus } from "../objects/shapes.ts";
import type { Account } from "./account.ts";
import type { PlayerContext } from "./context.ts";
import { challengesFor, tournamentsFor } from "./home.ts";
import { type ListQuery, listGames } from "./list.ts";
import { progressOf, sizeOf } from "./progress.ts";
import { attachSeats, noteSeat } from "./seats.ts";
import type { OfferedSeat } from "./state.ts";

export class Games {
  readonly #player: PlayerContext;
  readonly #account: Account;

  constructor(player: PlayerContext, account: Account) {
    this.#player = player;
    this.#account = account;
  }

  /** The list is read from D1, but here: the key is checked at its source, and an object has the CPU time for it. */
  async list(key: string, query: ListQuery, origin: string): Promise<{ json: Json<MyGames>; gamesInProgress: number }> {
    const state = this.#player.authenticate(key);
    const { owner, name } = state;
    const { env, playing, channelSummary } = this.#player;
    const isForHome = query.challenges === "true";
    const [page, challenges, tournaments] = await Promise.all([
      listGames(env, owner, query, origin),
      isForHome ? challengesFor(env, state) : undefined,
      isForHome ? tournamentsFor(env, owner) : undefined,
    ]);
    const mutes = owner.avoided?.some(({ muted }) => muted) || undefined;
    const progress = isForHome ? sizeOf(progressOf(this.#player.store)) : undefined;
    return {
      json: toJson({ name, mutes, ...channelSummary, ...page, challenges, tournaments, progress }),
      gamesInProgress: playing.length,
    };
  }

  /** Adds seats that have no player to this one's, with their rematches. What one request cannot reach follows. */
  async add(key: string, offered: OfferedSeat[]): Promise<TakenIn> {
    const { env, store, playing } = this.#player;
    const { rest, ...outcome } = await attachSeats(env, this.#player.authenticate(key).owner, offered, playing.length);
    // The delay leaves them to the alarm, which may make calls of its own.
    if (rest.length > 0) store.update(({ outbox }) => outbox.add({ kind: "attachSeats", seats: rest }, { delay: 1 }));
    return outcome;
  }

  /** A room sends the status of one of its seats, and learns the player's. */
  syncSeat(player: string, seat: SeatStatus): PlayerStatus {
    const { store } = this.#player;
    if (store.state?.key) {
      store.update((tx) => noteSeat(tx, seat));
      store.sockets.broadcast(this.#player.gamesMessage());
    }
    return this.#account.status(player);
  }
}
