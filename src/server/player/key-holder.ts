// A player's class is built in three layers. This one holds the key and makes changes, challenger.ts adds the
// challenges, and player.ts the rest.

import type { PlayerView } from "../../api/index.ts";
import { MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import { hearingOf, playerChannelViews } from "../channels/list.ts";
import { isLastSeenStale } from "../db/players.ts";
import type { Env } from "../env.ts";
import { type Edit, StoredObject, type Tasks } from "../objects/base.ts";
import type { Reply } from "../objects/call.ts";
import { headsOf } from "../objects/outbox.ts";
import type { Owner, SeatId } from "../objects/shapes.ts";
import { refuseKey } from "../player-key.ts";
import { refuse, refuseMoreGames } from "../problem.ts";
import { challengeView } from "./challenges.ts";
import { SeatCache } from "./seats.ts";
import type { PlayerState, PlayerTask } from "./state.ts";
import { PLAYER_FORMATS, SEATS, tellRooms } from "./state.ts";
import { playerTasks } from "./tasks.ts";

/** A change waits this long for these tasks to carry it to D1 and the rooms, before it answers `pending`. */
const SPREAD_TIMEOUT = 5 * SECOND;
const SPREADING_TASKS: PlayerTask["kind"][] = [
  "index",
  "indexChallenge",
  "invite",
  "syncRooms",
  "syncHistory",
  "handOver",
];

const PENDING_TASKS: PlayerTask["kind"][] = ["syncRooms", "retryRooms", "syncHistory", "handOver", "attachSeats"];

const HEARINGS: Owner["hears"][] = ["nothing", "news", "everything"];

export type PlayerEdit = Edit<PlayerState, PlayerTask>;

const isoTime = (time: number): string => new Date(time).toISOString();

export abstract class KeyHolder extends StoredObject<PlayerState, PlayerTask> {
  protected readonly seatCache = new SeatCache();
  protected readonly tasks: Tasks<PlayerState, PlayerTask> = playerTasks(this.env, {
    state: () => this.state!,
    playing: () => this.playing,
    seats: this.seatCache,
  });

  constructor(context: DurableObjectState, env: Env) {
    super(context, env, PLAYER_FORMATS);
  }

  /** After each change, the rooms are told if the player's channels want more of them. */
  protected override transact(edit: PlayerEdit, before: PlayerState): PlayerState {
    return super.transact((tx) => {
      edit(tx);
      const { state, outbox } = tx;
      // A room that forwards too much does no harm, so a wish for less waits until the room next asks.
      const hears = hearingOf(state.subscriber.subscriptions);
      const wantsMore = HEARINGS.indexOf(hears) > HEARINGS.indexOf(state.owner.hears);
      if (wantsMore) tellRooms(tx, { hears });
      else if (hears !== state.owner.hears) state.owner = { ...state.owner, hears, revision: state.owner.revision + 1 };
      // Without a backlog the state is as it was, so a notice that goes at once costs no row.
      if (!headsOf(outbox.lanes).some(({ job }) => job.kind === "send" && !job.wait)) delete state.lastNotices;
    }, before);
  }

  protected get playing(): SeatId[] {
    return this.documents.read(SEATS) ?? [];
  }

  protected view(): PlayerView {
    const { name, owner, shortPauses, subscriber, challenges, origin } = this.state!;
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
      muted: subscriber.mutedGames ?? [],
      blocked: (owner.avoided ?? []).flatMap(({ game, name, blocked }) => (blocked ? { game, name } : [])),
      pending: this.heads.some(({ job }) => PENDING_TASKS.includes(job.kind)),
      ...playerChannelViews(subscriber.subscriptions, this.env, owner.player),
    };
  }

  /** The state, for the holder of its key, who is thereby seen. */
  protected open(key: string): PlayerState {
    const { state } = this;
    if (!state?.key || !sameSecret(state.key, key)) return refuseKey();
    // A replaced key opens the list until D1 is told, and after an outage the next retry may be an hour away.
    this.hurry(({ kind }) => kind === "index");
    return isLastSeenStale(state.seenAt) ? this.commit((tx) => (tx.state.seenAt = Date.now())) : this.state!;
  }

  /** The same, unless so many more games would pass the player's limit. */
  protected openFor(key: string, games: number): PlayerState {
    const state = this.open(key);
    return games > 0 && this.playing.length + games > MAX_GAMES_IN_PROGRESS ? refuseMoreGames() : state;
  }

  protected spread(isChosen = ({ kind }: PlayerTask): boolean => SPREADING_TASKS.includes(kind)): Promise<void> {
    return this.dispatcher.waitFor(isChosen, SPREAD_TIMEOUT);
  }

  /** Makes a change for the holder of the key, and lets it spread. */
  protected async change(key: string, request: string | undefined, edit: PlayerEdit): Promise<void> {
    this.open(key);
    if (this.commitOnce(request, edit).key !== key) this.sockets.close("unauthorized");
    await this.spread();
  }

  protected changeAndShow(key: string, request: string | undefined, edit: PlayerEdit): Promise<Reply<PlayerView>> {
    return this.answer(() => this.change(key, request, edit).then(() => this.view()));
  }

  /** Who has this player's challenges now, if they were merged. It refuses until the challenges have arrived there. */
  protected async successor(): Promise<string | undefined> {
    // A merge of format 2 passed on no challenges.
    if (!this.state?.successor || !this.state.bequests) return undefined;
    const isHandOver = ({ kind }: PlayerTask): boolean => kind === "handOver";
    this.hurry(isHandOver, "restart");
    await this.spread(isHandOver);
    return this.heads.some(({ job }) => isHandOver(job)) ? refuse("unavailable") : this.state.successor.player;
  }

  /** What the player's sockets hear. `invitation` is the id of one that has just come. */
  protected gamesMessage(invitation?: string): string {
    return JSON.stringify({ type: "games", playing: this.playing.map(({ id }) => id), invitation });
  }
}
