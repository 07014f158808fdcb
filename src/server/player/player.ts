import type { PlayerView } from "../../api/index.ts";
import { KEY_LIFE, MAX_GAMES_IN_PROGRESS } from "../../game/limits.ts";
import { leapAfter } from "../../game/outage.ts";
import { sameSecret } from "../../game/seats.ts";
import type { SeatContext } from "../channels/channel.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { Notice } from "../channels/notices.ts";
import type { FoundSubscriber } from "../channels/reach.ts";
import type { TournamentNotice } from "../channels/tournament-notices.ts";
import type { Reply } from "../objects/call.ts";
import { ask, keepOldNames, unwrap } from "../objects/call.ts";
import type { Owner, SeatId, SeatReport, Standing } from "../objects/shapes.ts";
import { refuse } from "../problem.ts";
import { type AvoidingChange, avoid, blockOpponent, type Met, unblockOpponent } from "./avoiding.ts";
import { Challenger } from "./challenger.ts";
import { nextReview, reindexChallenge, renameChallenges, reviewChallenges } from "./challenges.ts";
import { endPlayer, forgetBequests, handOver, inherit, noteMerge } from "./ending.ts";
import type { PlayerEdit } from "./key-holder.ts";
import { awaitRestoredGames } from "./places.ts";
import { type Attaching, attachSeats, mayBePaused, noteSeat } from "./seats.ts";
import type { Bequest, OfferedSeat, PlayerState, PlayerTransaction } from "./state.ts";
import { notifierOf, reindexPlayer, SEATS, standingOf, tellRooms } from "./state.ts";

declare module "../env.ts" {
  interface Env {
    PLAYERS: DurableObjectNamespace<Player>;
  }
}

/** Of the games that are over, only the last few that were muted stay so. */
const MUTED_KEPT = 50;

const MAX_SOCKETS = 10;

/** A key with the seed that follows from it. */
export interface Credentials {
  key: string;
  seed: string;
}

/** A player, as a route needs to know them. They count as a bot if they have posted a bot's challenge. */
export interface Caller extends Pick<PlayerState, "owner" | "name" | "barred"> {
  bot: boolean;
  gamesInProgress: number;
}

/** Brings D1 into line with a player, whatever a restore has put there. */
function rewriteRows(tx: PlayerTransaction): void {
  if (tx.state.key) reindexPlayer(tx);
  else handOver(tx);
  for (const challenge of tx.state.challenges) reindexChallenge(tx, challenge);
}

/** One player: their key, name, channels and challenges, and which seats they hold. */
export class Player extends Challenger {
  /** A repeat changes nothing. */
  create(player: string, { key, seed }: Credentials, name: string, origin: string): PlayerView {
    const owner: Owner = { player, revision: 0, seed, hears: "nothing" };
    const first = {
      owner,
      key,
      name,
      subscriber: { subscriptions: {} },
      shortPauses: {},
      challenges: [],
      origin,
    };
    if (this.isEmpty) this.commit(reindexPlayer, first);
    this.dispatcher.run();
    return this.view();
  }

  read(key: string): Promise<Reply<PlayerView>> {
    return this.answer(() => this.open(key) && this.view());
  }

  /** The player with their secrets, for a caller that checks another secret itself. Gives nothing if there is none. */
  withSecrets(): (Pick<FoundSubscriber, "subscriptions" | "mutedGames" | "requests"> & { key: string }) | undefined {
    if (!this.state?.key) return undefined;
    const { subscriptions, mutedGames } = this.state.subscriber;
    return { key: this.state.key, subscriptions, mutedGames, requests: this.requests };
  }

  /** What a room needs to give this player a seat. It refuses if so many more would pass their limit. */
  asOwner(key: string, seats = 1): Promise<Reply<Caller>> {
    return this.answer(() => {
      const { owner, name, barred, challenges } = this.openFor(key, seats);
      return { owner, name, barred, bot: challenges.some(({ bot }) => bot), gamesInProgress: this.playing.length };
    });
  }

  /** Adds seats that have no player to this one's, with their rematches. If it `isLastCall`, it sees to the rest itself. */
  addSeats(key: string, offered: OfferedSeat[], isLastCall = true): Promise<Reply<Attaching>> {
    return this.answer(async () => {
      const outcome = await attachSeats(this.env, this.open(key).owner, offered, this.playing.length);
      if (!isLastCall || outcome.rest.length === 0) return outcome;
      this.commit(({ outbox }) => outbox.add({ kind: "attachSeats", seats: outcome.rest }, { delay: 1 }));
      return { ...outcome, rest: [] };
    });
  }

