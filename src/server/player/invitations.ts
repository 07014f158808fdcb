// An invitation is a challenge for one game and one person. It lives with the inviter, and the invitee is told of it.

import type { Challenge, ChallengeTerms } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { INVITATION_LIFE, MAX_OPEN_INVITATIONS } from "../../game/limits.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import { refuse } from "../problem.ts";
import {
  addChallenge,
  challengeOf,
  challengeView,
  closeChallenge,
  isPosted,
  openChallenges,
  type Posting,
  REFUSAL_SHOWN,
  reindexChallenge,
} from "./challenge-state.ts";
import { notifierOf, type PlayerState, type PlayerTransaction, type StoredChallenge } from "./state.ts";

/** An invitation on its way. */
export interface Invitation {
  from: Person;
  challenge: Challenge;
}

/** The invitee has it, or has blocked its sender or is gone, or has sent an earlier one of their own. */
export type Receipt = "delivered" | "unwanted" | "crossed";

const invitationTo = (state: PlayerState, person: Person): StoredChallenge | undefined =>
  openChallenges(state).find(({ invitee }) => isPerson(person, invitee?.player));

export function invite(tx: PlayerTransaction, posting: Posting, terms: ChallengeTerms, to: Person): void {
  const { state, outbox } = tx;
  if (isPosted(state, posting)) return;
  if (avoidanceBetween(state.owner, to).blocked) refuse("challenge_refused");
  if (invitationTo(state, to)) refuse("invitation_waits");
  if (openChallenges(state).filter(({ invitee }) => invitee).length >= MAX_OPEN_INVITATIONS)
    refuse("too_many_challenges", { count: MAX_OPEN_INVITATIONS });
  addChallenge(tx, {
    ...terms,
    ...posting,
    kind: "invitation",
    maxGames: 1,
    public: false,
    invitee: { player: to.player },
  });
  outbox.add({ kind: "invite", id: posting.id });
}

/** Of two invitations that cross, both players see the same one as the earlier, so exactly that one stays. */
function isEarlier(own: StoredChallenge, { createdAt, id }: Challenge): boolean {
  return (own.createdAt - Date.parse(createdAt) || own.id.localeCompare(id)) < 0;
}

export function receiptFor(state: PlayerState, { from, challenge }: Invitation): Receipt {
  if (avoidanceBetween(state.owner, from).blocked) return "unwanted";
  const own = invitationTo(state, from);
  return own && isEarlier(own, challenge) ? "crossed" : "delivered";
}

/** The player's own invitation may have met a block that has since been lifted, so it is sent again. */
export function repeatInvitation({ state, outbox }: PlayerTransaction, to: Person): void {
  const own = invitationTo(state, to);
  if (own && !own.invitee!.hasIt) outbox.add({ kind: "invite", id: own.id });
}

/** Whether an invitation that was received could still be open, or just withdrawn. */
export const mayBeNews = ({ at }: { at: number }): boolean => Date.now() - at < INVITATION_LIFE + REFUSAL_SHOWN;

export function receiveInvitation(tx: PlayerTransaction, { from, challenge }: Invitation): void {
  const others = tx.state.invited?.filter((one) => mayBeNews(one) && !isPerson(from, one.player)) ?? [];
  tx.state.invited = [...others, { id: challenge.id, player: from.player, at: Date.now() }].slice(
    -MAX_OPEN_INVITATIONS,
  );
  const own = invitationTo(tx.state, from);
  if (own) closeChallenge(tx, own.id, "crossed");
  const name = nameAsSeen(challenge.name, avoidanceBetween(tx.state.owner, from));
  notifierOf(tx).notify({
    kind: "invitation",
    action: "received",
    name,
    challenge: { ...challenge, name },
    at: Date.now(),
  });
}

/** One that is unwanted waits like any other, and lapses, so that its sender cannot tell. */
export function noteReceipt(tx: PlayerTransaction, id: string, receipt: Receipt): void {
  const invitation = challengeOf(tx.state, id);
  if (receipt === "crossed") closeChallenge(tx, id, receipt);
  if (receipt !== "delivered" || !invitation) return;
  invitation.invitee!.hasIt = true;
  reindexChallenge(tx, invitation);
}

/** `name` is the invitee's, in their last game together. A repeat changes nothing. */
export function declineInvitation(tx: PlayerTransaction, id: string, invitee: Person, name: string): void {
  const invitation = challengeOf(tx.state, id) ?? refuse("challenge_closed");
  if (!isPerson(invitee, invitation.invitee?.player)) refuse("challenge_refused");
  if (invitation.closed?.because === "declined") return;
  if (!closeChallenge(tx, id, "declined")) refuse("challenge_closed");
  const challenge = challengeView(invitation, tx.state.origin);
  const shown = nameAsSeen(name, avoidanceBetween(tx.state.owner, invitee));
  notifierOf(tx).notify({ kind: "invitation", action: "declined", name: shown, challenge, at: Date.now() });
}
