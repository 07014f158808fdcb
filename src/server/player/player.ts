import { DurableObject } from "cloudflare:workers";
import type { Workload } from "../../api/backup.ts";
import type { Challenge, ChallengeTerms, PlayerView, TakenIn } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { KEY_LIFE, MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import type { Notice, SeatContext } from "../channels/channel.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import type { Env } from "../env.ts";
import type { Reply } from "../objects/call.ts";
import { reply } from "../objects/call.ts";
import { Dispatcher } from "../outbox/dispatcher.ts";
import { type Restoring, workloadOf } from "../outbox/saved.ts";
import type { Owner } from "../owner.ts";
import { refuse } from "../problem.ts";
import { nextReview, reviewChallenges } from "./absence.ts";
import { restorePlayer, savePlayer } from "./backup.ts";
import { block, unblock } from "./blocking.ts";
import { challengeView, type Place } from "./challenge-state.ts";
import {
  challengeOf,
  closeChallenge,
  forgetChallenges,
  freePlace,
  placeTakenBy,
  postChallenge,
  type Taker,
  takeDownChallenge,
  takePlace,
} from "./challenges.ts";
import { playerJobs } from "./jobs.ts";
import { mayBePaused } from "./resuming.ts";
import { SeatLookup } from "./seat-lookup.ts";
import { PlayerSockets } from "./sockets.ts";
import { type HeldSeat, type PlayerState, standingOf } from "./state.ts";
import { type Draft, isInProgress, PlayerStore } from "./store.ts";
import { type SeatSecret, takeIn } from "./take-in.ts";
import { playerView } from "./view.ts";

declare module "../env.ts" {
  interface Env {
    PLAYERS: DurableObjectNamespace<Player>;
  }
}

/** How long a request waits for its change to reach D1 and the rooms, before it answers `pending`. */
const PATIENCE = 5 * SECOND;

/** A key with the seed that follows from it. */
interface Credentials {
  key: string;
  seed: string;
}

/** One player: their key, name and channels, and which seats they hold. This is the list of what may be asked of them. */
export class Player extends DurableObject<Env> {
  readonly #store = new PlayerStore(this.ctx.storage);
  readonly #seats = new SeatLookup(this.env);
  readonly #sockets = new PlayerSockets(this.ctx);
  readonly #dispatcher = new Dispatcher(this.ctx, playerJobs(this.#store, this.#seats, this.env));

  /** Makes a change for the holder of the key, lets it spread, and then answers. */
  async #change<Value>(key: string, edit: (draft: Draft) => void, show: () => Value): Promise<Reply<Value>> {
    const changed = reply(() => this.#store.opened(key) && this.#store.commit(edit));
    if ("problem" in changed) return changed;
    if (this.#store.state!.key !== key) this.#sockets.close("unauthorized");
    await this.#dispatcher.settle(["mirror", "sweep", "challenge"], PATIENCE);
    return { value: show() };
  }

  readonly #view = (): PlayerView => playerView(this.#store, this.env);

  get #places(): number {
    return MAX_GAMES_IN_PROGRESS - this.#store.seats.filter(isInProgress).length;
  }

  create(player: string, { key, seed }: Credentials, name: string, origin: string): PlayerView {
    const owner: Owner = { player, revision: 0, seed, hears: "nothing" };
    const first = {
      owner,
      key,
      name,
      subscriber: { subscriptions: {} },
      muted: [],
      shortPauses: {},
      challenges: [],
      blocked: [],
      lanes: {},
      origin,
    };
    if (!this.#store.state) this.#store.commit(({ mirror }) => mirror(), first);
    this.#dispatcher.run();
    return this.#view();
  }

  read(key: string): Reply<PlayerView> {
    return reply(() => {
      // A replaced key opens the list until D1 is told, and after an outage the next retry may be an hour away.
      if (this.#store.opened(key).lanes.mirror?.attempts) {
        this.#store.stage(({ outbox }) => outbox.hurry("mirror", false));
        this.#dispatcher.run();
      }
      return this.#view();
    });
  }

  /** The player with their secrets, for a caller that checks another secret itself. Nothing if there is none. */
  withSecrets(): { key: string; muted: string[]; subscriptions: Subscriptions } | undefined {
    const { state } = this.#store;
    return state?.key
      ? { key: state.key, muted: state.muted, subscriptions: state.subscriber.subscriptions }
      : undefined;
  }

  /** What a room needs to give this player so many more seats. */
  admit(key: string, seats = 1): Reply<Pick<PlayerState, "owner" | "name" | "barred">> {
    return reply(() => {
      const { owner, name, barred } = this.#store.opened(key);
      return seats > 0 && this.#places < seats
        ? refuse("too_many_games", { count: MAX_GAMES_IN_PROGRESS })
        : { owner, name, barred };
    });
  }

  async takeIn(key: string, seats: SeatSecret[]): Promise<Reply<TakenIn>> {
    const admitted = this.admit(key, 0);
    return "problem" in admitted
      ? admitted
      : { value: await takeIn(this.env, admitted.value.owner, seats, this.#places) };
  }

  rename(key: string, name: string): Promise<Reply<PlayerView>> {
    function edit({ state, mirror }: Draft): void {
      if (state.name !== name) mirror();
      state.name = name;
    }
    return this.#change(key, edit, this.#view);
  }

  mute(key: string, id: string, muted: boolean): Promise<Reply<PlayerView>> {
    const isHeld = (game: string): boolean => this.#store.seats.some((seat) => seat.id === game);
    function edit({ state }: Draft): void {
      if (muted && !isHeld(id)) refuse("not_found");
      if (muted === state.muted.includes(id)) return;
      state.muted = muted ? [...state.muted.filter(isHeld), id] : state.muted.filter((game) => game !== id);
    }
    return this.#change(key, edit, this.#view);
  }

  /** A null `until` ends the vacation. */
  async pause(key: string, until: number | null): Promise<Reply<PlayerView>> {
    const before = this.read(key);
    if ("problem" in before || (until === null && !(await mayBePaused(this.#store, this.env)))) return before;
    function edit(draft: Draft): void {
      const { state, tellRooms } = draft;
      state.shortPauses = {};
      tellRooms({ vacation: { serial: state.owner.revision, until } }, isInProgress);
      reviewChallenges(draft);
    }
    return this.#change(key, edit, this.#view);
  }

  /** `retry` is made from the old key and the caller's Idempotency-Key, so that only the caller can ask again. */
  async replaceKey(
    old: string,
    { key, seed }: Credentials,
    retry: string,
  ): Promise<Reply<{ key: string; ended: string[]; seats: number }>> {
    const show = (): { key: string; ended: string[]; seats: number } => ({
      key: this.#store.state!.key!,
      ended: this.#store.state!.replaced!.ended,
      seats: this.#store.seats.length,
    });
    const { replaced } = this.#store.state ?? {};
    if (replaced && sameSecret(replaced.retry, retry) && Date.now() < replaced.at + KEY_LIFE) return { value: show() };
    function edit({ state, notifier, mirror, tellRooms }: Draft): void {
      state.key = key;
      state.replaced = { retry, at: Date.now(), ended: notifier.removeAll() };
      state.muted = [];
      tellRooms({ seed });
      mirror();
    }
    return this.#change(old, edit, show);
  }

  /** The games go to `successor`, or on with no player. */
  async remove(key: string, successor?: Owner): Promise<Reply<PlayerView>> {
    const last = this.read(key);
    function edit(draft: Draft): void {
      const { state, notifier, mirror, tellRooms } = draft;
      notifier.removeAll();
      forgetChallenges(draft);
      Object.assign(state, {
        key: null,
        successor,
        replaced: undefined,
        name: "",
        muted: [],
        blocked: [],
        shortPauses: {},
      });
      tellRooms({});
      mirror();
    }
    const removed = await this.#change(key, edit, () => this.#store.setSeats([]));
    return "problem" in removed ? removed : last;
  }

  editChannel(key: string, edit: ChannelEdit): Promise<Reply<{ player: PlayerView; subscriptions: Subscriptions }>> {
    const show = (state: PlayerState): { player: PlayerView; subscriptions: Subscriptions } => ({
      player: this.#view(),
      subscriptions: state.subscriber.subscriptions,
    });
    return this.#change(
      key,
      ({ notifier }) => notifier.edit(edit, undefined),
      () => show(this.#store.state!),
    );
  }

  #challenge(id: string): Challenge | undefined {
    const state = this.#store.state!;
    const stored = challengeOf(state, id);
    return stored && challengeView(stored, state.origin);
  }

  postChallenge(key: string, id: string, terms: ChallengeTerms): Promise<Reply<Challenge>> {
    return this.#change(
      key,
      (draft) => postChallenge(draft, id, terms),
      () => this.#challenge(id)!,
    );
  }

  /** Gives nothing if the player has no such challenge. */
  closeChallenge(key: string, id: string): Promise<Reply<Challenge | undefined>> {
    return this.#change(
      key,
      (draft) => closeChallenge(draft, id, "owner"),
      () => this.#challenge(id),
    );
  }

  /** Someone takes a challenge of this player's. If its room cannot be opened yet, the place is kept and it will be. */
  async accept(id: string, taker: Taker): Promise<Reply<Place>> {
    const answer = reply(() => {
      let place = placeTakenBy(challengeOf(this.#store.state ?? refuse("challenge_closed"), id), taker);
      if (!place) this.#store.commit((draft) => (place = takePlace(draft, id, taker, this.#places > 0)));
      return place!;
    });
    if ("problem" in answer) return answer;
    const lane = `open ${answer.value.game}`;
    if (this.#store.state!.lanes[lane]?.attempts) this.#store.stage(({ outbox }) => outbox.hurry(lane));
    await this.#dispatcher.settle([lane, `challenge ${id}`], PATIENCE);
    return lane in this.#store.state!.lanes ? reply(() => refuse("internal")) : answer;
  }

  async takeDownChallenge(id: string, bar: boolean | undefined): Promise<void> {
    if (this.#store.state?.key) this.#store.commit((draft) => takeDownChallenge(draft, id, bar));
    await this.#dispatcher.settle(["challenge"], PATIENCE);
  }

  async block(key: string, game: string): Promise<Reply<PlayerView>> {
    const opened = this.read(key);
    if ("problem" in opened) return opened;
    const seats = await this.env.ROOMS.getByName(game).seats();
    return this.#change(key, ({ state }) => block(state, seats), this.#view);
  }

  unblock(key: string, game: string): Promise<Reply<PlayerView>> {
    return this.#change(key, ({ state }) => unblock(state, game), this.#view);
  }

  /** A room says that a game from one of this player's challenges is over. */
  async freePlace(id: string, game: string, late: Color | undefined): Promise<void> {
    if (this.#store.state) this.#store.commit((draft) => freePlace(draft, id, game, late));
    await this.#dispatcher.settle([`challenge ${id}`], PATIENCE);
  }

  /** A room says that the player holds a seat, or no longer does, and learns how they stand. */
  report(seat: HeldSeat, held: boolean): Owner | null {
    const { state } = this.#store;
    if (state?.key) {
      this.#store.setSeat(seat, held ? seat : undefined);
      this.#sockets.tell(this.#store.seats);
    }
    return state ? standingOf(state) : null;
  }

  /** A room passes on an event. It keeps its own job until this returns, so what goes out at once is never written. */
  async notify(notice: Notice, seat: SeatContext, options: { key: string; covered: string[] }): Promise<void> {
    const { state } = this.#store;
    if (!state?.key || state.muted.includes(seat.game.id)) return;
    this.#seats.remember(seat);
    const from = `${seat.game.id} ${seat.color}`;
    this.#store.stage((draft) => {
      if (draft.state.lastNotices?.[from] === options.key) return;
      draft.notifier.announce(notice, { ...options, watching: seat.watching });
      draft.state.lastNotices = { ...draft.state.lastNotices, [from]: options.key };
    });
    await this.#dispatcher.runWhileCallerWaits();
  }

  backUp(): string | undefined {
    return savePlayer(this.#store);
  }

  async restore(saved: Restoring): Promise<boolean> {
    const restored = restorePlayer(this.#store, saved);
    await this.#dispatcher.settle(["mirror", "challenge"], PATIENCE);
    return restored;
  }

  workload(): Workload {
    return workloadOf(this.#store.state?.lanes ?? {});
  }

  /** A socket cannot be returned by an ordinary call. */
  override fetch({ headers }: Request): Response {
    const opened = reply(() => this.#store.opened(headers.get("player-key") ?? ""));
    return "value" in opened ? this.#sockets.accept(this.#store.seats) : new Response(null, { status: 401 });
  }

  override webSocketMessage(socket: WebSocket): void {
    this.#sockets.close("badMessage", [socket]);
  }

  /** Unanswered, a close leaves the client's end hanging. */
  override webSocketClose(socket: WebSocket): void {
    socket.close();
  }

  override alarm(): Promise<void> {
    return this.#dispatcher.wake(() => {
      if (nextReview(this.#store.state) <= Date.now()) this.#store.commit(reviewChallenges);
    });
  }
}
