import type { SeatView } from "../../api/index.ts";
import { SEAT_ROUTES } from "../../api/routes/seat.ts";
import type { Command } from "../../game/commands.ts";
import type { SeatInput } from "../http/game-cache.ts";
import { command, forgetCopy, inRoom } from "../http/game-cache.ts";
import type { Context } from "../http/request.ts";
import { resource } from "../http/resource.ts";
import { randomToken } from "../secrets.ts";
import { retryKeyOf } from "./games.ts";

export const readSeat = (c: Context, { params, token }: SeatInput): Promise<SeatView> =>
  inRoom(c, params.id, (room) => room.seat(token), { repeatable: true });

async function change(c: Context, input: SeatInput, order: Command): Promise<{ status: 200; body: SeatView }> {
  await command(c, input.params.id, input.token, order);
  return { status: 200, body: await readSeat(c, input) };
}

export const seatRoutes = resource(SEAT_ROUTES, {
  "GET /api/games/{id}/seat": async (c, input) => ({ status: 200, body: await readSeat(c, input) }),
  "POST /api/games/{id}/invite": (c, input) => change(c, input, { type: "replaceInvite", invite: randomToken() }),
  "PUT /api/games/{id}/conditionals": (c, input) => change(c, input, { type: "lines", ...input.body }),
  "PATCH /api/games/{id}/conditionals": (c, input) => change(c, input, { type: "editLines", ...input.body }),
  "GET /api/games/{id}/explored": async (c, { params, token }) => ({
    status: 200,
    body: await inRoom(c, params.id, (room) => room.explored(token), { repeatable: true }),
  }),
  "PATCH /api/games/{id}/explored": async (c, { params, token, body }) => ({
    status: 200,
    body: await inRoom(c, params.id, (room) => room.changeExplored(token, body), { repeatable: true }),
  }),
  "POST /api/games/{id}/messages": (c, input) =>
    change(c, input, { type: "message", text: input.body.text, retryKey: input.retryKey }),
  "POST /api/games/{id}/seat/token": async (c, { params: { id }, token, retryKey }) => {
    const retry = await retryKeyOf(`${retryKey} ${token}`, {});
    const link = await inRoom(c, id, (room) => room.replaceToken(token, retry), { repeatable: true });
    await forgetCopy(c, id);
    return { status: 200, body: link };
  },
});
