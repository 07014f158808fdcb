import { OPERATOR_ROUTES } from "../../api/routes/operator.ts";
import { eraseChallengeName } from "../db/challenges.ts";
import { findGame } from "../db/games.ts";
import { canMail } from "../env.ts";
import { resource } from "../http/resource.ts";
import { retrying } from "../stubs.ts";
import { requireChallenge } from "./challenges.ts";
import { takeDownGame } from "./takedown.ts";

export const operatorRoutes = resource(OPERATOR_ROUTES, {
  "GET /api/health": async (c) => {
    await findGame(c.env.DB, "");
    return { status: 200, body: { ok: true, mail: canMail(c.env) } };
  },

  "POST /api/challenges/{id}/takedown": async (c, { params: { id }, body }) => {
    const { player } = await requireChallenge(c.env, id);
    await retrying(() => c.env.PLAYERS.getByName(player).takeDownChallenge(id, body.bar), true);
    // Its owner no longer keeps one that closed long ago.
    await eraseChallengeName(c.env.DB, id);
    return { status: 200, body: { removed: id } };
  },

  "DELETE /api/games/{id}": async (c, { params: { id } }) => {
    return { status: 200, body: { removed: id, ...(await takeDownGame(c, id)) } };
  },
});
