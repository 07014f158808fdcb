import type { Entrant, TournamentTerms, Tournament as TournamentView } from "../../api/index.ts";
import { type Json, toJson } from "../../api/json.ts";
import type { TournamentChanges } from "../../api/tournament.ts";
import { MAX_TOURNAMENTS, SECOND } from "../../game/limits.ts";
import { leapAfter } from "../../game/outage.ts";
import { sameSecret } from "../../game/seats.ts";
import { gameCount } from "../../tournament/pairings.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import { keepOrganiser, keptOrganiser } from "../db/settings.ts";
import { removeTournament } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { looksLikeLink } from "../link-names.ts";
import { type CallOptions, type Remote, remote, replyOf } from "../objects/rpc.ts";
import type { Ending, Owner, PlayerStatus } from "../objects/shapes.ts";
import { type Edit, REMOVED, Store } from "../objects/store.ts";
import { StoredObject } from "../objects/stored-object.ts";
import { peerPlayer, type TournamentPeer } from "../peers.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import { isKey, playerOfKey, seedOf } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest } from "../secrets.ts";
import {
  cancelEdition,
  catchUp,
  changeTerms,
  closePairing,
  nextChange,
  openEdition,
  renewCode,
  startEdition,
} from "./editions.ts";
import { type Applicant, allowBack, enter, entryOf, leave, rename, setResting } from "./entries.ts";
import { TOURNAMENT_OBJECT_FORMAT } from "./formats.ts";
import { Hall, readAuth } from "./hall.ts";
import { applyStatus, handOver, organiserFrom } from "./members.ts";
import { notifierOf } from "./news.ts";
import { countEarlierEditions, refreshRatings } from "./ratings.ts";
import { noteGame } from "./results.ts";
import { gameIdsOf, withRoomForGame } from "./rolling.ts";
import { eraseName, nameIn, requireEntrant } from "./roster.ts";
import type { Reading, TournamentState, TournamentStore, TournamentTask, TournamentTransaction } from "./state.ts";
import {
  changeEdition,
  currentOf,
  editionOf,
  isPairing,
  isRolling,
  latestOf,
  pairSoon,
  reindex,
  rosterOf,
  statusOf,
} from "./state.ts";
import { tournamentTasks } from "./tasks.ts";
import { viewOf } from "./views.ts";

/** A change waits this long for D1 and the rooms, so that what it answers is already true of them. */
const SYNC_TIMEOUT = 5 * SECOND;

/** The table is written out here, since the Worker has little CPU time. `games` says how many a request has begun. */
export interface Shown {
  json: Json<TournamentView>;
  games: number;
}

type TournamentEdit = Edit<TournamentState, TournamentTask>;

function rewriteRows(tx: TournamentTransaction): void {
  const players = [tx.state.organiser, ...rosterOf(tx)].flatMap((member) => member?.player ?? []);
  reindex(tx);
  if (players.length > 0) tx.outbox.add({ kind: "syncPlayers", players: [...new Set(players)] });
}

export const tournamentAt = (env: Env, id: string, options?: CallOptions): Remote<Tournament> =>
  remote(env.TOURNAMENTS, id, options);

/** One link, with all its editions. The rules in tournament/ pair and rank, and the rooms report the results. */
export class Tournament extends StoredObject<TournamentState, TournamentTask> implements TournamentPeer {
  protected readonly store: TournamentStore = new Store(this.ctx, {
    format: TOURNAMENT_OBJECT_FORMAT,
    tasks: (store) =>
      tournamentTasks(
        this.env,
        () => this.#reading,
        () => !store.state,
        () => this.#hall.present,
      ),
    wakeTime: nextChange,
    observe: () => () => this.#hall.tell(() => toJson(viewOf(this.#reading, this.env, currentOf(this.#reading)))),
  });

  protected readonly listingTask = "index";
  readonly #hall = new Hall(this.store.sockets);

