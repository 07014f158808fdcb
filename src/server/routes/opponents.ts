import type { Game } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { OPPONENT_ROUTES } from "../../api/routes/opponents.ts";
import { findGames, gamesThatFit } from "../db/games.ts";
import { findOpponent, type KnownOpponent, listOpponents } from "../db/opponents.ts";
import { type ListedSeat, listSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { weigh } from "../http/rate-limits.ts";
import { resource } from "../http/resource.ts";
import { RETRY } from "../objects/rpc.ts";
import type { Person } from "../people.ts";
import { invitationsFor } from "../player/home.ts";
import { playerWithKey } from "../player/player.ts";
import { turnsOf } from "../player/turns.ts";
import { refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import { recordPage, recordsOf } from "./archive.ts";
import { personOfKey } from "./callers.ts";
import { idOfRequest, joined, takerOf } from "./challenges.ts";

const requireOpponent = async (env: Env, me: Person, id: string): Promise<KnownOpponent> =>
  (await findOpponent(env.DB, me, id)) ?? refuse("not_found");

/** The whole games of these rows, under the names that the list shows. */
async function wholeGames(env: Env, rows: ListedSeat[]): Promise<Game[]> {
  const archived = await findGames(env.DB, [...new Set(rows.map(({ game }) => game))]);
  const games = new Map<string, Game>();
  for (const { game: id, summary } of rows) {
    // A game that has only just ended may not be in the archive yet.
    const game = archived.has(id) ? archived.get(id) : fromJson((await roomAt(env, id).read()).json);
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
    const me = await playerWithKey(c.env, token, RETRY).account.avoid(token, met, body, requestId);
    weigh(c, me.gamesInProgress);
    return { status: 200, body: (await requireOpponent(c.env, me.owner, id)).view };
  },

  "GET /api/me/export": async (c, { token, query: { limit, cursor, opponent: id } }) => {
    const me = await personOfKey(c.env, token);
    const opponent = id && (await requireOpponent(c.env, me, id)).person.player;
    const { rows, next } = await listSeats(c.env.DB, me.player, limit, cursor, { status: "finished", opponent });
    const page = rows.slice(
      0,
      gamesThatFit(
        rows.map(({ summary }) => summary),
        limit,
      ),
    );
    const records = await recordsOf(c, await wholeGames(c.env, page));
    return recordPage(c, "gounki-my-games", records, page.length < rows.length ? page.at(-1)!.sortKey : next);
  },

  "GET /api/me/invitations": async ({ env }, { token }) => ({
    status: 200,
    body: { challenges: await invitationsFor(env, await personOfKey(env, token)) },
  }),

  "POST /api/me/find": async (c, { token, idempotencyKey }) => {
    const taker = await takerOf(c, token, idempotencyKey, {});
    const found = await turnsOf(c.env, "find", RETRY).find(token, taker, idOfRequest(token, idempotencyKey));
    return "begun" in found ? { status: 201, body: await joined(c, found.begun) } : { status: 200, body: found };
  },
});
