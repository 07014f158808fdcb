import type { Game } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { OPPONENT_ROUTES } from "../../api/routes/opponents.ts";
import { recordOf } from "../../game/record.ts";
import { findGames, gamesThatFit } from "../db/games.ts";
import { findOpponent, type KnownOpponent, listOpponents } from "../db/opponents.ts";
import { type ListedSeat, listSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { weigh } from "../http/budgets.ts";
import { originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { gameUrl } from "../links.ts";
import { ask, RETRY } from "../objects/call.ts";
import type { Person } from "../people.ts";
import { playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { recordPage } from "./archive.ts";
import { idOfRequest, invitationsFor, joined, takerOf } from "./challenges.ts";
import { readerOfKey } from "./my-games.ts";

/** D1 has no copy of the blocks that an earlier release made, so the player is asked. */
const personOfKey = async (env: Env, key: string): Promise<Person> =>
  (await ask(env.PLAYERS, playerOfKey(key), (player) => player.asOwner(key, 0), RETRY)).owner;

const requireOpponent = async (env: Env, me: Person, id: string): Promise<KnownOpponent> =>
  (await findOpponent(env.DB, me, id)) ?? refuse("not_found");

/** The whole games of these rows, under the names that the list shows. */
async function wholeGames(env: Env, rows: ListedSeat[]): Promise<Game[]> {
  const archived = await findGames(env.DB, [...new Set(rows.map(({ game }) => game))]);
  const games = new Map<string, Game>();
  for (const { game: id, summary } of rows) {
    // A game that has only just ended may not be in the archive yet.
    const game = archived.has(id) ? archived.get(id) : fromJson((await ask(env.ROOMS, id, (room) => room.read())).json);
    if (game) games.set(id, { ...game, players: summary.players });
  }
  return [...games.values()];
}

export const opponentRoutes = resource(OPPONENT_ROUTES, {
  "GET /api/me/opponents": async ({ env }, { token, query }) => ({
    status: 200,
    body: await listOpponents(env.DB, await personOfKey(env, token), query.limit, query.cursor),
  }),

  "GET /api/me/opponents/{id}": async ({ env }, { token, params }) => ({
    status: 200,
    body: (await requireOpponent(env, await personOfKey(env, token), params.id)).view,
  }),

  "PATCH /api/me/opponents/{id}": async (c, { token, params: { id }, body, requestId }) => {
    const { person, lastGame, view } = await requireOpponent(c.env, await personOfKey(c.env, token), id);
    const met = { ...person, game: lastGame, name: view.name };
    const me = await ask(
      c.env.PLAYERS,
      playerOfKey(token),
      (player) => player.avoid(token, met, body, requestId),
      RETRY,
    );
    weigh(c, me.gamesInProgress);
    return { status: 200, body: (await requireOpponent(c.env, me.owner, id)).view };
  },

  "GET /api/me/export": async (c, { token, query: { limit, cursor } }) => {
    const { player } = await readerOfKey(c.env, token);
    const { rows, next } = await listSeats(c.env.DB, player, limit, cursor, { status: "finished" });
    const page = rows.slice(
      0,
      gamesThatFit(
        rows.map(({ summary }) => summary),
        limit,
      ),
    );
    const records = (await wholeGames(c.env, page)).map((game) => recordOf(game, gameUrl(originOf(c), game.id)));
    return recordPage(c, "gounki-my-games", records, page.length < rows.length ? page.at(-1)!.sortKey : next);
  },

  "GET /api/me/invitations": async ({ env }, { token }) => ({
    status: 200,
    body: { challenges: await invitationsFor(env, await readerOfKey(env, token)) },
  }),

  "POST /api/me/find": async (c, { token, retryKey }) => {
    const [taker, wish] = await Promise.all([takerOf(c, token, retryKey), idOfRequest(token, retryKey)]);
    const found = await ask(c.env.HEAVY_WORK!, "find", (queue) => queue.findInTurn(token, taker, wish), RETRY);
    return "place" in found ? { status: 201, body: await joined(c, found.place) } : { status: 200, body: found };
  },
});
