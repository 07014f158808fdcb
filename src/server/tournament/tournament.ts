import type { Entrant, TournamentTerms, Tournament as TournamentView } from "../../api/index.ts";
import { type Json, toJson } from "../../api/json.ts";
import { ENTRY_LIFE, MAX_TOURNAMENTS, SECOND } from "../../game/limits.ts";
import { leapAfter } from "../../game/outage.ts";
import { gameCount } from "../../tournament/pairings.ts";
import type { ChannelEdit, Subscriptions } from "../channels/list.ts";
import { removeTournament } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { looksLikeLink } from "../link-names.ts";
import { type CallOptions, type Remote, remote } from "../objects/rpc.ts";
import type { Ending, Owner, PlayerStatus } from "../objects/shapes.ts";
import { type Edit, REMOVED, Store } from "../objects/store.ts";
import { StoredObject } from "../objects/stored-object.ts";
import type { TournamentPeer } from "../peers.ts";
import { isPerson, type Person } from "../people.ts";
import { refuse } from "../problem.ts";
import { digest } from "../secrets.ts";
import { cancelEdition, noteGame, notifierOf, openEdition, reindex, startEdition } from "./editions.ts";
import { type Applicant, applyStatus, enter, entryOf, eraseName, leave } from "./entries.ts";
import { TOURNAMENT_OBJECT_FORMAT } from "./formats.ts";
import type { Reading, TournamentState, TournamentStore, TournamentTask, TournamentTransaction } from "./state.ts";
import { editionAt, editionOf, latestOf, rosterOf, statusOf } from "./state.ts";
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

/** When the open edition is cancelled, if it has not started by then. */
function closingTime({ editions }: TournamentState): number {
  const { status, openedAt } = editions.at(-1)!;
  return status === "open" ? openedAt + ENTRY_LIFE : Infinity;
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
      ),
    wakeTime: closingTime,
  });

  protected readonly listingTask = "index";

  get #reading(): Reading {
    return { state: this.store.requireState(), documents: this.store.documents };
  }

  /** The tournament once time has caught up with it, so that a late alarm changes nothing. */
  #current(): Reading {
    if (closingTime(this.#reading.state) <= Date.now()) this.store.update(cancelEdition);
    return this.#reading;
  }

  #editionNumber(asked: number | undefined): number {
    const latest = latestOf(this.#current());
    return asked && asked > latest ? refuse("not_found") : (asked ?? latest);
  }

  #show(reader: Person | undefined, edition?: number): Json<TournamentView> {
    const number = this.#editionNumber(edition);
    return toJson(viewOf(this.#reading, this.env, number, reader));
  }

  #waitForSync(): Promise<void> {
    return this.store.runner.waitFor(({ kind }) => kind !== "send" && kind !== "tell", SYNC_TIMEOUT);
  }

  async #change(person: Person, request: string | undefined, edit: TournamentEdit, edition?: number): Promise<Shown> {
    const wasOpen = statusOf(this.#current()) === "open";
    this.store.update(edit, request);
    const hasStarted = wasOpen && statusOf(this.#reading) === "playing";
    const games = hasStarted ? gameCount(editionOf(this.#reading, latestOf(this.#reading)).entrants.length) : 0;
    await this.#waitForSync();
    return { json: this.#show(person, edition), games };
  }

  #organise(owner: Owner, request: string | undefined, edit: TournamentEdit): Promise<Shown> {
    if (!isPerson(owner, this.#current().state.organiser?.player)) refuse("not_organiser");
    return this.#change(owner, request, (tx) => {
      // They may have merged, or replaced their key, before the news has come.
      const { player } = tx.state.organiser!;
      applyStatus(tx, player === owner.player ? { player, owner } : { player, ended: true, successor: owner });
      edit(tx);
    });
  }

  /** A repeat changes nothing. Another request with its Idempotency-Key, and so its id, is refused. */
  create(id: string, terms: TournamentTerms, owner: Owner, mayOrganise: boolean, origin: string): Promise<Shown> {
    const posted = digest(JSON.stringify(terms));
    if (this.store.isEmpty) {
      if (!mayOrganise) refuse("too_many_tournaments", { count: MAX_TOURNAMENTS });
      if (terms.public && looksLikeLink(terms.name)) refuse("name_is_link");
      const organiser = { player: owner.player, revision: owner.revision, seed: owner.seed };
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
      this.store.create(first, openEdition);
    }
    if (this.#reading.state.posted !== posted) refuse("key_reused");
    return this.#change(owner, undefined, () => undefined);
  }

  read(reader: Person | undefined, edition?: number): Json<TournamentView> {
    return this.#show(reader, edition);
  }

  async enter(applicant: Applicant): Promise<Shown & { entrant: Entrant; isNew: boolean }> {
    let entry = entryOf(this.#current(), applicant);
    const isNew = !entry;
    const shown = await this.#change(applicant, undefined, (tx) => (entry ??= enter(tx, applicant)));
    return { ...shown, entrant: { id: entry!.id, name: entry!.name }, isNew };
  }

  leave(person: Person, id: string, edition: number | undefined, request?: string): Promise<Shown> {
    const number = this.#editionNumber(edition);
    const entrant = rosterOf(this.#reading).find((other) => other.id === id);
    if (!entrant && !this.store.isRepeat(request)) refuse("not_found");
    if (entrant && ![entrant, this.#reading.state.organiser].some((member) => isPerson(person, member?.player)))
      refuse("not_organiser");
    return this.#change(person, request, (tx) => entrant && leave(tx, number, entrant), number);
  }

  start(owner: Owner, request?: string): Promise<Shown> {
    return this.#organise(owner, request, startEdition);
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
    const shown = await this.#organise(owner, request, (tx) => notifierOf(tx).edit(edit));
    return { ...shown, subscriptions: this.#reading.state.subscriber.subscriptions };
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

  /** A player says that they have replaced their key, or have ended. */
  async syncPlayer(status: PlayerStatus): Promise<void> {
    this.#updateIfAny((tx) => applyStatus(tx, status));
    await this.#waitForSync();
  }

  /** Removes one entrant's name, or with none the whole tournament. */
  async takeDown(id: string, entrant: string | undefined): Promise<void> {
    if (this.store.isEmpty) refuse("not_found");
    if (entrant) return this.#updateIfAny((tx) => eraseName(tx, entrant));
    await this.store.erase(REMOVED);
    await removeTournament(this.env.DB, id);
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
        const edition = editionOf(tx, index + 1);
        tx.documents.write(editionAt(index + 1), {
          ...edition,
          groups: edition.groups.map((group) => ({ ...group, toOpen: "missing" as const })),
        });
        for (const group of edition.groups.keys()) tx.outbox.add({ kind: "syncRooms", edition: index + 1, group });
      }
    };
  }

  protected override onRestoreSkipped(): void {
    if (this.store.state) this.store.update(rewriteRows);
  }
}
