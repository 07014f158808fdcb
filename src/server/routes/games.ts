import type { Created } from "../../api/index.ts";
import { GAME_ROUTES } from "../../api/routes/games.ts";
import { COLORS, formatPosition, opponent, parseStart, START } from "../../engine/index.ts";
import { ID_LENGTH } from "../../game/id.ts";
import { DAY, IDEMPOTENCY_WINDOW } from "../../game/limits.ts";
import { orRefuse } from "../../game/problem.ts";
import { sayIn } from "../../text/languages.ts";
import { feedOf } from "../feed.ts";
import { archivedGame, isNotFound, readSnapshot, revalidated } from "../http/game-cache.ts";
import { networkOf, withinRateLimit } from "../http/rate-limits.ts";
import { type Context, languageOf, originOf, refuseRequest } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { RETRY, type Reply, unwrap } from "../objects/rpc.ts";
import { refuse } from "../problem.ts";
import type { Newcomer } from "../room/room.ts";
import { roomAt } from "../room/room.ts";
import { gameMessage } from "../room/sockets.ts";
import { digest, idempotentRequestOf, randomId } from "../secrets.ts";
import { recordsOf } from "./archive.ts";
import { callerOf } from "./callers.ts";

/** Who asks for a seat. A player's key makes the seat theirs, and gives it their name if the request has none. */
async function newcomer(
  c: Context,
  key: string | undefined,
  idempotencyKey: string | undefined,
  body: { name: string },
): Promise<Newcomer & { computerGames?: number }> {
  const player = key ? await callerOf(c.env, key, 1) : undefined;
  const request = idempotencyKey ? idempotentRequestOf(idempotencyKey, body) : undefined;
  return {
    name: body.name || (player?.name ?? ""),
    request,
    owner: player?.owner,
    computerGames: player?.computerGames,
  };
}

/** This is shorter than a room's life, so that an old Idempotency-Key can never name a game that has gone to the archive. */
const ID_EPOCH = 30 * DAY;

/** A game made with an Idempotency-Key takes its id from it, so that a retry finds it with no shared table. */
const idFromKey = (key: string, time: number): string =>
  digest(`id ${Math.floor(time / ID_EPOCH)} ${key}`).slice(0, ID_LENGTH);

/** Says why an invite opens nothing, if its room was erased and only the archive has the game. */
async function refuseErasedInvite(c: Context, id: string, error: unknown): Promise<never> {
  if (!isNotFound(error)) throw error;
  const { players } = await archivedGame(c, id);
  return refuse(players.white && players.black ? "seat_taken" : "invite_expired");
}

export const gameRoutes = resource(GAME_ROUTES, {
  "POST /api/games": async (c, { body, idempotencyKey, token }) => {
    const { clock, listed, rules, quick, computer } = body;
    const start = formatPosition(orRefuse("invalid_request", {}, () => parseStart(body.position)));
    const color = body.color === "random" ? COLORS[Math.floor(Math.random() * 2)]! : body.color;
    if (quick && !clock) refuseRequest("quickWithoutClock");
    if (body.odds && start !== START) refuseRequest("oddsWithPosition");
    if (body.crowd && (clock || computer)) refuseRequest("crowdWithClock");
    const crowd = body.crowd && { ...body.crowd, color: opponent(color) };
    const odds = body.odds ? { by: color, pieces: body.odds } : undefined;
    const creator = await newcomer(c, token, idempotencyKey, body);
    const origin = originOf(c);
    const now = Date.now();
    const id = idempotencyKey ? idFromKey(idempotencyKey, now) : randomId();
    const earlierId = idempotencyKey ? idFromKey(idempotencyKey, now - IDEMPOTENCY_WINDOW) : id;
    if (earlierId !== id) {
      try {
        const created = await roomAt(c.env, earlierId).create(undefined, color, creator, origin);
        return { status: 201, body: created };
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    const terms = { id, start, clock, listed, rules, quick, odds, computer, crowd };
    const create = (): Promise<Created> =>
      roomAt(c.env, id, { retry: !!idempotencyKey }).create(terms, color, creator, origin);
    return { status: 201, body: await (computer ? withinRateLimit(c, "computer", create) : create()) };
  },

  "POST /api/games/{id}/join": async (c, { params: { id }, body, idempotencyKey, token }) => {
    const joiner = await newcomer(c, token, idempotencyKey, body);
    const joined = roomAt(c.env, id, {
      retry: !!idempotencyKey,
    }).join(body.invite, joiner, body.listed);
    return { status: 200, body: await joined.catch((error) => refuseErasedInvite(c, id, error)) };
  },

  "POST /api/games/{id}/invite/check": async (c, { params: { id }, body }) => {
    const game = roomAt(c.env, id, RETRY).checkInvite(body.invite);
    return { status: 200, body: await game.catch((error) => refuseErasedInvite(c, id, error)) };
  },

  "PUT /api/games/{id}/votes/{voter}": async (c, { params: { id, voter }, body }) => {
    const voted = roomAt(c.env, id, RETRY).vote({ ...body, voter: voter.toLowerCase(), network: networkOf(c) });
    return { status: 200, body: (await voted).json };
  },

  "GET /g/{id}.atom": async (c, { params: { id } }) => {
    const snapshot = await readSnapshot(c, id);
    const answer = await revalidated(c, snapshot, () =>
      feedOf(sayIn(languageOf(c)), JSON.parse(snapshot.json), originOf(c)),
    );
    answer.headers.vary = "accept-language";
    return answer;
  },

  "GET /api/games/{id}": async (c, { params: { id } }) => {
    const snapshot = await readSnapshot(c, id);
    return revalidated(c, snapshot, () => snapshot.json);
  },

  "GET /api/games/{id}/record": async (c, { params: { id } }) => {
    const snapshot = await readSnapshot(c, id);
    const [record] = await recordsOf(c, [JSON.parse(snapshot.json)]);
    const answer = await revalidated(c, snapshot, () => record!);
    answer.headers["content-disposition"] = `attachment; filename="gounki-${id}.pgn"`;
    return answer;
  },

  "GET /api/games/{id}/live": async (c, { params: { id } }) => {
    if (c.req.header("upgrade")?.toLowerCase() !== "websocket") refuse("upgrade_required");
    const response = await c.env.ROOMS.getByName(id).fetch("https://room/", { headers: { upgrade: "websocket" } });
    if (response.webSocket) return { status: 101, webSocket: response.webSocket };
    const refusal = await response.json<Reply<never>>();
    if (!refusal.ok && refusal.problem.code !== "not_found") unwrap(refusal);
    // An erased game will never change again.
    const game = await archivedGame(c, id);
    const { 0: client, 1: server } = new WebSocketPair();
    server.accept();
    server.send(gameMessage(JSON.stringify(game)));
    server.close(1000, "done");
    return { status: 101, webSocket: client };
  },
});
