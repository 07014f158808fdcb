import type { Challenge, MyGames } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { CHALLENGE_ROUTES } from "../../api/routes/challenges.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { findChallenge, listChallenges, openChallengesOf } from "../db/challenges.ts";
import type { Env } from "../env.ts";
import { originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { seatLink } from "../links.ts";
import { ask, RETRY } from "../objects/call.ts";
import { playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest, randomId } from "../secrets.ts";

const SHOWN_AT_HOME = 10;

export const requireChallenge = async (env: Env, id: string): Promise<{ player: string; challenge: Challenge }> =>
  (await findChallenge(env.DB, id)) ?? refuse("not_found");

/** What a player's home page shows of challenges. */
export async function challengesFor(env: Env, player: string): Promise<MyGames["challenges"]> {
  const [own, page] = await Promise.all([openChallengesOf(env.DB, player), listChallenges(env.DB, SHOWN_AT_HOME)]);
  return { own, public: page.challenges.filter(({ id }) => !own.some((mine) => mine.id === id)) };
}

export const challengeRoutes = resource(CHALLENGE_ROUTES, {
  "POST /api/challenges": async (c, { token, body, retryKey }) => {
    const id = retryKey
      ? (await digest(`challenge ${playerOfKey(token)} ${retryKey}`)).slice(0, ID_LENGTH)
      : randomId();
    const challenge = await ask(
      c.env.PLAYERS,
      playerOfKey(token),
      (player) => player.postChallenge(token, id, body),
      RETRY,
    );
    return { status: 201, body: { challenge } };
  },

  "GET /api/challenges": async (c, { query }) => ({
    status: 200,
    body: await listChallenges(c.env.DB, query.limit, query.cursor),
  }),

  "GET /api/challenges/{id}": async (c, { params }) => ({
    status: 200,
    body: (await requireChallenge(c.env, params.id)).challenge,
  }),

  "DELETE /api/challenges/{id}": async (c, { params: { id }, token }) => {
    const closed = await ask(c.env.PLAYERS, playerOfKey(token), (player) => player.closeChallenge(token, id), RETRY);
    if (closed) return { status: 200, body: closed };
    // The owner keeps only those that closed lately.
    const { player, challenge } = await requireChallenge(c.env, id);
    return player === playerOfKey(token) ? { status: 200, body: challenge } : refuse("unauthorized", { secret: "key" });
  },

  "POST /api/challenges/{id}/accept": async (c, { params: { id }, token: key, body, retryKey }) => {
    const { player: host } = await requireChallenge(c.env, id);
    const player = key ? await ask(c.env.PLAYERS, playerOfKey(key), (asked) => asked.asOwner(key), RETRY) : undefined;
    if (player?.barred) refuse("barred");
    // A key of our own makes the call to the owner safe to repeat.
    const retry = await digest(`accept ${retryKey ?? randomId()}`);
    const taker = {
      name: body.name || (player?.name ?? ""),
      owner: player?.owner,
      formerIds: player?.formerIds,
      retry,
    };
    const { game, color, token } = await ask(c.env.PLAYERS, host, (owner) => owner.accept(id, taker), RETRY);
    const { json } = await ask(c.env.ROOMS, game, (room) => room.read(), RETRY);
    return { status: 201, body: { game: fromJson(json), seat: seatLink(originOf(c), game, color, token) } };
  },
});
