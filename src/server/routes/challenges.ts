import type { Challenge, Joined } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { CHALLENGE_ROUTES } from "../../api/routes/challenges.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { findChallenge, type IndexedChallenge, listChallenges } from "../db/challenges.ts";
import { findOpponent, opponentsAmong } from "../db/opponents.ts";
import { listTournaments } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { seatLink } from "../links.ts";
import { RETRY } from "../objects/rpc.ts";
import type { Person } from "../people.ts";
import type { Taker } from "../player/challenge-games.ts";
import { seenBy } from "../player/home.ts";
import { playerAt, playerWithKey } from "../player/player.ts";
import type { ChallengeGame } from "../player/state.ts";
import { playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import { digest, randomId } from "../secrets.ts";
import { callerOf, personIfAny, personOfKey } from "./callers.ts";

export const requireChallenge = async (env: Env, id: string): Promise<IndexedChallenge> =>
  (await findChallenge(env.DB, id)) ?? refuse("not_found");

/** A challenge or a tournament made with an Idempotency-Key takes its id from it, so that a repeat finds it. */
export const idOfRequest = (key: string, idempotencyKey: string | undefined): string =>
  idempotencyKey ? digest(`challenge ${playerOfKey(key)} ${idempotencyKey}`).slice(0, ID_LENGTH) : randomId();

/** If the caller sent no Idempotency-Key, one of our own makes the call to the challenge's owner safe to repeat. */
const requestToTake = (idempotencyKey: string | undefined, body: object): Taker["request"] => ({
  key: digest(`accept ${idempotencyKey ?? randomId()}`),
  request: digest(JSON.stringify(body)),
});

export async function takerOf(
  c: Context,
  key: string,
  idempotencyKey: string | undefined,
  body: object,
): Promise<Taker> {
  const { owner, name, barred } = await callerOf(c.env, key, 1);
  return barred ? refuse("barred") : { name, owner, request: requestToTake(idempotencyKey, body) };
}

export async function joined(c: Context, { game, color, token }: ChallengeGame): Promise<Joined> {
  const { json } = await roomAt(c.env, game, RETRY).read();
  return { game: fromJson(json), seat: seatLink(originOf(c), game, color, token) };
}

/** A challenge as one player sees it, with the way to their game from it. */
async function shownTo(env: Env, me: Person, row: IndexedChallenge): Promise<Challenge> {
  const { id, games } = row.challenge;
  const game = games > 0 ? await playerAt(env, row.owner.player, RETRY).challenges.gameFrom(id, me) : undefined;
  return { ...seenBy(me, row), game, own: row.owner.player === me.player || undefined };
}

export const challengeRoutes = resource(CHALLENGE_ROUTES, {
  "POST /api/challenges": async ({ env }, { token, body, idempotencyKey }) => {
    const { opponent, ...terms } = body;
    const owner = playerOfKey(token);
    const posting = { id: idOfRequest(token, idempotencyKey), posted: digest(JSON.stringify(body)) };
    if (!opponent) {
      const challenge = await playerAt(env, owner, RETRY).challenges.post(token, posting, terms);
      return { status: 201, body: { challenge } };
    }
    const { person, view } =
      (await findOpponent(env.DB, await personOfKey(env, token), opponent)) ?? refuse("not_found");
    const challenge = await playerAt(env, owner, RETRY).challenges.invite(token, posting, terms, person);
    return { status: 201, body: { challenge: { ...challenge, opponent: view } } };
  },

  "GET /api/challenges": async (c, { query }) => {
    const { rows, next } = await listChallenges(c.env.DB, query.limit, query.cursor);
    const tournaments = query.tournaments === "true" ? await listTournaments(c.env.DB) : undefined;
    return { status: 200, body: { challenges: rows.map(({ challenge }) => challenge), next, tournaments } };
  },

  "GET /api/challenges/{id}": async ({ env }, { params, token }) => {
    const row = await requireChallenge(env, params.id);
    const me = await personIfAny(env, token);
    return { status: 200, body: me ? await shownTo(env, me, row) : row.challenge };
  },

  "DELETE /api/challenges/{id}": async (c, { params: { id }, token }) => {
    const closed = await playerWithKey(c.env, token, RETRY).challenges.close(token, id);
    if (closed) return { status: 200, body: closed };
    // The owner keeps only those that closed lately.
    const { owner, challenge } = await requireChallenge(c.env, id);
    const isOwn = owner.player === playerOfKey(token);
    return isOwn ? { status: 200, body: challenge } : refuse("unauthorized", { secret: "key" });
  },

  "POST /api/challenges/{id}/accept": async (c, { params: { id }, token: key, body, idempotencyKey }) => {
    const { owner } = await requireChallenge(c.env, id);
    const known = key
      ? await takerOf(c, key, idempotencyKey, body)
      : { name: "", request: requestToTake(idempotencyKey, body) };
    const taker = { ...known, name: body.name || known.name, bot: body.bot };
    const begun = await playerAt(c.env, owner.player, RETRY).challenges.accept(id, taker);
    return { status: 201, body: await joined(c, begun) };
  },

  "POST /api/challenges/{id}/decline": async ({ env }, { params: { id }, token }) => {
    const me = await personOfKey(env, token);
    const row = await requireChallenge(env, id);
    const [known] = await opponentsAmong(env.DB, row.owner, [me.player]);
    const name = known?.view.name ?? "";
    const challenge = await playerAt(env, row.owner.player, RETRY).challenges.decline(id, me, name);
    return { status: 200, body: seenBy(me, { ...row, challenge }) };
  },
});
