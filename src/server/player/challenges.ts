// The part of a player that holds their challenges and invitations. A merged player forwards calls to their successor.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import { MAX_GAMES_IN_PROGRESS } from "../../game/limits.ts";
import { type Remote, remote } from "../objects/rpc.ts";
import type { Ending } from "../objects/shapes.ts";
import type { Person } from "../people.ts";
import { refuse } from "../problem.ts";
import { beginGame, gameFrom, gameOfRequest, noteEnding, noteRestored, type Taker } from "./challenge-games.ts";
import {
  challengeOf,
  challengeView,
  closeChallenge,
  isIndexOf,
  makeWish,
  type Posting,
  postChallenge,
  takeDownChallenge,
  wishOf,
} from "./challenge-state.ts";
import type { PlayerContext } from "./context.ts";
import {
  declineInvitation,
  type Invitation,
  invite,
  type Receipt,
  receiptFor,
  receiveInvitation,
  repeatInvitation,
} from "./invitations.ts";
import {
  type ChallengeGame,
  type PlayerEdit,
  type PlayerStore,
  type PlayerTask,
  queueNow,
  type TriedChallenge,
} from "./state.ts";

export class Challenges {
  readonly #player: PlayerContext;
  readonly #store: PlayerStore;

  constructor(player: PlayerContext) {
    this.#player = player;
    this.#store = player.store;
  }

  #show(id: string): Challenge | undefined {
    const state = this.#store.requireState();
    const stored = challengeOf(state, id);
    return stored && challengeView(stored, state.origin);
  }

  async #successor(): Promise<Remote<Challenges> | undefined> {
    const id = await this.#player.successor();
    return id ? remote<{ challenges: Challenges }>(this.#player.env.PLAYERS, id).challenges : undefined;
  }

  /** Makes a change that someone else has asked for, and waits for the challenge's row in D1. */
  async #update(id: string, edit: PlayerEdit): Promise<void> {
    if (this.#store.state?.key) this.#store.update(edit);
    await this.#player.waitForSync((task) => isIndexOf(id, task));
  }

  async post(key: string, posting: Posting, terms: ChallengeTerms): Promise<Challenge> {
    await this.#player.change(key, (tx) => postChallenge(tx, posting, terms));
    return this.#show(posting.id)!;
  }

  async invite(key: string, posting: Posting, terms: ChallengeTerms, to: Person): Promise<Challenge> {
    await this.#player.change(key, (tx) => invite(tx, posting, terms, to));
    const invitation = this.#show(posting.id)!;
    return invitation.closedBecause === "crossed" ? refuse("invitation_waits") : invitation;
  }

  /** Gives nothing if the player has no such challenge. */
  async close(key: string, id: string): Promise<Challenge | undefined> {
    await this.#player.change(key, (tx) => closeChallenge(tx, id, "owner"));
    return this.#show(id);
  }

  async receiveInvitation(invitation: Invitation): Promise<Receipt> {
    const successor = await this.#successor();
    if (successor) return successor.receiveInvitation(invitation);
    const { state, sockets } = this.#store;
    const receipt = state?.key ? receiptFor(state, invitation) : "unwanted";
    if (receipt === "crossed") this.#store.update((tx) => repeatInvitation(tx, invitation.from));
    if (receipt !== "delivered") return receipt;
    this.#store.update((tx) => receiveInvitation(tx, invitation), invitation.challenge.id);
    sockets.broadcast(this.#player.gamesMessage(invitation.challenge.id));
    return receipt;
  }

  async decline(id: string, invitee: Person, name: string): Promise<Challenge> {
    const successor = await this.#successor();
    if (successor) return successor.decline(id, invitee, name);
    if (!this.#store.state?.key) refuse("challenge_closed");
    await this.#update(id, (tx) => declineInvitation(tx, id, invitee, name));
    return this.#show(id)!;
  }

  /** Someone takes a challenge of this player's. If its room cannot be started yet, the game is kept and it will be. */
  async accept(id: string, taker: Taker): Promise<ChallengeGame> {
    const successor = await this.#successor();
    if (successor) return successor.accept(id, taker);
    const store = this.#store;
    let begun = gameOfRequest(challengeOf(store.state ?? refuse("challenge_closed"), id), taker);
    const isBelowLimit = this.#player.playing.length < MAX_GAMES_IN_PROGRESS;
    if (!begun) store.update((tx) => (begun = beginGame(tx, id, taker, isBelowLimit)));
    const startsIt = (task: PlayerTask): boolean => task.kind === "startGame" && task.game.terms.id === begun!.game;
    store.restartFailing(startsIt);
    await this.#player.waitForSync((task) => startsIt(task) || isIndexOf(id, task));
    return store.hasTask(startsIt) ? refuse("internal") : begun!;
  }

  gameFrom(id: string, person: Person): string | undefined {
    return this.#store.state && gameFrom(this.#store.state, id, person);
  }

  async gameEnded(id: string, ending: Ending): Promise<void> {
    const successor = await this.#successor();
    return successor ? successor.gameEnded(id, ending) : this.#update(id, (tx) => noteEnding(tx, id, ending));
  }

  async gameGoesOn(id: string, game: string): Promise<void> {
    const successor = await this.#successor();
    return successor ? successor.gameGoesOn(id, game) : this.#update(id, (tx) => noteRestored(tx, id, game));
  }

  async takeDown(id: string, bar: boolean | undefined): Promise<void> {
    const successor = await this.#successor();
    if (successor) return successor.takeDown(id, bar);
    if (!this.#store.state?.key) return;
    this.#store.update((tx) => {
      takeDownChallenge(tx, id, bar);
      if (bar) queueNow(tx, "syncTournaments");
    });
    await this.#player.waitForSync(({ kind }) => kind === "indexChallenge" || kind === "syncTournaments");
  }

  /** What an earlier copy of a search for an opponent did: the wish that it left, or the challenge that it last tried. */
  lastFind(search: string): { challenge: Challenge } | TriedChallenge | undefined {
    const challenge = this.#show(search);
    const { lastFind } = this.#store.requireState();
    return challenge ? { challenge } : lastFind?.search === search ? lastFind.tried : undefined;
  }

  noteFind(search: string, tried: TriedChallenge): void {
    this.#store.update(({ state }) => (state.lastFind = { search, tried }));
  }

  /** Gives the player's wish, which takes this id if they had none. */
  async wish(key: string, id: string): Promise<Challenge> {
    const wish = wishOf(this.#player.authenticate(key))?.id ?? id;
    await this.#player.change(key, (tx) => makeWish(tx, id));
    return this.#show(wish)!;
  }

  /** The player has found a game in someone else's challenge. */
  async endWish(): Promise<void> {
    const wish = wishOf(this.#store.requireState());
    if (wish) await this.#update(wish.id, (tx) => closeChallenge(tx, wish.id, "taken"));
  }
}