  /** The list has found finished games that have yet to hear of this player's key. */
  async syncSeats(key: string, seats: SeatId[]): Promise<void> {
    unwrap(
      await this.answer(() =>
        this.change(key, undefined, ({ outbox }) => outbox.lanes.syncRooms || outbox.add({ kind: "syncRooms", seats })),
      ),
    );
  }

  rename(key: string, name: string, request?: string): Promise<Reply<PlayerView>> {
    return this.changeAndShow(key, request, (tx) => {
      if (tx.state.name !== name) reindexPlayer(tx);
      tx.state.name = name;
      renameChallenges(tx);
    });
  }

  /** Keeps a game from the player's channels, or lets them hear of it again. */
  mute(key: string, id: string, muted: boolean, request?: string): Promise<Reply<PlayerView>> {
    const isPlayed = (game: string): boolean => this.playing.some((seat) => seat.id === game);
    return this.answer(async () => {
      const { owner } = this.open(key);
      if (muted && !isPlayed(id)) {
        const seats = await ask(this.env.ROOMS, id, (room) => room.seats());
        if (!seats.some(({ player }) => player === owner.player)) refuse("not_found");
      }
      await this.change(key, request, ({ state: { subscriber } }) => {
        const { mutedGames = [] } = subscriber;
        if (muted === mutedGames.includes(id)) return;
        const dropped = [id, ...mutedGames.filter((game) => !isPlayed(game)).slice(0, -MUTED_KEPT)];
        subscriber.mutedGames = [...mutedGames.filter((game) => !dropped.includes(game)), ...(muted ? [id] : [])];
      });
      return this.view();
    });
  }