  get #reading(): Reading {
    return { state: this.store.requireState(), documents: this.store.documents };
  }

  /** The tournament once time has caught up with it, so that a late alarm changes nothing. */
  #current(): Reading {
    if (this.#reading.state.ratings === "uncounted") this.store.stage(countEarlierEditions);
    if (nextChange(this.#reading.state) <= Date.now()) this.store.update(catchUp);
    return this.#reading;
  }

  #editionNumber(asked: number | undefined): number {
    return asked && asked > latestOf(this.#current()) ? refuse("not_found") : (asked ?? currentOf(this.#current()));
  }

  #show(reader: Person | undefined, edition?: number): Json<TournamentView> {
    const number = this.#editionNumber(edition);
    if (this.#reading.state.ratings) this.store.stage(refreshRatings);
    return toJson(viewOf(this.#reading, this.env, number, reader));
  }

  #waitForSync(): Promise<void> {
    return this.store.runner.waitFor(({ kind }) => kind !== "send" && kind !== "tell", SYNC_TIMEOUT);
  }

  /** It answers with `edition`, or else the latest. */
  async #change(person: Person, request: string | undefined, edit: TournamentEdit, edition?: number): Promise<Shown> {
    const wasOpen = statusOf(this.#current()) === "open";
    this.store.update(edit, request);
    const hasDrawn = wasOpen && statusOf(this.#reading) === "playing" && !isRolling(this.#reading);
    const games = hasDrawn ? gameCount(editionOf(this.#reading, latestOf(this.#reading)).entrants.length) : 0;
    await this.#waitForSync();
    return { json: this.#show(person, edition ?? latestOf(this.#reading)), games };
  }

  #isOrganiser(person: Person | undefined): boolean {
    return isPerson(person, this.#current().state.organiser?.player);
  }

  #organise(owner: Owner, request: string | undefined, edit: TournamentEdit, edition?: number): Promise<Shown> {
    // A repeat may be that of the request by which they handed it over.
    if (!this.#isOrganiser(owner) && !this.store.isRepeat(request)) refuse("not_organiser");
    function asOrganiser(tx: TournamentTransaction): void {
      // They may have merged, or replaced their key, before the news has come.
      const { player } = tx.state.organiser!;
      applyStatus(tx, player === owner.player ? { player, owner } : { player, ended: true, successor: owner });
      edit(tx);
    }
    return this.#change(owner, request, asOrganiser, edition);
  }

  /** Makes a change that leaves the page on the edition that its link leads to. */
  #administer(owner: Owner, request: string | undefined, edit: TournamentEdit): Promise<Shown> {
    return this.#organise(owner, request, edit, this.#editionNumber(undefined));
  }

  #statusOf(player: string | undefined): Promise<PlayerStatus> | undefined {
    return player ? peerPlayer(this.env, player).account.status(player) : undefined;
  }

  /** A repeat changes nothing. Another request with its Idempotency-Key, and so its id, is refused. */
  create(id: string, request: TournamentTerms, owner: Owner, mayOrganise: boolean, origin: string): Promise<Shown> {
    const posted = digest(JSON.stringify(request));
    const { endsAt, ...terms } = request;
    if (this.store.isEmpty) {
      if (!mayOrganise) refuse("too_many_tournaments", { count: MAX_TOURNAMENTS });
      if (terms.public && looksLikeLink(terms.name)) refuse("name_is_link");
      const organiser = organiserFrom(owner);
      const first = {
        id,
        terms,
        posted,
        organiser,
        editions: [],
        subscriber: { subscriptions: {} },
        revision: 0,
        origin,
      };
      this.store.create(first, (tx) => openEdition(tx, endsAt ? Date.parse(endsAt) : undefined));
    }
    if (this.#reading.state.posted !== posted) refuse("key_reused");
    return this.#change(owner, undefined, () => undefined);
  }

  /** Someone has a live event in view, and so may have become free. */
  #pairIfWaiting(player: string): void {
    const entry = this.#reading.state.terms.quick && entryOf(this.#reading, { player });
    if (entry && withRoomForGame(this.#reading).includes(entry.id)) this.store.stage(pairSoon);
  }

  async read(reader: Person | undefined, edition?: number): Promise<Json<TournamentView>> {
    const { state } = this.#current();
    if (reader && state.terms.quick) {
      this.#hall.noteReading(reader.player);
      this.#pairIfWaiting(reader.player);
      const takesEntries = statusOf(this.#reading) === "open" || isPairing(this.#reading);
      if (takesEntries && this.#isOrganiser(reader) && (state.code?.until ?? 0) <= Date.now())
        return (await this.#change(reader, undefined, renewCode, edition)).json;
    }
    return this.#show(reader, edition);
  }

  /** What an edition's records need. */
  games(asked: number | undefined): { name: string; edition: number; ids: string[] } {
    const edition = this.#editionNumber(asked);
    return { name: this.#reading.state.terms.name, edition, ids: gameIdsOf(this.#reading, edition) };
  }

  async enter(applicant: Applicant): Promise<Shown & { entrant: Entrant; isNew: boolean }> {
    const organiser =
      !entryOf(this.#current(), applicant) && (await this.#statusOf(this.#reading.state.organiser?.player));
    const isBlocked = !!organiser && !!avoidanceBetween(organiser.successor ?? organiser.owner, applicant).blocked;
    let entry = entryOf(this.#current(), applicant);
    const isNew = !entry;
    this.#hall.noteReading(applicant.player);
    const shown = await this.#change(applicant, undefined, (tx) => {
      if (isNew) enter(tx, applicant, isBlocked);
      entry = entryOf(tx, applicant);
    });
    return { ...shown, entrant: { id: entry!.id, name: nameIn(entry!, entry!.edition) }, isNew };
  }

  /** Refuses unless this is the entrant's own player or the organiser, and says whether it is their own. */
  #requireSay(person: Person, id: string): boolean {
    const isOwn = isPerson(person, requireEntrant(this.#current(), id).player);
    return isOwn || (this.#isOrganiser(person) ? false : refuse("not_organiser"));
  }

  leave(person: Person, id: string, query: { edition?: number; ifOpen?: "true" }, request?: string): Promise<Shown> {
    const number = this.#editionNumber(query.edition);
    const isRepeat = this.store.isRepeat(request);
    const isRemoval = !isRepeat && !this.#requireSay(person, id);
    const hasStarted = ["playing", "finished"].includes(statusOf(this.#reading, number));
    if (query.ifOpen && hasStarted && !isRepeat) refuse("tournament_started");
    return this.#change(person, request, (tx) => leave(tx, number, id, isRemoval), number);
  }

  rest(person: Person, id: string, isResting: boolean, request?: string): Promise<Shown> {
    if (this.#requireSay(person, id)) this.#hall.noteReading(person.player);
    return this.#change(person, request, (tx) => setResting(tx, id, isResting));
  }

  rename(person: Person, id: string, name: string, request?: string): Promise<Shown> {
    if (!this.#requireSay(person, id)) refuse("not_allowed");
    return this.#change(person, request, (tx) => rename(tx, requireEntrant(tx, id), name));
  }

  allowBack(owner: Owner, id: string, request?: string): Promise<Shown> {
    return this.#administer(owner, request, (tx) => allowBack(tx, requireEntrant(tx, id).id));
  }

  async handOver(owner: Owner, id: string, request?: string): Promise<Shown> {
    if (!this.#isOrganiser(owner) && !this.store.isRepeat(request)) refuse("not_organiser");
    const heir = await this.#statusOf(requireEntrant(this.#reading, id).player);
    if (!heir?.owner || heir.ended) refuse("no_player");
    if (heir.barred) refuse("barred");
    return this.#administer(owner, request, (tx) => handOver(tx, id, heir.owner!));
  }

  changeTerms(owner: Owner, changes: TournamentChanges, request?: string): Promise<Shown> {
    return this.#administer(owner, request, (tx) => changeTerms(tx, changes));
  }

  start(owner: Owner, request?: string): Promise<Shown> {
    return this.#organise(owner, request, startEdition);
  }

  finish(owner: Owner, request?: string): Promise<Shown> {
    return this.#organise(owner, request, closePairing);
  }

  cancel(owner: Owner, request?: string): Promise<Shown> {
    return this.#organise(owner, request, cancelEdition);
  }

  openEdition(owner: Owner, mayOrganise: boolean, request?: string): Promise<Shown> {
    return this.#organise(owner, request, (tx) =>
      mayOrganise ? openEdition(tx) : refuse("too_many_tournaments", { count: MAX_TOURNAMENTS }),
    );
  }

  async editChannel(
    owner: Owner,
    edit: ChannelEdit,
    request?: string,
  ): Promise<Shown & { subscriptions: Subscriptions }> {
    const shown = await this.#administer(owner, request, (tx) => {
      notifierOf(tx).edit(edit);
      tx.state.webhookEndedBy = undefined;
    });
    return { ...shown, subscriptions: this.#reading.state.subscriber.subscriptions };
  }

  /** Whether the key with this seed, which its organiser has just been given, turned its webhook off. */
  hasLostWebhookTo(seed: string): boolean {
    return this.store.state?.webhookEndedBy === seed;
  }

  /** Makes a change that another object asks for. A tournament that was taken down has nothing left to change. */
  #updateIfAny(edit: TournamentEdit): void {
    if (this.store.state) this.store.update(edit);
  }

  gameEnded(edition: string, ending: Ending): void {
    this.#updateIfAny((tx) => noteGame(tx, Number(edition), ending.game, ending));
  }

  /** A restored room says that its game is still being played. */
  gameGoesOn(edition: string, game: string): void {
    this.#updateIfAny((tx) => noteGame(tx, Number(edition), game));
  }

  /** A player says that they have replaced their key, have ended, are barred, or may be free again. */
  async syncPlayer(status: PlayerStatus): Promise<void> {
    this.#updateIfAny((tx) => {
      applyStatus(tx, status);
      pairSoon(tx);
    });
    await this.#waitForSync();
  }

  /** The player behind an entrant, or with none the organiser's, even after a takedown. */
  playerToBar(id: string, entrant: string | undefined): Promise<string | undefined> | string | undefined {
    const { store } = this;
    if (entrant) return requireEntrant({ state: store.requireState(), documents: store.documents }, entrant).player;
    return store.state ? store.state.organiser?.player : keptOrganiser(this.env.DB, id);
  }

  /** Removes one entrant's name, or with none the whole tournament. */
  async takeDown(id: string, entrant: string | undefined): Promise<void> {
    if (this.store.isEmpty) refuse("not_found");
    if (entrant) return this.#updateIfAny((tx) => eraseName(tx, entrant));
    const organiser = this.store.state?.organiser?.player;
    if (organiser) await keepOrganiser(this.env.DB, id, organiser);
    await this.store.erase(REMOVED);
    await removeTournament(this.env.DB, id);
  }

  /** A WebSocket cannot be returned by an ordinary call, so it comes this way. */
  override async fetch(): Promise<Response> {
    const reply = await replyOf(() => this.admit().then(() => this.#hall.accept(this.#show(undefined))));
    this.store.runner.run();
    return reply.ok ? reply.value : Response.json(reply);
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const auth = readAuth(message);
    if (!auth || !isKey(auth.token)) return this.store.sockets.close("badMessage", [socket]);
    const { player, owner, ended } = (await this.#statusOf(playerOfKey(auth.token)))!;
    if (ended || !sameSecret(owner!.seed, seedOf(auth.token)))
      return this.store.sockets.close("unauthorized", [socket]);
    this.#hall.noteSocket(socket, player, auth.visible);
    if (auth.visible && this.store.state) this.#pairIfWaiting(player);
    this.store.runner.run();
  }

  protected override onAlarm(): void {
    this.#current();
  }

  protected override async onRestore(_: TournamentState, savedAt: number): Promise<TournamentEdit> {
    return (tx) => {
      tx.state.revision += leapAfter(Date.now() - savedAt);
      rewriteRows(tx);
      // The backup read the rooms first, and so lacks those of an edition that started meanwhile.
      tx.outbox.clear("syncRooms");
      for (const [index, { status }] of tx.state.editions.entries()) {
        if (status !== "playing") continue;
        changeEdition(tx, index + 1, ({ groups }) => {
          for (const [number, group] of groups.entries()) {
            group.toOpen = "missing";
            tx.outbox.add({ kind: "syncRooms", edition: index + 1, group: number });
          }
        });
      }
      pairSoon(tx);
    };
  }

  protected override onRestoreSkipped(): void {
    if (this.store.state) this.store.update(rewriteRows);
  }
}
