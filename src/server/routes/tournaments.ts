import type { Game, Tournament as TournamentView } from "../../api/index.ts";
import { fromJson, type Json, withFields } from "../../api/json.ts";
import { TOURNAMENT_ROUTES } from "../../api/routes/tournaments.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { MAX_GAMES_IN_PROGRESS, MAX_TOURNAMENTS } from "../../game/limits.ts";
import { recordOf } from "../../game/record.ts";
import { mostGamesEach } from "../../tournament/pairings.ts";
import type { ChannelEdit } from "../channels/list.ts";
import { findGames } from "../db/games.ts";
import { type Membership, membershipsOf } from "../db/tournaments.ts";
import type { Env } from "../env.ts";
import { tagged, throughCache } from "../http/cache.ts";
import { weigh } from "../http/rate-limits.ts";
import { type Context, originOf } from "../http/request.ts";
import { resource, type SeatInput } from "../http/resource.ts";
import { gameUrl } from "../links.ts";
import { RETRY, type Remote } from "../objects/rpc.ts";
import type { Owner } from "../objects/shapes.ts";
import type { Caller } from "../player/account.ts";
import { isLive, MEMBERSHIPS_READ } from "../player/home.ts";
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
): Promise<{ status: 200; body: Json<TournamentView> }> {
  const { owner } = await callerOf(c.env, token);
  const { json, games } = await call(tournamentAt(c.env, params.id, RETRY), owner);
  if (games > 0) weigh(c, games);
  await forgetTable(c, params.id);
  return { status: 200, body: json };
}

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

export const tournamentRoutes = resource(TOURNAMENT_ROUTES, {
  "POST /api/tournaments": async (c, { token, body, idempotencyKey }) => {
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
    const { name, edition, groups } = fromJson(
      await tournamentAt(c.env, params.id, RETRY).read(undefined, query.edition),
    );
    const ids = groups.flatMap(({ games }) => games.map(({ id }) => id));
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
    const promised = awaited.reduce((sum, { head }) => sum + mostGamesEach(head.maxEntrants), 0);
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
      tournament.leave(owner, input.params.entrant, input.query.edition, input.requestId),
    ),
  "POST /api/tournaments/{id}/start": (c, input) =>
    asPlayer(c, input, (tournament, owner) => tournament.start(owner, input.requestId)),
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
    await tournamentAt(c.env, id, RETRY).takeDown(id, body.entrant);
    await forgetTable(c, id);
    return { status: 200, body: { removed: body.entrant ?? id } };
  },
});