  /** Starts a vacation, or with a null `until` ends it. */
  pause(key: string, until: number | null, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      const before = this.open(key);
      if (until !== null || (await mayBePaused(this.env, before.owner, this.playing).catch(() => true))) {
        await this.change(key, request, (tx) => {
          tx.state.shortPauses = {};
          tellRooms(tx, { vacation: { serial: tx.state.owner.revision, until } });
          reviewChallenges(tx);
        });
      }
      return this.view();
    });
  }

  /** `retry` is made from the old key and the caller's Idempotency-Key, so that only the caller can ask again. */
  replaceKey(
    old: string,
    { key, seed }: Credentials,
    retry: string,
  ): Promise<Reply<{ key: string; ended: string[]; seats: number }>> {
    return this.answer(async () => {
      const last = this.state?.replaced;
      if (!last || !sameSecret(last.retry, retry) || Date.now() >= last.at + KEY_LIFE) {
        await this.change(old, undefined, (tx) => {
          tx.state.key = key;
          tx.state.replaced = { retry, at: Date.now(), ended: notifierOf(tx).removeAll() };
          tx.state.subscriber.mutedGames = undefined;
          tellRooms(tx, { seed });
          tx.outbox.add({ kind: "syncHistory" });
          reindexPlayer(tx);
        });
      }
      return { key: this.state!.key!, ended: this.state!.replaced!.ended, seats: this.playing.length };
    });
  }

  /** Deletes the player, and gives how they last stood. Their games go to `successor`, or go on with no player. */
  remove(key: string, successor?: Owner, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      if (this.isRepeat(request)) return this.view();
      const last = this.open(key) && this.view();
      await this.change(key, request, (tx) => endPlayer(tx, successor));
      return last;
    });
  }

  /** A merge of so many games in progress into this player begins. Until `endMerge`, they cannot be merged away. */
  beginMerge(key: string, merge: string, games: number): Promise<Reply<Owner>> {
    return this.answer(() => {
      const { owner } = this.openFor(key, games);
      this.commit((tx) => noteMerge(tx, merge, true));
      return owner;
    });
  }

  endMerge(merge: string): void {
    this.commit((tx) => noteMerge(tx, merge, false));
  }

  /** A merged player hands over what they leave. */
  async inherit(bequests: Bequest[], via: string[]): Promise<void> {
    // Only a restore from an earlier release's backup can have a player without their successor.
    if (this.state) this.commit((tx) => inherit(tx, bequests, via));
    await this.spread(
      ({ kind }) => kind === "indexChallenge" || (kind === "handOver" && !via.includes(this.state!.owner.player)),
    );
  }

  editChannel(
    key: string,
    edit: ChannelEdit,
    request?: string,
  ): Promise<Reply<{ player: PlayerView; subscriptions: Subscriptions }>> {
    return this.answer(async () => {
      await this.change(key, request, (tx) => notifierOf(tx).edit(edit));
      return { player: this.view(), subscriptions: this.state!.subscriber.subscriptions };
    });
  }

  /** Blocks whoever faces this player in a game. */
  block(key: string, game: string, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      this.open(key);
      const seats = await ask(this.env.ROOMS, game, (room) => room.seats());
      await this.change(key, request, (tx) => blockOpponent(tx, seats));
      return this.view();
    });
  }

  unblock(key: string, game: string, request?: string): Promise<Reply<PlayerView>> {
    return this.changeAndShow(key, request, (tx) => unblockOpponent(tx, game));
  }

  /** Mutes or blocks someone in every game, or ends that. */
  avoid(
    key: string,
    met: Met,
    change: AvoidingChange,
    request?: string,
  ): Promise<Reply<{ owner: Owner; gamesInProgress: number }>> {
    return this.answer(async () => {
      await this.change(key, request, (tx) => avoid(tx, met, change));
      return { owner: this.state!.owner, gamesInProgress: this.playing.length };
    });
  }

  /** How the player with this id stands. */
  standing(player: string): Standing {
    const isFull = this.playing.length >= MAX_GAMES_IN_PROGRESS;
    return this.state ? { ...standingOf(this.state), isFull } : { player, ended: true };
  }

  /** A room says how one of its seats stands for this player, and learns how they stand. */
  syncSeat(player: string, report: SeatReport): Standing {
    if (this.state?.key) {
      this.commit((tx) => noteSeat(tx, report));
      this.sockets.broadcast(this.gamesMessage());
    }
    return this.standing(player);
  }

  /** Rooms of format 2 call this in place of `syncSeat`. */
  report({ id, color, finishedAt }: SeatId & { finishedAt: number | null }, isHeld: boolean): Owner | null {
    const { owner, ended, successor } = this.syncSeat("", { id, color, isPlayed: isHeld && finishedAt === null });
    return (ended ? successor : owner) ?? null;
  }

  /** A room passes on a notice. It keeps its own task until this returns, so what goes out at once is never written. */
  async notify(notice: Notice, seat: SeatContext, options: { key: string; covered: string[] }): Promise<void> {
    if (!this.state?.key) return;
    this.seatCache.remember(seat);
    const from = `${seat.game.id} ${seat.color}`;
    this.stage((tx) => {
      if (tx.state.lastNotices?.[from] === options.key) return;
      const queued = notifierOf(tx).notify(notice, { ...options, watching: seat.watching });
      if (queued.length > 0) tx.state.lastNotices = { ...tx.state.lastNotices, [from]: options.key };
    });
    await this.dispatcher.runBeforeSaving();
  }

  /** A tournament has news for this player. An offer to enter is not heard from someone whom they avoid. */
  async hear(notice: TournamentNotice, key: string, from = ""): Promise<void> {
    const successor = await this.successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.hear(notice, key, from));
    const isUnwanted = notice.event === "opened" && this.state?.owner.avoided?.some(({ player }) => player === from);
    if (this.state?.key && !isUnwanted) this.commitOnce(key, (tx) => notifierOf(tx).notify(notice, { key }));
    this.dispatcher.run();
  }

  protected override wakeTime(state: PlayerState): number {
    if (state.key) return nextReview(state, this.heads);
    return state.bequests?.list.length && this.heads.length === 0 ? state.bequests.until : Infinity;
  }

  protected override onAlarm(): void {
    if (this.wakeTime(this.state!) > Date.now()) return;
    this.commit(this.state!.key ? reviewChallenges : forgetBequests);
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

  protected override onKept(): void {
    if (this.state) this.commit(rewriteRows);
  }

  /** Opens a WebSocket, which says only which games are in progress. */
  override async fetch({ headers }: Request): Promise<Response> {
    const answer = await this.answer(() => {
      this.open(headers.get("player-key") ?? "");
      // The oldest gives way, so that connections which died unnoticed lock nobody out.
      this.sockets.makeRoom(this.sockets.all(), MAX_SOCKETS, "replaced");
      return this.sockets.accept(this.gamesMessage());
    });
    return "value" in answer ? answer.value : new Response(null, { status: 401 });
  }

  override webSocketMessage(socket: WebSocket): void {
    this.sockets.close("badMessage", [socket]);
  }
}

keepOldNames(Player, { admit: "asOwner", takeIn: "addSeats" });
