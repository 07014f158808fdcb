import type { Challenge, Joined, MyGames } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { CHALLENGE_ROUTES } from "../../api/routes/challenges.ts";
import { nameAsSeen } from "../../game/avoidance.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { DAY } from "../../game/limits.ts";
import { challengesOf, findChallenge, type IndexedChallenge, invitationsTo, listChallenges } from "../db/challenges.ts";
import { findOpponent, opponentsAmong } from "../db/opponents.ts";
import { listTournaments } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { seatLink } from "../links.ts";
import { ask, RETRY } from "../objects/call.ts";
import { avoidanceBetween, isPerson, type Person } from "../people.ts";
import type { Taker } from "../player/places.ts";
import type { Place } from "../player/state.ts";
import { playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest, randomId } from "../secrets.ts";
import { readerIfAny, readerOfKey } from "./my-games.ts";

const SHOWN_AT_HOME = 10;

/** For this long, the home page tells an inviter that no game came of it. */
const REFUSAL_SHOWN = 3 * DAY;

export const requireChallenge = async (env: Env, id: string): Promise<IndexedChallenge> =>
  (await findChallenge(env.DB, id)) ?? refuse("not_found");

const seenBy = (me: Person, { owner, challenge }: IndexedChallenge): Challenge => ({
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

/** A challenge or a tournament made with a retry key takes its id from it, so that a repeat finds it. */
export const idOfRequest = async (key: string, retryKey: string | undefined): Promise<string> =>
  retryKey ? (await digest(`challenge ${playerOfKey(key)} ${retryKey}`)).slice(0, ID_LENGTH) : randomId();

/** A key of our own makes the call to the owner safe to repeat. */
const retryOf = (retryKey: string | undefined): Promise<string> => digest(`accept ${retryKey ?? randomId()}`);

export async function takerOf(c: Context, key: string, retryKey: string | undefined): Promise<Taker> {
  const { owner, name, barred } = await ask(c.env.PLAYERS, playerOfKey(key), (player) => player.asOwner(key), RETRY);
  return barred ? refuse("barred") : { name, owner, retry: await retryOf(retryKey) };
}

export async function joined(c: Context, { game, color, token }: Place): Promise<Joined> {
  const { json } = await ask(c.env.ROOMS, game, (room) => room.read(), RETRY);
  return { game: fromJson(json), seat: seatLink(originOf(c), game, color, token) };
}

/** A challenge as one player sees it, with the way to their game from it. */
async function shownTo(env: Env, me: Person, row: IndexedChallenge): Promise<Challenge> {
  const { id, games } = row.challenge;
  const game =
    games > 0 ? await ask(env.PLAYERS, row.owner.player, (owner) => owner.gameFrom(id, me), RETRY) : undefined;
  return { ...seenBy(me, row), game, own: row.owner.player === me.player || undefined };
}

export const challengeRoutes = resource(CHALLENGE_ROUTES, {
  "POST /api/challenges": async ({ env }, { token, body: { opponent, ...terms }, retryKey }) => {
    const [owner, id] = [playerOfKey(token), await idOfRequest(token, retryKey)];
    if (!opponent) {
      const challenge = await ask(env.PLAYERS, owner, (player) => player.postChallenge(token, id, terms), RETRY);
      return { status: 201, body: { challenge } };
    }
    const { person, view } =
      (await findOpponent(env.DB, await readerOfKey(env, token), opponent)) ?? refuse("not_found");
    const challenge = await ask(env.PLAYERS, owner, (player) => player.invite(token, id, terms, person), RETRY);
    return { status: 201, body: { challenge: { ...challenge, opponent: view } } };
  },

  "GET /api/challenges": async (c, { query }) => {
    const { rows, next } = await listChallenges(c.env.DB, query.limit, query.cursor);
    const tournaments = query.tournaments === "true" ? await listTournaments(c.env.DB) : undefined;
    return { status: 200, body: { challenges: rows.map(({ challenge }) => challenge), next, tournaments } };
  },

  "GET /api/challenges/{id}": async ({ env }, { params, token }) => {
    const row = await requireChallenge(env, params.id);
    const me = await readerIfAny(env, token);
    return { status: 200, body: me ? await shownTo(env, me, row) : row.challenge };
  },

  "DELETE /api/challenges/{id}": async (c, { params: { id }, token }) => {
    const closed = await ask(c.env.PLAYERS, playerOfKey(token), (player) => player.closeChallenge(token, id), RETRY);
    if (closed) return { status: 200, body: closed };
    // The owner keeps only those that closed lately.
    const { owner, challenge } = await requireChallenge(c.env, id);
    const isOwn = owner.player === playerOfKey(token);
    return isOwn ? { status: 200, body: challenge } : refuse("unauthorized", { secret: "key" });
  },

  "POST /api/challenges/{id}/accept": async (c, { params: { id }, token: key, body, retryKey }) => {
    const { owner } = await requireChallenge(c.env, id);
    const known = key ? await takerOf(c, key, retryKey) : { name: "", retry: await retryOf(retryKey) };
    const taker = { ...known, name: body.name || known.name, bot: body.bot };
    const place = await ask(c.env.PLAYERS, owner.player, (host) => host.accept(id, taker), RETRY);
    return { status: 201, body: await joined(c, place) };
  },

  "POST /api/challenges/{id}/decline": async ({ env }, { params: { id }, token }) => {
    const me = await readerOfKey(env, token);
    const row = await requireChallenge(env, id);
    const [known] = await opponentsAmong(env.DB, row.owner, [me.player]);
    const name = known?.view.name ?? "";
    const challenge = await ask(env.PLAYERS, row.owner.player, (host) => host.decline(id, me, name), RETRY);
    return { status: 200, body: seenBy(me, { ...row, challenge }) };
  },
});
