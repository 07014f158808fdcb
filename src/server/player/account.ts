// The part of a player that holds who they are: their key, name and vacation, and whom they avoid.

import type { PlayerView } from "../../api/index.ts";
import type { Progress } from "../../api/player.ts";
import { IDEMPOTENCY_WINDOW, MAX_GAMES_IN_PROGRESS } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import type { Owner, PlayerStatus } from "../objects/shapes.ts";
import { peerRoom } from "../peers.ts";
import { newKey, seedOf } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { type AvoidingChange, avoid, blockOpponent, type Met, unblockOpponent } from "./avoiding.ts";
import { renameChallenges } from "./challenge-state.ts";
import type { PlayerContext } from "./context.ts";
import { absorb, endPlayer } from "./merge.ts";
import { joinProgress, progressOf } from "./progress.ts";
import { isAnyPaused, setVacation } from "./seats.ts";
import { notifierOf, type PlayerState, queueNow, seatsOf, statusOf, syncRooms, type Transfer } from "./state.ts";

/** A player, as a route needs to know them. They count as a bot if they have posted a bot's challenge. */
export interface Caller extends Pick<PlayerState, "owner" | "name" | "barred"> {
  bot: boolean;
  gamesInProgress: number;
  computerGames: number;
}

export class Account {
  readonly #player: PlayerContext;

  constructor(player: PlayerContext) {
    this.#player = player;
  }

  get #computerGames(): number {
    return seatsOf(this.#player.store).filter(({ isAgainstComputer }) => isAgainstComputer).length;
  }

  /** A repeat changes nothing. */
  create(player: string, key: string, name: string, origin: string): PlayerView {
    const { store } = this.#player;
    const owner: Owner = { player, revision: 0, seed: seedOf(key), hears: "nothing" };
    const first = { owner, key, name, subscriber: { subscriptions: {} }, shortPauses: {}, challenges: [], origin };
    if (store.isEmpty) store.create(first, (tx) => queueNow(tx, "index"));
    return this.#player.view();
  }

  read(key: string): PlayerView {
    this.#player.authenticate(key);
    return this.#player.view();
  }

  /** Says whose key this is. It refuses if so many more games would pass their limit. */
  identify(key: string, moreGames = 0): Caller {
    const { owner, name, barred, challenges } = this.#player.authenticate(key, moreGames);
    return {
      owner,
      name,
      barred,
      bot: challenges.some(({ bot }) => bot),
      gamesInProgress: this.#player.playing.length,
      computerGames: this.#computerGames,
    };
  }

  status(player: string): PlayerStatus {
    const { store, playing } = this.#player;
    if (!store.state) return { player, ended: true };
    return {
      ...statusOf(store.state),
      isFull: playing.length >= MAX_GAMES_IN_PROGRESS,
      computerGames: this.#computerGames,
    };
  }

  rename(key: string, name: string, request?: string): Promise<PlayerView> {
    return this.#player.change(
      key,
      (tx) => {
        tx.state.name = name;
        renameChallenges(tx);
      },
      request,
    );
  }

  joinProgress(key: string, more: Progress): Progress {
    const { store } = this.#player;
    this.#player.authenticate(key);
    store.update((tx) => joinProgress(tx, more));
    return progressOf(store);
  }

  /** Starts a vacation, or with a null `until` ends it, along with any pause that a seat took by itself. */
  async setVacation(key: string, until: number | null, request?: string): Promise<PlayerView> {
    const { env, playing } = this.#player;
    const { vacation } = this.#player.authenticate(key).owner;
    const hasEffect = until || vacation?.until || (await isAnyPaused(env, playing).catch(() => true));
    return hasEffect ? this.#player.change(key, (tx) => setVacation(tx, until), request) : this.read(key);
  }

  /** `request` is made from the old key and the caller's Idempotency-Key, so that only the caller can ask again. */
  async replaceKey(old: string, request: string): Promise<{ key: string; ended: string[]; player: PlayerView }> {
    const { store } = this.#player;
    const last = store.state?.replaced;
    const isRepeat = last && sameSecret(last.request, request) && Date.now() < last.at + IDEMPOTENCY_WINDOW;
    if (!isRepeat) {
      await this.#player.change(old, (tx) => {
        const { state } = tx;
        state.key = newKey(state.owner.player);
        state.replaced = { request, at: Date.now(), ended: notifierOf(tx).removeAll() };
        state.subscriber.silencedGames = undefined;
        syncRooms(tx, { seed: seedOf(state.key) });
        queueNow(tx, "syncTournaments");
      });
    }
    const { key, replaced } = store.requireState();
    // The new key may itself have been replaced, or its player deleted, while the games were being told.
    if (!key || replaced?.request !== request) refuse("unauthorized", { secret: "key" });
    return { key, ended: replaced.ended, player: this.#player.view() };
  }

  /** Deletes the player, and shows them as they last were. Their games go on with no player. */
  async remove(key: string, request?: string): Promise<PlayerView> {
    if (this.#player.store.isRepeat(request)) return this.#player.view();
    const last = this.read(key);
    const { pending } = await this.#player.change(key, (tx) => endPlayer(tx, undefined), request);
    return { ...last, pending };
  }

  /** Ends the player, and passes all that is theirs to `successor`, who is known to be alive until `deadline`. */
  async mergeInto(key: string, successor: Owner, deadline: number): Promise<PlayerView> {
    if (Date.now() > deadline) refuse("unavailable");
    return this.#player.change(key, (tx) => endPlayer(tx, successor));
  }

  /** Takes what merged players pass on. If this player has ended too, it takes nothing, and gives their status. */
  async absorb(transfers: Transfer[]): Promise<PlayerStatus | undefined> {
    const { store } = this.#player;
    if (!store.state?.key) return store.state && statusOf(store.state);
    store.update((tx) => {
      for (const transfer of transfers) absorb(tx, transfer);
    });
    await this.#player.waitForSync(({ kind }) => kind === "index" || kind === "indexChallenge");
    return undefined;
  }

  /** Blocks whoever faces this player in a game. */
  async block(key: string, game: string, request?: string): Promise<PlayerView> {
    this.#player.authenticate(key);
    const seats = await peerRoom(this.#player.env, game).seats.withSecrets();
    return this.#player.change(key, (tx) => blockOpponent(tx, seats), request);
  }

  unblock(key: string, game: string, request?: string): Promise<PlayerView> {
    return this.#player.change(key, (tx) => unblockOpponent(tx, game), request);
  }

  /** Mutes or blocks someone in every game, or ends that. */
  async avoid(key: string, met: Met, change: AvoidingChange, request?: string): Promise<Caller> {
    await this.#player.change(key, (tx) => avoid(tx, met, change), request);
    return this.identify(key);
  }
}
