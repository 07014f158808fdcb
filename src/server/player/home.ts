// What a player's home page shows beside their games: challenges, invitations and tournaments.

import type { Challenge, MyGames } from "../../api/index.ts";
import { isMuted, nameAsSeen } from "../../game/avoidance.ts";
import { MAX_TOURNAMENTS } from "../../game/limits.ts";
import {
  challengesNamed,
  type IndexedChallenge,
  invitationsTo,
  listChallenges,
  openChallengesOf,
} from "../db/challenges.ts";
import { opponentsAmong } from "../db/opponents.ts";
import { peopleNamed } from "../db/players.ts";
import { listTournaments, type Membership, membershipsOf, organisersOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import { challengeOf, challengeView, closedUnasked, REFUSAL_SHOWN, refusals } from "./challenge-state.ts";
import { mayBeNews } from "./invitations.ts";
import type { PlayerState } from "./state.ts";

const SHOWN_AT_HOME = 10;

export const seenBy = (me: Person, { owner, challenge }: IndexedChallenge): Challenge => ({
  ...challenge,
  name: nameAsSeen(challenge.name, avoidanceBetween(me, owner)),
});

const isWelcome = (me: Person, { owner }: IndexedChallenge): boolean => !avoidanceBetween(me, owner).blocked;

/** Gives each invitation its other person. One whose other person has deleted their player is left out. */
async function withOpponents(env: Env, me: Person, invitations: IndexedChallenge[]): Promise<Challenge[]> {
  const otherIn = ({ owner, invitee }: IndexedChallenge): string =>
    owner.player === me.player ? invitee! : owner.player;
  const known = await opponentsAmong(env.DB, me, invitations.map(otherIn));
  return invitations.flatMap((row) => {
    const opponent = known.find(({ person }) => isPerson(person, otherIn(row)))?.view;
    return opponent ? { ...seenBy(me, row), opponent } : [];
  });
}

export const invitationsFor = async (env: Env, me: Person): Promise<Challenge[]> =>
  withOpponents(
    env,
    me,
    (await invitationsTo(env.DB, me)).filter((row) => isWelcome(me, row)),
  );

/** The invitations that the player was told of, and that were taken back lately. */
async function withdrawnFrom(env: Env, { owner, invited = [] }: PlayerState): Promise<Challenge[]> {
  const ids = invited.filter(mayBeNews).map(({ id }) => id);
  const rows = (await challengesNamed(env.DB, ids)).filter((row) => {
    const { closedBecause, closedAt = "" } = row.challenge;
    return closedBecause === "owner" && Date.now() - Date.parse(closedAt) < REFUSAL_SHOWN && isWelcome(owner, row);
  });
  return withOpponents(env, owner, rows);
}

/** What a player's home page shows of challenges. */
export async function challengesFor(env: Env, state: PlayerState): Promise<MyGames["challenges"]> {
  const { owner: me, origin } = state;
  // Only the index knows whom an invitation waits for after a merge, but it may not have heard of a closing yet.
  const [indexed, listed, received, withdrawn] = await Promise.all([
    openChallengesOf(env.DB, me.player),
    listChallenges(env.DB, SHOWN_AT_HOME),
    invitationsFor(env, me),
    withdrawnFrom(env, state),
  ]);
  const own = indexed.filter(({ challenge }) => !challengeOf(state, challenge.id)?.closed);
  const refused = refusals(state).map((stored) => ({
    challenge: challengeView(stored, origin),
    owner: me,
    invitee: stored.invitee!.player,
  }));
  const sent = [...own.filter(({ invitee }) => invitee), ...refused];
  sent.sort((a, b) => a.challenge.createdAt.localeCompare(b.challenge.createdAt));
  const others = listed.rows.filter((row) => row.owner.player !== me.player && isWelcome(me, row));
  return {
    own: own.flatMap(({ challenge, invitee }) => (invitee ? [] : challenge)),
    public: others.map((row) => seenBy(me, row)),
    received,
    withdrawn,
    closed: closedUnasked(state).map((stored) => challengeView(stored, origin)),
    sent: await withOpponents(env, me, sent),
  };
}

/** This is more than a player can be waiting for or organising, so that the limits see them all. */
export const MEMBERSHIPS_READ = 3 * MAX_TOURNAMENTS;

export const isLive = ({ head }: Membership): boolean => head.status === "open" || head.status === "playing";

/** A muted person cannot write through the titles of their tournaments. */
export async function mutedTournaments(env: Env, me: Person, ids: string[]): Promise<string[]> {
  if (ids.length === 0 || !me.avoided?.some(({ muted }) => muted)) return [];
  const organisers = await organisersOf(env.DB, ids);
  const people = await peopleNamed(
    env.DB,
    organisers.map(({ player }) => player),
  );
  return organisers
    .filter((_, index) => isMuted(avoidanceBetween(me, people[index])))
    .map(({ tournament }) => tournament);
}

/** What a player's home page shows of tournaments. One that is over stays, for its table and its next edition. */
export async function tournamentsFor(env: Env, me: Person): Promise<MyGames["tournaments"]> {
  const [memberships, listed] = await Promise.all([
    membershipsOf(env.DB, me.player, MEMBERSHIPS_READ),
    listTournaments(env.DB),
  ]);
  const isOfInterest = ({ head }: Membership): boolean => head.status !== "cancelled" || head.edition > 1;
  const own = memberships.filter(isOfInterest).map(({ head, organises }) => ({ ...head, organises }));
  const others = listed.filter(({ id }) => !own.some((head) => head.id === id));
  const muted = await mutedTournaments(
    env,
    me,
    [...own, ...others].map(({ id }) => id),
  );
  return {
    own: own.map((head) => (muted.includes(head.id) ? { ...head, name: "", description: "" } : head)),
    public: others.filter(({ id }) => !muted.includes(id)),
  };
}
