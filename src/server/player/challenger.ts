import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { MAX_GAMES_IN_PROGRESS } from "../../game/limits.ts";
import type { Reply } from "../objects/call.ts";
import { ask } from "../objects/call.ts";
import type { Ending } from "../objects/shapes.ts";
import type { Person } from "../people.ts";
import { refuse } from "../problem.ts";
import {
  challengeOf,
  challengeView,
  closeChallenge,
  isIndexOf,
  makeWish,
  postChallenge,
  takeDownChallenge,
  wishOf,
} from "./challenges.ts";
import {
  declineInvitation,
  type Invitation,
  invite,
  type Receipt,
  receiptFor,
  receiveInvitation,
} from "./invitations.ts";
import { KeyHolder } from "./key-holder.ts";
import { freePlace, gameFrom, placeTakenBy, retakePlace, type Taker, takePlace } from "./places.ts";
import type { Place, PlayerTask, TriedChallenge } from "./state.ts";

/** All that a player does with challenges, wishes and invitations. A merged player passes it on to their successor. */
export abstract class Challenger extends KeyHolder {
  #challenge(id: string): Challenge | undefined {
    const stored = challengeOf(this.state!, id);
    return stored && challengeView(stored, this.state!.origin);
  }

  postChallenge(key: string, id: string, terms: ChallengeTerms): Promise<Reply<Challenge>> {
    return this.answer(() =>
      this.change(key, undefined, (tx) => postChallenge(tx, id, terms)).then(() => this.#challenge(id)!),
    );
  }

  invite(key: string, id: string, terms: ChallengeTerms, to: Person): Promise<Reply<Challenge>> {
    return this.answer(async () => {
      await this.change(key, undefined, (tx) => invite(tx, id, terms, to));
      const invitation = this.#challenge(id)!;
      return invitation.closedBecause === "crossed" ? refuse("invitation_waits") : invitation;
    });
  }

  async receiveInvitation(invitation: Invitation): Promise<Receipt> {
    const successor = await this.successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.receiveInvitation(invitation));
    const receipt = this.state?.key ? receiptFor(this.state, invitation) : "unwanted";
    if (receipt !== "delivered") return receipt;
    this.commitOnce(invitation.challenge.id, (tx) => receiveInvitation(tx, invitation));
    this.sockets.broadcast(this.gamesMessage(invitation.challenge.id));
    this.dispatcher.run();
    return receipt;
  }

  decline(id: string, invitee: Person, name: string): Promise<Reply<Challenge>> {
    return this.answer(async () => {
      const successor = await this.successor();
      if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.decline(id, invitee, name));
      if (!this.state) refuse("challenge_closed");
      this.commit((tx) => declineInvitation(tx, id, invitee, name));
      await this.spread((task) => isIndexOf(id, task));
      return this.#challenge(id)!;
    });
  }

  /** What an earlier copy of a search for an opponent did: the wish that it left, or the challenge that it last tried. */
  lastFind(search: string): { challenge: Challenge } | TriedChallenge | undefined {
    const challenge = this.#challenge(search);
    const { lastFind } = this.state!;
    return challenge ? { challenge } : lastFind?.search === search ? lastFind.tried : undefined;
  }

  noteFind(search: string, tried: TriedChallenge): void {
    this.commit(({ state }) => (state.lastFind = { search, tried }));
  }

  /** Gives the player's wish, which takes this id if they had none. */
  wish(key: string, id: string): Promise<Reply<Challenge>> {
    return this.answer(async () => {
      const wish = wishOf(this.open(key))?.id ?? id;
      await this.change(key, undefined, (tx) => makeWish(tx, id));
      return this.#challenge(wish)!;
    });
  }

  /** The player has found a game in someone else's challenge. */
  async endWish(): Promise<void> {
    const wish = wishOf(this.state!);
    if (wish) this.commit((tx) => closeChallenge(tx, wish.id, "taken"));
    await this.spread(({ kind }) => kind === "indexChallenge");
  }

  gameFrom(id: string, person: Person): string | undefined {
    return this.state && gameFrom(this.state, id, person);
  }

  /** Gives nothing if the player has no such challenge. */
  closeChallenge(key: string, id: string): Promise<Reply<Challenge | undefined>> {
    return this.answer(() =>
      this.change(key, undefined, (tx) => closeChallenge(tx, id, "owner")).then(() => this.#challenge(id)),
    );
  }

  /** Someone takes a challenge of this player's. If its room cannot be opened yet, the place is kept and it will be. */
  accept(id: string, taker: Taker): Promise<Reply<Place>> {
    return this.answer(async () => {
      const successor = await this.successor();
      if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.accept(id, taker));
      let place = placeTakenBy(challengeOf(this.state ?? refuse("challenge_closed"), id), taker);
      if (!place) this.commit((tx) => (place = takePlace(tx, id, taker, this.playing.length < MAX_GAMES_IN_PROGRESS)));
      const opensRoom = (task: PlayerTask): boolean => task.kind === "openRoom" && task.game.terms.id === place!.game;
      this.hurry(opensRoom, "restart");
      await this.spread((task) => opensRoom(task) || isIndexOf(id, task));
      return this.heads.some(({ job }) => opensRoom(job)) ? refuse("internal") : place!;
    });
  }

  async takeDownChallenge(id: string, bar: boolean | undefined): Promise<void> {
    const successor = await this.successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.takeDownChallenge(id, bar));
    if (this.state?.key) this.commit((tx) => takeDownChallenge(tx, id, bar));
    await this.spread(({ kind }) => kind === "indexChallenge");
  }

  /** A room says that a game from one of this player's challenges is over. */
  async gameEnded(challenge: string, ending: Ending): Promise<void> {
    const successor = await this.successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.gameEnded(challenge, ending));
    if (this.state) this.commit((tx) => freePlace(tx, challenge, ending));
    await this.spread((task) => isIndexOf(challenge, task));
  }

  /** A restored room says that a game from one of this player's challenges is still being played. */
  async gameGoesOn(challenge: string, game: string): Promise<void> {
    const successor = await this.successor();
    if (successor) return ask(this.env.PLAYERS, successor, (heir) => heir.gameGoesOn(challenge, game));
    if (this.state) this.commit((tx) => retakePlace(tx, challenge, game));
    await this.spread((task) => isIndexOf(challenge, task));
  }

  /** Rooms of format 2 call this in place of `gameEnded`. */
  freePlace(challenge: string, game: string, late: Color | undefined): Promise<void> {
    return this.gameEnded(challenge, { game, result: null, late });
  }
}
