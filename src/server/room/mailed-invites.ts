// The part of a room that mails its invite. Each address gets a token of its own, which the inviter never sees, so
// whoever shows it has read that inbox.

import type { SeatLink, SeatView } from "../../api/index.ts";
import { COLORS } from "../../engine/index.ts";
import { MAILED_INVITE_PREFIX } from "../../game/id.ts";
import { MAX_MAILED_INVITES } from "../../game/limits.ts";
import { invitedSeat, requireOpenInvite, sameSecret } from "../../game/seats.ts";
import { Step } from "../../game/step.ts";
import type { Game } from "../../game/view.ts";
import { signInvite } from "../channels/email/reply-address.ts";
import type { Locale } from "../channels/notifications.ts";
import { sameInbox } from "../inbox.ts";
import type { SeatAccess } from "../objects/shapes.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import type { RoomContext } from "./context.ts";
import { queueOfInvite, withToken } from "./invite-task.ts";
import type { MailedInvite, RoomStore } from "./state.ts";
import { notifierOf } from "./steps.ts";
import { gameOf, linkTo, mailedInvitesOf, seatViewOf } from "./views.ts";

/** A reply that is neither yes nor no is answered this often, which also ends a loop with an auto-responder. */
const MOST_ANSWERS = 3;

/** A mailed invite as its reader may use it. It has a `seat` once it has been taken. */
export type FoundInvite = MailedInvite & { game: Game; origin: string; seat?: SeatLink };

export class MailedInvites {
  readonly #room: RoomContext;
  readonly #store: RoomStore;

  constructor(room: RoomContext) {
    this.#room = room;
    this.#store = room.store;
  }

  send(access: SeatAccess, to: Locale & { address: string }, request?: string): Promise<SeatView> {
    return this.#room.asSeat(access, ({ color, now }) => {
      this.#store.update((tx) => {
        const { state, outbox } = tx;
        const invite = requireOpenInvite(new Step(state.match, now));
        const earlier = mailedInvitesOf(state);
        const same = earlier.find(({ address }) => sameInbox(address, to.address));
        if (!same && earlier.length >= MAX_MAILED_INVITES) refuse("too_many_invites", { count: MAX_MAILED_INVITES });
        if (!notifierOf(tx, color).spendQuota()) refuseUntilTomorrow();
        const token = same?.token ?? MAILED_INVITE_PREFIX + randomToken();
        state.mailedInvites = [...earlier.filter((one) => one !== same), { ...to, token, invite, status: "sending" }];
        outbox.clear(queueOfInvite(token));
        outbox.add({ kind: "mailInvite", token });
      }, request);
      return seatViewOf(this.#store, color, this.#room.env);
    });
  }

  /**
   * Finds one by its link's token or its reply address. It refuses one that can no longer be taken, as its invite would,
   * unless the caller `mayRepeat` a join, which then tells whether the seat is theirs.
   */
  async find(secret: { token: string } | { signature: string }, mayRepeat = false): Promise<FoundInvite> {
    if (this.#room.mayBeOutOfSync) await this.#room.askPlayers();
    return this.#room.upToDate((state) => {
      const { match, origin, mailedInvites = [] } = state;
      const found =
        "token" in secret
          ? withToken(state, secret.token)
          : mailedInvites.find(({ token }) => sameSecret(signInvite(token), secret.signature));
      const mailed = found ?? refuse("bad_invite");
      // Replacing the seat's link ends this way to it too.
      const color = COLORS.find((side) => mailed.seatToken && match.seats[side]?.token === mailed.seatToken);
      if (!color && !(mayRepeat && match.seats.white && match.seats.black)) invitedSeat(match, mailed.invite);
      return { ...mailed, game: gameOf(match), origin, seat: color && linkTo(state, color) };
    });
  }

  note(token: string, facts: Partial<Pick<MailedInvite, "status" | "seatToken">>): void {
    this.#store.update(({ state }) => Object.assign(withToken(state, token) ?? {}, facts));
  }

  /** Mails the invite again, with how to take it. `reply` names the reply, so that a second copy gets no answer. */
  answer(token: string, reply: string): void {
    this.#store.update(({ state, outbox }) => {
      const mailed = withToken(state, token);
      const { answered = [] } = mailed ?? {};
      if (!mailed || answered.includes(reply) || answered.length >= MOST_ANSWERS) return;
      mailed.answered = [...answered, reply];
      outbox.add({ kind: "mailInvite", token, isAnswer: true });
    });
  }
}
