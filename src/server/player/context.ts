// What every part of a player shares: the store, the check of the key, and the player as the API shows them.

import type { MyGames, PlayerView } from "../../api/index.ts";
import { MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import { playerChannelViews } from "../channels/list.ts";
import type { Env } from "../env.ts";
import type { SeatId } from "../objects/shapes.ts";
import { refuseKey } from "../player-key.ts";
import { isUnavailable, refuse, refuseMoreGames } from "../problem.ts";
import { challengeView, SEEN_INTERVAL } from "./challenge-state.ts";
import { type PlayerEdit, type PlayerState, type PlayerStore, type PlayerTask, seatsOf } from "./state.ts";

/** A change waits this long for these tasks to carry it to D1 and the other objects, before it answers `pending`. */
const SYNC_TIMEOUT = 5 * SECOND;
const SYNC_TASKS: PlayerTask["kind"][] = [
  "index",
  "indexChallenge",
  "invite",
  "syncRooms",
  "syncTournaments",
  "retire",
];

const PENDING_TASKS: PlayerTask["kind"][] = ["syncRooms", "syncTournaments", "retire", "attachSeats"];

const isoTime = (time: number): string => new Date(time).toISOString();

export class PlayerContext {
  readonly env: Env;
  readonly store: PlayerStore;

  constructor(env: Env, store: PlayerStore) {
    this.env = env;
    this.store = store;
  }

  get playing(): SeatId[] {
    return seatsOf(this.store);
  }

  /** Whether a change is still on its way to some of the player's games. */
  get isPending(): boolean {
    return this.store.hasTask(({ kind }) => PENDING_TASKS.includes(kind));
  }

  get channelSummary(): Pick<MyGames, "notified" | "channelsOff"> {
    const { subscriber, owner } = this.store.requireState();
    const views = playerChannelViews(subscriber.subscriptions, this.env, owner.player);
    const { webhook, email, push } = views;
    return {
      notified: !!(webhook?.enabled || push?.enabled || (email?.enabled && email.confirmed)),
      channelsOff: (["webhook", "email", "push"] as const).filter((kind) => {
        const { enabled, last } = views[kind] ?? {};
        return !enabled && last?.ok === false && last.failure?.cause !== "unsubscribed";
      }),
    };
  }

  view(): PlayerView {
    const { name, owner, shortPauses, subscriber, challenges, origin } = this.store.requireState();
    const shown = challenges.map((challenge) => challengeView(challenge, origin));
    const until = owner.vacation?.until ?? 0;
    const short = Object.entries(shortPauses).map(([seat, end]) => ({
      id: seat.split(" ")[0]!,
      until: end ? isoTime(end) : null,
    }));
    return {
      name,
      gamesInProgress: this.playing.length,
      challenges: shown.filter(({ kind }) => kind !== "invitation"),
      invitations: shown.filter(({ kind }) => kind === "invitation"),
      vacation: until > Date.now() ? { until: isoTime(until), short } : null,
      muted: subscriber.silencedGames ?? [],
      blocked: (owner.avoided ?? []).flatMap(({ game, name, blocked }) => (blocked ? { game, name } : [])),
      pending: this.isPending,
      notified: this.channelSummary.notified,
      ...playerChannelViews(subscriber.subscriptions, this.env, owner.player),
    };
  }

  /** The state, for the holder of its key. It refuses if `moreGames` would take the player past their limit. */
  authenticate(key: string, moreGames = 0): PlayerState {
    const { state } = this.store;
    if (!state?.key || !sameSecret(state.key, key)) return refuseKey();
    if (moreGames > 0 && this.playing.length + moreGames > MAX_GAMES_IN_PROGRESS) refuseMoreGames();
    if (Date.now() - (state.seenAt ?? Infinity) <= SEEN_INTERVAL) return state;
    try {
      return this.store.update((tx) => (tx.state.seenAt = Date.now()));
    } catch (error) {
      // A player can still read while nothing can be written.
      if (isUnavailable(error)) return state;
      throw error;
    }
  }

  waitForSync(isChosen = ({ kind }: PlayerTask): boolean => SYNC_TASKS.includes(kind)): Promise<void> {
    return this.store.runner.waitFor(isChosen, SYNC_TIMEOUT);
  }

  /** Makes a change for the holder of the key, waits for it to be synced, and shows the player. */
  async change(key: string, edit: PlayerEdit, request?: string): Promise<PlayerView> {
    this.authenticate(key);
    if (this.store.update(edit, request).key !== key) this.store.sockets.close("unauthorized");
    await this.waitForSync();
    return this.view();
  }

  /** The player to whom this one has passed their challenges, if any. It refuses until those have arrived there. */
  async successor(): Promise<string | undefined> {
    const { successor, transfers } = this.store.state ?? {};
    if (!successor || !transfers) return undefined;
    const isRetiring = ({ kind }: PlayerTask): boolean => kind === "retire";
    this.store.restartFailing(isRetiring);
    await this.waitForSync(isRetiring);
    return this.store.hasTask(isRetiring) ? refuse("unavailable") : successor.player;
  }

  /** What the player's sockets hear. `invitation` is the id of one that has just come. */
  gamesMessage(invitation?: string): string {
    return JSON.stringify({ type: "games", playing: this.playing.map(({ id }) => id), invitation });
  }
}
