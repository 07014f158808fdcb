import { leapAfter } from "../../game/outage.ts";
import type { Env } from "../env.ts";
import type { Head } from "../objects/outbox.ts";
import { type CallOptions, type Remote, remote, replyOf } from "../objects/rpc.ts";
import { Store } from "../objects/store.ts";
import { StoredObject } from "../objects/stored-object.ts";
import type { PlayerPeer } from "../peers.ts";
import { playerOfKey } from "../player-key.ts";
import { Account } from "./account.ts";
import { awaitRestoredGames } from "./challenge-games.ts";
import { nextReview, reindexChallenge, reviewChallenges } from "./challenge-state.ts";
import { Challenges } from "./challenges.ts";
import { PlayerContext } from "./context.ts";
import { PLAYER_FORMAT } from "./formats.ts";
import { Games } from "./games.ts";
import { followChannels, Notifications } from "./notifications.ts";
import { SeatCache } from "./seats.ts";
import type { PlayerEdit, PlayerState, PlayerStore, PlayerTask, PlayerTransaction } from "./state.ts";
import { queueNow, SEATS } from "./state.ts";
import { playerTasks } from "./tasks.ts";

const MAX_SOCKETS = 10;

export const playerAt = (env: Env, id: string, options?: CallOptions): Remote<Player> =>
  remote(env.PLAYERS, id, options);

/** The player whose key this claims to be. Each of their methods checks it. */
export const playerWithKey = (env: Env, key: string, options?: CallOptions): Remote<Player> =>
  playerAt(env, playerOfKey(key), options);

/** A living player wakes for their challenges, and an ended one to forget what they have passed on. */
function wakeTimeOf(state: PlayerState, tasks: Head<PlayerTask>[]): number {
  if (state.key) return nextReview(state, tasks);
  return state.transfers?.list.length && tasks.length === 0 ? state.transfers.until : Infinity;
}

/** Brings D1 into line with a player, whatever a restore has put there. */
function rewriteRows(tx: PlayerTransaction): void {
  tx.state.owner.revision++;
  if (!tx.state.key) queueNow(tx, "syncTournaments");
  queueNow(tx, tx.state.key ? "index" : "retire");
  for (const challenge of tx.state.challenges) reindexChallenge(tx, challenge);
}

/** One person. Its four parts have its methods, and this class has what the runtime and a restore call. */
export class Player extends StoredObject<PlayerState, PlayerTask> implements PlayerPeer {
  readonly #seats = new SeatCache();
  protected readonly store: PlayerStore = new Store(this.ctx, {
    format: PLAYER_FORMAT,
    tasks: (store) => playerTasks(this.env, store, this.#seats),
    wakeTime: (state) => wakeTimeOf(state, this.store.heads),
    afterEdit: followChannels,
  });
  protected readonly listingTask = "index";
  readonly #player = new PlayerContext(this.env, this.store);

  readonly account = new Account(this.#player);
  readonly games = new Games(this.#player, this.account);
  readonly challenges = new Challenges(this.#player);
  readonly notifications = new Notifications(this.#player, this.#seats);

  protected override onAlarm(): void {
    if (this.store.wakeTime > Date.now()) return;
    this.store.update((tx) => {
      if (tx.state.key) reviewChallenges(tx);
      else tx.state.transfers!.list = [];
    });
  }

  protected override async onRestore(_: PlayerState, savedAt: number): Promise<PlayerEdit> {
    return (tx) => {
      const { state } = tx;
      // The age of a backup is no absence.
      state.seenAt &&= Date.now();
      // Other objects of the backup may have a later copy of this player.
      state.owner.revision += leapAfter(Date.now() - savedAt);
      // Each game that is restored says so, and the backup may lack some.
      tx.documents.remove(SEATS);
      state.shortPauses = {};
      awaitRestoredGames(tx);
      rewriteRows(tx);
    };
  }

  protected override onRestoreSkipped(): void {
    if (this.store.state) this.store.update(rewriteRows);
  }

  /** Opens a WebSocket, which says only which games are in progress. */
  override async fetch({ headers }: Request): Promise<Response> {
    const { sockets } = this.store;
    const reply = await replyOf(async () => {
      await this.admit();
      this.#player.authenticate(headers.get("player-key") ?? "");
      // The oldest gives way, so that connections which died unnoticed lock nobody out.
      sockets.makeRoom(sockets.all(), MAX_SOCKETS, "replaced");
      return sockets.accept(this.#player.gamesMessage());
    });
    return reply.ok ? reply.value : Response.json(reply);
  }

  override webSocketMessage(socket: WebSocket): void {
    this.store.sockets.close("badMessage", [socket]);
  }
}
