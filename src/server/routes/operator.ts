import { OPERATOR_ROUTES } from "../../api/routes/operator.ts";
import { DAY } from "../../game/limits.ts";
import { eraseChallengeName } from "../db/challenges.ts";
import { findGame, removeGame } from "../db/games.ts";
import { unlistGame } from "../db/seats.ts";
import type { Neighbours } from "../db/settings.ts";
import { keepNeighbours, keptNeighbours } from "../db/settings.ts";
import { canMail } from "../env.ts";
import { forgetCopy } from "../http/game-cache.ts";
import type { Context } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { RETRY } from "../objects/rpc.ts";
import { heartbeatOf } from "../outage/heartbeat.ts";
import { playerAt } from "../player/player.ts";
import { refuse } from "../problem.ts";
import { roomAt } from "../room/room.ts";
import { requireChallenge } from "./challenges.ts";

/** Removes a game, and tells of its neighbours, which carry its names. A repeat gives the same answer. */
async function takeDownGame(c: Context, id: string): Promise<Neighbours> {
  const { DB } = c.env;
  const archived = await findGame(DB, id);
  const game = (await roomAt(c.env, id, RETRY).neighbours()) ?? archived;
  // This comes first, so that a takedown which fails halfway still knows the way.
  if (game?.previous || game?.rematch) await keepNeighbours(DB, id, { previous: game.previous, rematch: game.rematch });

  const hadRoom = await roomAt(c.env, id, RETRY).remove();
  if (!hadRoom && archived === undefined) refuse("not_found");
  const [neighbours] = await Promise.all([keptNeighbours(DB, id), removeGame(DB, id), unlistGame(DB, id)]);
  await forgetCopy(c, id);
  return neighbours;
}

/** A declaration cannot be taken back, so a mistyped year must not pass. */
const MAX_OUTAGE_DAYS = 30;

export const operatorRoutes = resource(OPERATOR_ROUTES, {
  "GET /api/health": async (c) => {
    await findGame(c.env.DB, "");
    await heartbeatOf(c.env, RETRY).tryWriting();
    return { status: 200, body: { ok: true, mail: canMail(c.env) } };
  },

  "GET /api/contact": (c) => ({ status: 200, body: { contact: c.env.CONTACT?.trim() || null } }),

  "POST /api/outages": async (c, { body }) => {
    const from = Date.parse(body.from);
    const until = body.until ? Date.parse(body.until) : Date.now();
    const isSound = from < until && until <= Date.now() && until - from <= MAX_OUTAGE_DAYS * DAY;
    if (!isSound) refuse("bad_outage", { count: MAX_OUTAGE_DAYS });
    await heartbeatOf(c.env, RETRY).declare({ from, until });
    return { status: 200, body: { from: new Date(from).toISOString(), until: new Date(until).toISOString() } };
  },

  "POST /api/challenges/{id}/takedown": async (c, { params: { id }, body }) => {
    const { owner } = await requireChallenge(c.env, id);
    await playerAt(c.env, owner.player, RETRY).challenges.takeDown(id, body.bar);
    // Its owner no longer keeps one that closed long ago.
    await eraseChallengeName(c.env.DB, id);
    return { status: 200, body: { removed: id } };
  },

  "DELETE /api/games/{id}": async (c, { params: { id } }) => {
    return { status: 200, body: { removed: id, ...(await takeDownGame(c, id)) } };
  },
});
