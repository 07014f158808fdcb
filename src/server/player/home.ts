// What a player's home page shows beside their games: challenges, invitations and tournaments.

import type { Challenge, MyGames } from "../../api/index.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { DAY, MAX_TOURNAMENTS } from "../../game/limits.ts";
import { challengesOf, type IndexedChallenge, invitationsTo, listChallenges } from "../db/challenges.ts";
import { opponentsAmong } from "../db/opponents.ts";
import { listTournaments, type Membership, membershipsOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";

const SHOWN_AT_HOME = 10;

/** For this long, the home page tells an inviter that no game came of it. */
const REFUSAL_SHOWN = 3 * DAY;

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

/** The last invitation to each person, if it waits or has lately come to nothing. */
function stillOfInterest(own: IndexedChallenge[]): IndexedChallenge[] {
  const sent = own.filter(({ invitee, challenge }) => invitee && challenge.closedBecause !== "crossed");
  const byAge = sent.sort((a, b) => a.challenge.createdAt.localeCompare(b.challenge.createdAt));
  return [...new Map(byAge.map((row) => [row.invitee, row])).values()].filter(
    ({ challenge: { closedBecause, closedAt = "" } }) =>
      !closedBecause ||
      (["declined", "lapsed"].includes(closedBecause) && Date.now() - Date.parse(closedAt) < REFUSAL_SHOWN),
  );
}

/** What a player's home page shows of challenges. */
export async function challengesFor(env: Env, me: Person): Promise<MyGames["challenges"]> {
  const [own, listed, received] = await Promise.all([
    challengesOf(env.DB, me.player),
    listChallenges(env.DB, SHOWN_AT_HOME),
    invitationsFor(env, me),
  ]);
  const others = listed.rows.filter((row) => row.owner.player !== me.player && isWelcome(me, row));
  return {
    own: own.flatMap(({ challenge, invitee }) => (invitee || challenge.closedBecause ? [] : challenge)),
    public: others.map((row) => seenBy(me, row)),
    received,
    sent: await withOpponents(env, me, stillOfInterest(own)),
  };
}

/** This is more than a player can be waiting for or organising, so that the limits see them all. */
export const MEMBERSHIPS_READ = 3 * MAX_TOURNAMENTS;

export const isLive = ({ head }: Membership): boolean => head.status === "open" || head.status === "playing";

/** What a player's home page shows of tournaments. An organiser always has their link, for the next edition. */
export async function tournamentsFor(env: Env, player: string): Promise<MyGames["tournaments"]> {
  const [memberships, listed] = await Promise.all([
    membershipsOf(env.DB, player, MEMBERSHIPS_READ),
    listTournaments(env.DB),
  ]);
  const isOfInterest = (one: Membership): boolean =>
    one.organises ? one.head.status !== "cancelled" || one.head.edition > 1 : isLive(one);
  const own = memberships.filter(isOfInterest).map(({ head }) => head);
  return { own, public: listed.filter(({ id }) => !own.some((head) => head.id === id)) };
}
