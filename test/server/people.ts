import { env } from "cloudflare:workers";
import { call, create } from "./harness.ts";

export const DAILY = { clock: { perMove: 86_400 } };

/** A player, over the API. */
export async function newPlayer(name = "Zoé") {
  const { key } = (await call("POST", "/api/players", { body: { name } })).body;
  const player = {
    key,
    stub: env.PLAYERS.getByName(key.slice(3, 19)),
    call: (method, path, body?, headers?) => call(method, `/api/me${path}`, { token: player.key, body, headers }),
    games: async (query = "") => (await player.call("GET", `/games${query}`)).body.games,
    takeIn: async (...seats) => (await player.call("POST", "/games", { seats })).body,
    /** A game in which this player is White, against a seat with no player or with `opponent`'s. */
    async start(terms = {}, opponent?) {
      const table = await create({ name: "", ...terms }, player.key);
      await table.join({}, opponent ? { authorization: `Bearer ${opponent.key}` } : {});
      return table;
    },
  };
  return player;
}

export const once = () => ({ "idempotency-key": crypto.randomUUID() });

export const postChallenge = async ({ key }, terms = {}) =>
  (await call("POST", "/api/challenges", { token: key, body: { ...DAILY, ...terms } })).body.challenge;

export const takeChallengeOf = async (owner, { key }) =>
  call("POST", `/api/challenges/${(await postChallenge(owner)).id}/accept`, { token: key, body: {} });
