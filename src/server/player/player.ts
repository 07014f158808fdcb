import type { Challenge, ChallengeTerms, PlayerView } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { KEY_LIFE, MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import { leapAfter } from "../../game/outage.ts";
import { sameSecret } from "../../game/seats.ts";
import type { SeatContext } from "../channels/channel.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import { hearingOf, playerChannelViews } from "../channels/list.ts";
import type { Notice } from "../channels/notices.ts";
import { isLastSeenStale } from "../db/players.ts";
import type { Env } from "../env.ts";
import { type Edit, StoredObject, type Tasks } from "../objects/base.ts";
import type { Reply } from "../objects/call.ts";
import { ask, keepOldNames, unwrap } from "../objects/call.ts";
import { headsOf } from "../objects/outbox.ts";
import type { Ending, Owner, SeatId, SeatReport, Standing } from "../objects/shapes.ts";
import { refuseKey } from "../player-key.ts";
import { refuse, refuseMoreGames } from "../problem.ts";
import type { Taker } from "./challenges.ts";
import {
  awaitRestoredGames,
  blockOpponent,
  challengeOf,
  challengeView,
  closeChallenge,
  freePlace,
  isIndexOf,
  nextReview,
  placeTakenBy,
  postChallenge,
  reindexChallenge,
  retakePlace,
  reviewChallenges,
  takeDownChallenge,
  takePlace,
} from "./challenges.ts";
import { endPlayer, forgetBequests, handOver, inherit, noteMerge } from "./ending.ts";
import { type Attaching, attachSeats, mayBePaused, noteSeat, SeatCache } from "./seats.ts";
import type { Bequest, OfferedSeat, Place, PlayerState, PlayerTask, PlayerTransaction } from "./state.ts";
import { notifierOf, PLAYER_FORMATS, reindexPlayer, SEATS, standingOf, tellRooms } from "./state.ts";
import { playerTasks } from "./tasks.ts";

declare module "../env.ts" {
  interface Env {
    PLAYERS: DurableObjectNamespace<Player>;
  }
}

/** A change waits this long for these tasks to carry it to D1 and the rooms, before it answers `pending`. */
const SPREAD_TIMEOUT = 5 * SECOND;
const SPREADING_TASKS: PlayerTask["kind"][] = ["index", "indexChallenge", "syncRooms", "syncHistory", "handOver"];

/** Of the games that are over, only the last few that were muted stay so. */
const MUTED_KEPT = 50;

const PENDING_TASKS: PlayerTask["kind"][] = ["syncRooms", "retryRooms", "syncHistory", "handOver", "attachSeats"];

const MAX_SOCKETS = 10;

const HEARINGS: Owner["hears"][] = ["nothing", "news", "everything"];

/** A key with the seed that follows from it. */
export interface Credentials {
  key: string;
  seed: string;
}

type PlayerEdit = Edit<PlayerState, PlayerTask>;

const isoTime = (time: number): string => new Date(time).toISOString();

/** Brings D1 into line with a player, whatever a restore has put there. */
function rewriteRows(tx: PlayerTransaction): void {
  if (tx.state.key) reindexPlayer(tx);
  else handOver(tx);
  for (const challenge of tx.state.challenges) reindexChallenge(tx, challenge);
}

/** One player: their key, name, channels and challenges, and which seats they hold. */
export class Player extends StoredObject<PlayerState, PlayerTask> {
  readonly #seatCache = new SeatCache();
  protected readonly tasks: Tasks<PlayerState, PlayerTask> = playerTasks(this.env, {
    state: () => this.state!,
    playing: () => this.#playing,
    seats: this.#seatCache,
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

  get #playing(): SeatId[] {
    return this.documents.read(SEATS) ?? [];
  }

  #view(): PlayerView {
    const { name, owner, shortPauses, subscriber, challenges, blocked, origin } = this.state!;
    const until = owner.vacation?.until ?? 0;
    const short = Object.entries(shortPauses).map(([seat, end]) => ({
      id: seat.split(" ")[0]!,
      until: end ? isoTime(end) : null,
    }));
    return {
      name,
      gamesInProgress: this.#playing.length,
      challenges: challenges.map((challenge) => challengeView(challenge, origin)),
      vacation: until > Date.now() ? { until: isoTime(until), short } : null,
      muted: subscriber.mutedGames ?? [],
      blocked: blocked.map(({ game, name }) => ({ game, name })),
      pending: this.heads.some(({ job }) => PENDING_TASKS.includes(job.kind)),
      ...playerChannelViews(subscriber.subscriptions, this.env, owner.player),
    };
  }

  /** The state, for the holder of its key, who is thereby seen. */
  #open(key: string): PlayerState {
    const { state } = this;
    if (!state?.key || !sameSecret(state.key, key)) return refuseKey();
    return isLastSeenStale(state.seenAt) ? this.commit((tx) => (tx.state.seenAt = Date.now())) : state;
  }

  /** The same, unless so many more games would pass the player's limit. */
  #openFor(key: string, games: number): PlayerState {
    const state = this.#open(key);
    return games > 0 && this.#playing.length + games > MAX_GAMES_IN_PROGRESS ? refuseMoreGames() : state;
  }

  #spread(isChosen = ({ kind }: PlayerTask): boolean => SPREADING_TASKS.includes(kind)): Promise<void> {
    return this.dispatcher.waitFor(isChosen, SPREAD_TIMEOUT);
  }

  /** Makes a change for the holder of the key, and lets it spread. */
  async #change(key: string, request: string | undefined, edit: PlayerEdit): Promise<void> {
    this.#open(key);
    if (this.commitOnce(request, edit).key !== key) this.sockets.close("unauthorized");
    await this.#spread();
  }

  #changeAndShow(key: string, request: string | undefined, edit: PlayerEdit): Promise<Reply<PlayerView>> {
    return this.answer(() => this.#change(key, request, edit).then(() => this.#view()));
  }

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
      blocked: [],
      origin,
    };
    if (this.isEmpty) this.commit(reindexPlayer, first);
    this.dispatcher.run();
    return this.#view();
  }

  read(key: string): Promise<Reply<PlayerView>> {
    return this.answer(() => {
      this.#open(key);
      // A replaced key opens the list until D1 is told, and after an outage the next retry may be an hour away.
      this.hurry(({ kind }) => kind === "index");
      return this.#view();
    });
  }

  /** The player with their secrets, for a caller that checks another secret itself. Gives nothing if there is none. */
  withSecrets(): { key: string; subscriptions: Subscriptions; requests: string[] } | undefined {
    const { state } = this;
    return state?.key
      ? { key: state.key, subscriptions: state.subscriber.subscriptions, requests: this.requests }
      : undefined;
  }

  /** What a room needs to give this player a seat. It refuses if so many more would pass their limit. */
  asOwner(key: string, seats = 1): Promise<Reply<Pick<PlayerState, "owner" | "name" | "barred" | "formerIds">>> {
    return this.answer(() => {
      const { owner, name, barred, formerIds } = this.#openFor(key, seats);
      return { owner, name, barred, formerIds };
    });
  }

  /** Adds seats that have no player to this one's, with their rematches. If it `isLastCall`, it sees to the rest itself. */
  addSeats(key: string, offered: OfferedSeat[], isLastCall = true): Promise<Reply<Attaching>> {
    return this.answer(async () => {
      const outcome = await attachSeats(this.env, this.#open(key).owner, offered, this.#playing.length);
      if (!isLastCall || outcome.rest.length === 0) return outcome;
      this.commit(({ outbox }) => outbox.add({ kind: "attachSeats", seats: outcome.rest }, { delay: 1 }));
      return { ...outcome, rest: [] };
    });
  }

  /** The list has found finished games that have yet to hear of this player's key. */
  async syncSeats(key: string, seats: SeatId[]): Promise<void> {
    unwrap(
      await this.answer(() =>
        this.#change(
          key,
          undefined,
          ({ outbox }) => outbox.lanes.syncRooms || outbox.add({ kind: "syncRooms", seats }),
        ),
      ),
    );
  }

  rename(key: string, name: string, request?: string): Promise<Reply<PlayerView>> {
    return this.#changeAndShow(key, request, (tx) => {
      if (tx.state.name !== name) reindexPlayer(tx);
      tx.state.name = name;
    });
  }

  /** Keeps a game from the player's channels, or lets them hear of it again. */
  mute(key: string, id: string, muted: boolean, request?: string): Promise<Reply<PlayerView>> {
    const isPlayed = (game: string): boolean => this.#playing.some((seat) => seat.id === game);
    return this.answer(async () => {
      const { owner } = this.#open(key);
      if (muted && !isPlayed(id)) {
        const seats = await ask(this.env.ROOMS, id, (room) => room.seats());
        if (!seats.some(({ player }) => player === owner.player)) refuse("not_found");
      }
      await this.#change(key, request, ({ state: { subscriber } }) => {
        const { mutedGames = [] } = subscriber;
        if (muted === mutedGames.includes(id)) return;
        const dropped = [id, ...mutedGames.filter((game) => !isPlayed(game)).slice(0, -MUTED_KEPT)];
        subscriber.mutedGames = [...mutedGames.filter((game) => !dropped.includes(game)), ...(muted ? [id] : [])];
      });
      return this.#view();
    });
  }

  /** Starts a vacation, or with a null `until` ends it. */
  pause(key: string, until: number | null, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      const before = this.#open(key);
      if (until !== null || (await mayBePaused(this.env, before.owner, this.#playing).catch(() => true))) {
        await this.#change(key, request, (tx) => {
          tx.state.shortPauses = {};
          tellRooms(tx, { vacation: { serial: tx.state.owner.revision, until } });
          reviewChallenges(tx);
        });
      }
      return this.#view();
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
        await this.#change(old, undefined, (tx) => {
          tx.state.key = key;
          tx.state.replaced = { retry, at: Date.now(), ended: notifierOf(tx).removeAll() };
          tx.state.subscriber.mutedGames = undefined;
          tellRooms(tx, { seed });
          tx.outbox.add({ kind: "syncHistory" });
          reindexPlayer(tx);
        });
      }
      return { key: this.state!.key!, ended: this.state!.replaced!.ended, seats: this.#playing.length };
    });
  }

  /** Deletes the player, and gives how they last stood. Their games go to `successor`, or go on with no player. */
  remove(key: string, successor?: Owner, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      if (this.isRepeat(request)) return this.#view();
      const last = this.#open(key) && this.#view();
      await this.#change(key, request, (tx) => endPlayer(tx, successor));
      return last;
    });
  }

  /** A merge of so many games in progress into this player begins. Until `endMerge`, they cannot be merged away. */
  beginMerge(key: string, merge: string, games: number): Promise<Reply<Owner>> {
    return this.answer(() => {
      const { owner } = this.#openFor(key, games);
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
    await this.#spread(
      ({ kind }) => kind === "indexChallenge" || (kind === "handOver" && !via.includes(this.state!.owner.player)),
    );
  }

  /** Who has this player's challenges now, if they were merged. It refuses until the challenges have arrived there. */
  async #successor(): Promise<string | undefined> {
    // A merge of format 2 passed on no challenges.
    if (!this.state?.successor || !this.state.bequests) return undefined;
    const isHandOver = ({ kind }: PlayerTask): boolean => kind === "handOver";
    this.hurry(isHandOver, "restart");
    await this.#spread(isHandOver);
    return this.heads.some(({ job }) => isHandOver(job)) ? refuse("unavailable") : this.state.successor.player;
  }

  editChannel(
    key: string,
    edit: ChannelEdit,
    request?: string,
  ): Promise<Reply<{ player: PlayerView; subscriptions: Subscriptions }>> {
    return this.answer(async () => {
      await this.#change(key, request, (tx) => notifierOf(tx).edit(edit));
      return { player: this.#view(), subscriptions: this.state!.subscriber.subscriptions };
    });
  }

  /** Blocks whoever faces this player in a game. */
  block(key: string, game: string, request?: string): Promise<Reply<PlayerView>> {
    return this.answer(async () => {
      this.#open(key);
      const seats = await ask(this.env.ROOMS, game, (room) => room.seats());
      await this.#change(key, request, ({ state }) => blockOpponent(state, seats));
      return this.#view();
    });
  }

  unblock(key: string, game: string, request?: string): Promise<Reply<PlayerView>> {
    return this.#changeAndShow(
      key,
      request,
      ({ state }) => (state.blocked = state.blocked.filter((blocked) => blocked.game !== game)),
    );
  }

  #challenge(id: string): Challenge | undefined {
    const stored = challengeOf(this.state!, id);
    return stored && challengeView(stored, this.state!.origin);
  }

  postChallenge(key: string, id: string, terms: ChallengeTerms): Promise<Reply<Challenge>> {
    return this.answer(() =>
      this.#change(key, undefined, (tx) => postChallenge(tx, id, terms)).then(() => this.#challenge(id)!),
    );
  }

  /** Gives nothing if the player has no such challenge. */
  closeChallenge(key: string, id: string): Promise<Reply<Challenge | undefined>> {
    return this.answer(() =>
      this.#change(key, undefined, (tx) => closeChallenge(tx, id, "owner")).then(() => this.#challenge(id)),
    );
  }

  /** Someone takes a challenge of this player's. If its room cannot be opened yet, the place is kept and it will be. */
  accept(id: string, taker: Taker): Promise<Reply<Place>> {
    return this.answer(async () => {
      const successor = await this.#successor();
      if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.accept(id, taker));
      let place = placeTakenBy(challengeOf(this.state ?? refuse("challenge_closed"), id), taker);
      if (!place) this.commit((tx) => (place = takePlace(tx, id, taker, this.#playing.length < MAX_GAMES_IN_PROGRESS)));
      const opensRoom = (task: PlayerTask): boolean => task.kind === "openRoom" && task.game.terms.id === place!.game;
      this.hurry(opensRoom, "restart");
      await this.#spread((task) => opensRoom(task) || isIndexOf(id, task));
      return this.heads.some(({ job }) => opensRoom(job)) ? refuse("internal") : place!;
    });
  }

  async takeDownChallenge(id: string, bar: boolean | undefined): Promise<void> {
    const successor = await this.#successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.takeDownChallenge(id, bar));
    if (this.state?.key) this.commit((tx) => takeDownChallenge(tx, id, bar));
    await this.#spread(({ kind }) => kind === "indexChallenge");
  }

  /** A room says that a game from one of this player's challenges is over. */
  async gameEnded(challenge: string, ending: Ending): Promise<void> {
    const successor = await this.#successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.gameEnded(challenge, ending));
    if (this.state) this.commit((tx) => freePlace(tx, challenge, ending));
    await this.#spread((task) => isIndexOf(challenge, task));
  }

  /** A restored room says that a game from one of this player's challenges is still being played. */
  async gameGoesOn(challenge: string, game: string): Promise<void> {
    const successor = await this.#successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.gameGoesOn(challenge, game));
    if (this.state) this.commit((tx) => retakePlace(tx, challenge, game));
    await this.#spread((task) => isIndexOf(challenge, task));
  }

  /** Rooms of format 2 call this in place of `gameEnded`. */
  freePlace(challenge: string, game: string, late: Color | undefined): Promise<void> {
    return this.gameEnded(challenge, { game, result: null, late });
  }

  get #gamesMessage(): string {
    return JSON.stringify({ type: "games", playing: this.#playing.map(({ id }) => id) });
  }

  /** How the player with this id stands. */
  standing(player: string): Standing {
    const isFull = this.#playing.length >= MAX_GAMES_IN_PROGRESS;
    return this.state ? { ...standingOf(this.state), isFull } : { player, ended: true };
  }

  /** A room says how one of its seats stands for this player, and learns how they stand. */
  syncSeat(player: string, report: SeatReport): Standing {
    if (this.state?.key) {
      this.commit((tx) => noteSeat(tx, report));
      this.sockets.broadcast(this.#gamesMessage);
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
    this.#seatCache.remember(seat);
    const from = `${seat.game.id} ${seat.color}`;
    this.stage((tx) => {
      if (tx.state.lastNotices?.[from] === options.key) return;
      const queued = notifierOf(tx).notify(notice, { ...options, watching: seat.watching });
      if (queued.length > 0) tx.state.lastNotices = { ...tx.state.lastNotices, [from]: options.key };
    });
    await this.dispatcher.runBeforeSaving();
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
      this.#open(headers.get("player-key") ?? "");
      // The oldest gives way, so that connections which died unnoticed lock nobody out.
      this.sockets.makeRoom(this.sockets.all(), MAX_SOCKETS, "replaced");
      return this.sockets.accept(this.#gamesMessage);
    });
    return "value" in answer ? answer.value : new Response(null, { status: 401 });
  }

  override webSocketMessage(socket: WebSocket): void {
    this.sockets.close("badMessage", [socket]);
  }
}

keepOldNames(Player, { admit: "asOwner", takeIn: "addSeats" });
