import type { PlayerView } from "../../api/index.ts";
import { PLAYER_ROUTES } from "../../api/routes/players.ts";
import { SECOND, VACATION } from "../../game/limits.ts";
import { readTotals } from "../db/totals.ts";
import { weigh, weighList } from "../http/rate-limits.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { playerLink } from "../links.ts";
import { RETRY, type Remote, type Reply, unwrap } from "../objects/rpc.ts";
import { type Player, playerAt, playerWithKey } from "../player/player.ts";
import { turnsOf } from "../player/turns.ts";
import { newKey, playerOfKey } from "../player-key.ts";
import { refuse } from "../problem.ts";
import { digest, randomId } from "../secrets.ts";
import { personOfKey } from "./callers.ts";
import { isFromOurPage, keyCookie } from "./key-cookie.ts";
import { hasEndedClubChat } from "./tournaments.ts";

type Shown = Promise<{ status: 200; body: PlayerView }>;

const me = ({ env }: Context, key: string): Remote<Player> => playerWithKey(env, key, RETRY);

const show = async (view: Promise<PlayerView>): Shown => ({ status: 200, body: await view });

/** The same, for a change that reaches each of the player's games. */
async function showSynced(c: Context, view: Promise<PlayerView>): Shown {
  const body = await view;
  weigh(c, body.gamesInProgress);
  return { status: 200, body };
}

export const playerRoutes = resource(PLAYER_ROUTES, {
  "POST /api/players": async (c, { body }) => {
    const id = randomId();
    const key = newKey(id);
    const player = await playerAt(c.env, id, RETRY).account.create(id, key, body.name, originOf(c));
    const headers = isFromOurPage(c) ? keyCookie(c, key) : {};
    return { status: 201, headers, body: { player, ...playerLink(originOf(c), key) } };
  },

  "GET /api/me": (c, { token }) => show(me(c, token).account.read(token)),
  "PATCH /api/me": (c, { token, body, requestId }) => show(me(c, token).account.rename(token, body.name, requestId)),
  "DELETE /api/me": (c, { token, requestId }) => show(me(c, token).account.remove(token, requestId)),
  "PUT /api/me/muted/{id}": (c, { token, params, requestId }) =>
    show(me(c, token).notifications.silence(token, params.id, true, requestId)),
  "DELETE /api/me/muted/{id}": (c, { token, params, requestId }) =>
    show(me(c, token).notifications.silence(token, params.id, false, requestId)),
  "PUT /api/me/blocked/{id}": (c, { token, params, requestId }) =>
    showSynced(c, me(c, token).account.block(token, params.id, requestId)),
  "DELETE /api/me/blocked/{id}": (c, { token, params, requestId }) =>
    showSynced(c, me(c, token).account.unblock(token, params.id, requestId)),
  "PUT /api/me/pause": (c, { token, body, requestId }) => {
    const until = Date.now() + (body.seconds ? body.seconds * SECOND : VACATION);
    return showSynced(c, me(c, token).account.setVacation(token, until, requestId));
  },
  "DELETE /api/me/pause": (c, { token, requestId }) =>
    showSynced(c, me(c, token).account.setVacation(token, null, requestId)),

  "GET /api/me/games": async (c, { token, query }) => {
    const { json, gamesInProgress } = await me(c, token).games.list(token, query, originOf(c));
    weighList(c, Math.max(query.limit, gamesInProgress));
    return { status: 200, body: json };
  },

  "GET /api/me/totals": async ({ env }, { token }) => ({
    status: 200,
    body: await readTotals(env.DB, (await personOfKey(env, token)).player),
  }),

  "POST /api/me/progress": async (c, { token, body }) => ({
    status: 200,
    body: await me(c, token).account.joinProgress(token, body),
  }),

  "GET /api/me/live": async (c, { token }) => {
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") {
      await me(c, token).account.read(token);
      refuse("upgrade_required");
    }
    const headers = { upgrade: "websocket", "player-key": token };
    const response = await c.env.PLAYERS.getByName(playerOfKey(token)).fetch("https://player/", { headers });
    return { status: 101, webSocket: response.webSocket ?? unwrap(await response.json<Reply<never>>()) };
  },

  "POST /api/me/games": async (c, { token, body: { seats } }) => {
    weigh(c, seats.length);
    return { status: 200, body: await me(c, token).games.add(token, seats) };
  },

  "POST /api/me/key": async (c, { token, idempotencyKey }) => {
    const { key, ended, player } = await me(c, token).account.replaceKey(token, digest(`${idempotencyKey} ${token}`));
    weigh(c, player.gamesInProgress);
    if (await hasEndedClubChat(c.env, key)) ended.push("tournamentWebhook");
    return { status: 200, body: { ...playerLink(originOf(c), key), ended, pending: player.pending } };
  },

  "POST /api/me/merge": async (c, { token, body }) => {
    const { games, pending } = await turnsOf(c.env, "merge").merge(token, body.key);
    weigh(c, games);
    const player = await me(c, token).account.read(token);
    return { status: 200, body: { ...player, pending: pending || player.pending } };
  },
});
