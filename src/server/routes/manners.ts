import type { SeatView } from "../../api/index.ts";
import { MANNERS_ROUTES } from "../../api/routes/manners.ts";
import type { SeatInput } from "../http/game-cache.ts";
import { inRoom } from "../http/game-cache.ts";
import type { Context } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { askPlayer } from "../stubs.ts";

async function mute(
  c: Context,
  { params, token }: SeatInput,
  muted: boolean,
): Promise<{ status: 200; body: SeatView }> {
  const body = await inRoom(c, params.id, (room) => room.muteOpponent(token, muted), { repeatable: true });
  return { status: 200, body };
}

export const mannersRoutes = resource(MANNERS_ROUTES, {
  "PUT /api/games/{id}/seat/mute": (c, input) => mute(c, input, true),
  "DELETE /api/games/{id}/seat/mute": (c, input) => mute(c, input, false),
  "PUT /api/me/blocked/{id}": async (c, { token, params }) => ({
    status: 200,
    body: await askPlayer(c.env, token, (player) => player.block(token, params.id), true),
  }),
  "DELETE /api/me/blocked/{id}": async (c, { token, params }) => ({
    status: 200,
    body: await askPlayer(c.env, token, (player) => player.unblock(token, params.id), true),
  }),
  "GET /api/contact": async (c) => ({ status: 200, body: { contact: c.env.CONTACT?.trim() || null } }),
});
