import type { Game, TournamentTerms, Tournament as TournamentView } from "../../api/index.ts";
import { fromJson, type Json, withFields } from "../../api/json.ts";
import { TOURNAMENT_ROUTES } from "../../api/routes/tournaments.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { MAX_GAMES_IN_PROGRESS, MAX_TOURNAMENTS, MIN_ENTRANTS } from "../../game/limits.ts";
import { recordOf } from "../../game/record.ts";
import { mostGamesEach } from "../../tournament/pairings.ts";
import type { ChannelEdit } from "../channels/list.ts";
import { findGames } from "../db/games.ts";
import { findByCode, type Membership, membershipsOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { tagged, throughCache } from "../http/cache.ts";
import { weigh } from "../http/rate-limits.ts";
import { type Context, originOf, refuseRequest } from "../http/request.ts";
import { resource, type SeatInput } from "../http/resource.ts";
import { gameUrl } from "../links.ts";
import { RETRY, type Remote, type Reply, unwrap } from "../objects/rpc.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Caller } from "../player/account.ts";
import { isLive, MEMBERSHIPS_READ } from "../player/home.ts";
import { playerAt } from "../player/player.ts";
import { playerOfKey, seedOf } from "../player-key.ts";
import { refusalIn, refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import { digest } from "../secrets.ts";
import type { Shown, Tournament } from "../tournament/tournament.ts";
import { tournamentAt } from "../tournament/tournament.ts";
import { recordPage } from "./archive.ts";
import { callerOf, personIfAny } from "./callers.ts";
import { idOfRequest } from "./challenges.ts";
import { webhookEdit } from "./channels.ts";

/** The caller, unless they are barred, with their part in other tournaments than this one. */
async function newcomerTo(env: Env, id: string, key: string): Promise<Caller & { others: Membership[] }> {
  const caller = await callerOf(env, key);
  if (caller.barred) refuse("barred");
  const memberships = await membershipsOf(env.DB, caller.owner.player, MEMBERSHIPS_READ);
  return { ...caller, others: memberships.filter(({ head }) => head.id !== id) };
}

const mayOrganise = (others: Membership[]): boolean =>
  others.filter((other) => other.organises && isLive(other)).length < MAX_TOURNAMENTS;

/** For so many seconds, all the readers of a blog share one copy of a table. */
const TABLE_FRESH = 10;

const cacheKey = (c: Context, id: string, edition?: number): string =>
  `${originOf(c)}/cached/tournament/${id}/${edition ?? ""}`;

/** After a change, at least those who are near whoever made it see it at once. */
const forgetTable = (c: Context, id: string): Promise<boolean> => caches.default.delete(cacheKey(c, id));

/** Puts a table inside an answer without reading it. */
const around = ({ json }: Shown): Json<{ tournament: TournamentView }> => `{"tournament":${json}}` as never;

async function asPlayer(
  c: Context,
  { params, token }: SeatInput,
  call: (tournament: Remote<Tournament>, owner: Owner) => Promise<Shown>,
  { unlessBarred = false } = {},
): Promise<{ status: 200; body: Json<TournamentView> }> {
  const { owner, barred } = await callerOf(c.env, token);
  if (barred && unlessBarred) refuse("barred");
  const { json, games } = await call(tournamentAt(c.env, params.id, RETRY), owner);
  if (games > 0) weigh(c, games);
  await forgetTable(c, params.id);
  return { status: 200, body: json };
}

const UNLESS_BARRED = { unlessBarred: true };

const editWebhook = (c: Context, input: SeatInput, edit: ChannelEdit): ReturnType<typeof asPlayer> =>
  asPlayer(c, input, (tournament, owner) => tournament.editChannel(owner, edit, input.requestId));

/** A game that was taken down, or is not open yet, is left out. */
async function gamesAmong(env: Env, ids: string[]): Promise<Game[]> {
  const archived = await findGames(env.DB, ids);
  async function read(id: string): Promise<Game | null | undefined> {
    if (archived.has(id)) return archived.get(id);
    const snapshot = await roomAt(env, id, RETRY).read().catch(refusalIn);
    return "json" in snapshot ? fromJson(snapshot.json) : undefined;
  }
  return (await Promise.all(ids.map(read))).filter((game) => !!game);
}

/** Whether a player's new key has turned off the webhook of a tournament that they run. */
export async function hasEndedClubChat(env: Env, key: string): Promise<boolean> {
  const memberships = await membershipsOf(env.DB, playerOfKey(key), MEMBERSHIPS_READ);
  const asked = memberships
    .filter(({ organises }) => organises)
    .map(({ head }) => tournamentAt(env, head.id, RETRY).hasLostWebhookTo(seedOf(key)));
  return (await Promise.all(asked)).includes(true);
}

function requireFuture(endsAt: string | null | undefined): void {
  if (endsAt && Date.parse(endsAt) <= Date.now()) refuseRequest("endIsPast");
}

function requireFitting({ format, quick, gamesAtOnce, endsAt, maxEntrants }: TournamentTerms): void {
  if (format !== "rolling" && (quick || gamesAtOnce || endsAt)) refuseRequest("onlyRolling");
  if (format !== "rolling" && maxEntrants < MIN_ENTRANTS) refuseRequest("fewPlaces", { count: MIN_ENTRANTS });
  if (quick && (gamesAtOnce ?? 1) > 1) refuseRequest("oneQuickGame");
  requireFuture(endsAt);
}

/** A code as people type it. Its alphabet has no I, L or O, which they may read in a 1 or a 0. */
const codeIn = (typed: string): string =>
  typed.toUpperCase().replace(/[\s-]/g, "").replace(/[IL]/g, "1").replaceAll("O", "0");

export const tournamentRoutes = resource(TOURNAMENT_ROUTES, {
  "POST /api/tournaments": async (c, { token, body, idempotencyKey }) => {
    requireFitting(body);
    const id = idOfRequest(token, idempotencyKey);
    const { owner, others } = await newcomerTo(c.env, id, token);
    const shown = await tournamentAt(c.env, id, RETRY).create(id, body, owner, mayOrganise(others), originOf(c));
    return { status: 201, body: around(shown) };
  },

  "GET /api/tournaments/{id}": async (c, { params: { id }, token, query: { edition } }) => {
    async function read(): Promise<{ json: Json<TournamentView>; tag: string }> {
      const json = await tournamentAt(c.env, id, RETRY).read(await personIfAny(c.env, token), edition);
      return { json, tag: digest(json) };
    }
    const { json, tag } = await (token ? read() : throughCache(c, cacheKey(c, id, edition), read, () => TABLE_FRESH));
    const answer = await tagged(c, tag, TABLE_FRESH, () => json);
    // A player's copy has what only they may see.
    Object.assign(answer.headers, { vary: "authorization" }, token && { "cache-control": "private, no-cache" });
    return answer;
  },

  "GET /api/tournaments/{id}/record": async (c, { params, query }) => {
    const { name, edition, ids } = await tournamentAt(c.env, params.id, RETRY).games(query.edition);
    const [first, end] = [Number(query.cursor ?? 0), Number(query.cursor ?? 0) + query.limit];
    const games = await gamesAmong(c.env, ids.slice(first, end));
    const records = games.map((game) => recordOf(game, gameUrl(originOf(c), game.id), name));
    // The next page must be of this edition, even if another opens meanwhile.
    c.set("query", { ...query, edition });
    return recordPage(c, `gounki-${params.id}-${edition}`, records, end < ids.length ? String(end) : null);
  },

  "POST /api/tournaments/{id}/entrants": async (c, { params: { id }, token, body }) => {
    const { owner, name, bot, gamesInProgress, others } = await newcomerTo(c.env, id, token);
    const awaited = others.filter(({ head, edition }) => head.status === "open" && head.edition === edition);
    const promised = awaited.reduce((sum, { head }) => sum + (head.gamesAtOnce ?? mostGamesEach(head.maxEntrants)), 0);
    const applicant = {
      ...owner,
      id: digest(`entrant ${id} ${owner.player}`).slice(0, ID_LENGTH),
      name: body.name || name,
      bot: body.bot || !!bot,
      gamesLeft: MAX_GAMES_IN_PROGRESS - gamesInProgress - promised,
      mayEnter: awaited.length < MAX_TOURNAMENTS,
    };
    const { entrant, isNew, ...shown } = await tournamentAt(c.env, id, RETRY).enter(applicant);
    weigh(c, shown.games);
    await forgetTable(c, id);
    return { status: isNew ? 201 : 200, body: withFields(around(shown), { entrant }) };
  },

  "DELETE /api/tournaments/{id}/entrants/{entrant}": (c, input) =>
    asPlayer(c, input, (tournament, owner) =>
      tournament.leave(owner, input.params.entrant, input.query, input.requestId),
    ),
  "PATCH /api/tournaments/{id}/entrants/{entrant}": (c, input) =>
    asPlayer(c, input, (tournament, owner) =>
      tournament.rename(owner, input.params.entrant, input.body.name, input.requestId),
    ),
  "DELETE /api/tournaments/{id}/entrants/{entrant}/removal": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.allowBack(owner, input.params.entrant, input.requestId)),
  "PUT /api/tournaments/{id}/entrants/{entrant}/rest": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.rest(owner, input.params.entrant, true, input.requestId)),
  "DELETE /api/tournaments/{id}/entrants/{entrant}/rest": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.rest(owner, input.params.entrant, false, input.requestId)),
  "PUT /api/tournaments/{id}/organiser": (c, input) =>
    asPlayer(
      c,
      input,
      (tournament, owner) => tournament.handOver(owner, input.body.entrant, input.requestId),
      UNLESS_BARRED,
    ),
  "PATCH /api/tournaments/{id}": (c, input) => {
    requireFuture(input.body.endsAt);
    return asPlayer(
      c,
      input,
      (tournament, owner) => tournament.changeTerms(owner, input.body, input.requestId),
      UNLESS_BARRED,
    );
  },
  "POST /api/tournaments/{id}/start": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.start(owner, input.requestId), UNLESS_BARRED),
  "POST /api/tournaments/{id}/finish": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.finish(owner, input.requestId)),

  "GET /api/tournaments/{id}/live": async (c, { params: { id } }) => {
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") refuse("upgrade_required");
    const response = await c.env.TOURNAMENTS.getByName(id).fetch("https://tournament/", {
      headers: { upgrade: "websocket" },
    });
    return { status: 101, webSocket: response.webSocket ?? unwrap(await response.json<Reply<never>>()) };
  },

  "GET /api/codes/{code}": async ({ env }, { params }) => ({
    status: 200,
    body: (await findByCode(env.DB, codeIn(params.code))) ?? refuse("not_found"),
  }),

  "POST /api/tournaments/{id}/cancel": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.cancel(owner, input.requestId)),

  "POST /api/tournaments/{id}/editions": async (c, { params: { id }, token, requestId }) => {
    const { owner, others } = await newcomerTo(c.env, id, token);
    const shown = await tournamentAt(c.env, id).openEdition(owner, mayOrganise(others), requestId);
    await forgetTable(c, id);
    return { status: 201, body: around(shown) };
  },

  "PUT /api/tournaments/{id}/webhook": async (c, { params, token, body, requestId }) => {
    const { owner } = await callerOf(c.env, token);
    const { subscriptions } = await tournamentAt(c.env, params.id).editChannel(owner, webhookEdit(c, body), requestId);
    const { secret, format } = subscriptions.webhook ?? refuse("no_channel");
    return { status: 200, body: { secret, format } };
  },
  "PATCH /api/tournaments/{id}/webhook": (c, input) => editWebhook(c, input, webhookEdit(c, input.body, true)),
  "DELETE /api/tournaments/{id}/webhook": (c, input) => editWebhook(c, input, { name: "webhook", action: "remove" }),
  "POST /api/tournaments/{id}/webhook/test": (c, input) => editWebhook(c, input, { name: "webhook", action: "test" }),
  "POST /api/tournaments/{id}/webhook/enable": (c, input) =>
    editWebhook(c, input, { name: "webhook", action: "enable" }),

  "POST /api/tournaments/{id}/takedown": async (c, { params: { id }, body }) => {
    const { entrant, bar } = body;
    const player = bar !== undefined && (await tournamentAt(c.env, id, RETRY).playerToBar(id, entrant));
    if (player) await playerAt(c.env, player, RETRY).challenges.takeDown(id, bar);
    await tournamentAt(c.env, id, RETRY).takeDown(id, entrant);
    await forgetTable(c, id);
    return { status: 200, body: { removed: entrant ?? id, barred: player ? bar : undefined } };
  },
});
