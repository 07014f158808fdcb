import { env } from "cloudflare:workers";
import { playerWithKey } from "../../src/server/player/player.ts";
import { call, create, settled } from "./harness.ts";

export const DAILY = { clock: { perMove: 86_400 } };

/** A player, over the API. */
export async function newPlayer(name = "Zoé") {
  const { key } = (await call("POST", "/api/players", { body: { name } })).body;
  const player = {
    key,
    stub: env.PLAYERS.getByName(key.slice(3, 19)),
    /** The object, as the Worker calls it. */
    object: playerWithKey(env, key),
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

export const opponentsOf = async (player) => (await player.call("GET", "/opponents")).body.opponents;

/** A game between two players, under their own names. */
export async function meet(white, black, terms = {}) {
  const table = await create({ name: "", ...terms }, white.key);
  await table.join({ name: "" }, { authorization: `Bearer ${black.key}` });
  return table;
}

export async function finish(table, loser) {
  await table.as(loser, "POST", "/resign");
  await settled(table);
  return table;
}

/** Two players who have finished one game, which the first won, and each one's id for the other. */
export async function acquainted(names = ["Zoé", "Sam"]) {
  const [zoe, sam] = [await newPlayer(names[0]), await newPlayer(names[1])];
  const table = await finish(await meet(zoe, sam), "black");
  const [[{ id: samId }], [{ id: zoeId }]] = [await opponentsOf(zoe), await opponentsOf(sam)];
  return { zoe, sam, samId, zoeId, table };
}
