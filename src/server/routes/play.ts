// What a seat does in its game.

import type { SeatView } from "../../api/index.ts";
import { PLAY_ROUTES, SEAT_ROUTES } from "../../api/routes/play.ts";
import type { Command } from "../../game/commands.ts";
import { forgetCopy } from "../http/game-cache.ts";
import type { Context } from "../http/request.ts";
import type { Answer, SeatInput } from "../http/resource.ts";
import { resource } from "../http/resource.ts";
import { ask, RETRY } from "../objects/call.ts";
import type { Snapshot } from "../objects/shapes.ts";
import { randomToken, rematchSecrets, retryKeyOf } from "../secrets.ts";

async function act(c: Context, { params: { id }, token, requestId }: SeatInput, command: Command): Promise<Snapshot> {
  const isMove = command.type === "move";
  const snapshot = await ask(c.env.ROOMS, id, (room) => room.act(token, command, requestId), { retry: isMove });
  if (snapshot.finishedAt !== null && !isMove) await forgetCopy(c, id);
  return snapshot;
}

/** Carries out a command, and answers with the game. */
async function play(c: Context, input: SeatInput, command: Command): Promise<Answer<keyof typeof PLAY_ROUTES>> {
  return { status: 200, body: (await act(c, input, command)).json };
}

export const playRoutes = resource(PLAY_ROUTES, {
  "POST /api/games/{id}/moves": (c, input) => play(c, input, { type: "move", ...input.body }),
  "POST /api/games/{id}/resign": (c, input) => play(c, input, { type: "resign" }),
  "POST /api/games/{id}/abort": (c, input) => play(c, input, { type: "abort" }),
  "POST /api/games/{id}/offers": (c, input) =>
    play(c, input, { type: "offer", kind: input.body.kind, fresh: rematchSecrets() }),
  "POST /api/games/{id}/offers/{offer}/{answer}": (c, input) => {
    const { offer, answer } = input.params;
    return play(c, input, { type: "answer", offer, answer, fresh: rematchSecrets() });
  },
  "PUT /api/games/{id}/pause": (c, input) => play(c, input, { type: "pause", seconds: input.body.seconds }),
  "DELETE /api/games/{id}/pause": (c, input) => play(c, input, { type: "resume" }),
  "DELETE /api/games/{id}/invite": (c, input) => play(c, input, { type: "cancelInvite" }),
  "DELETE /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: "" }),
  "PUT /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: input.body.name }),
});

type SeatAnswer = Promise<{ status: 200; body: SeatView }>;

const showSeat = async (c: Context, { params, token }: SeatInput): SeatAnswer => ({
  status: 200,
  body: await ask(c.env.ROOMS, params.id, (room) => room.seat(token), RETRY),
});

/** Carries out a command that only the seat sees, and answers with the seat. */
async function changeSeat(c: Context, input: SeatInput, command: Command): SeatAnswer {
  await act(c, input, command);
  return showSeat(c, input);
}

const muteOpponent = async (c: Context, { params, token, requestId }: SeatInput, muted: boolean): SeatAnswer => ({
  status: 200,
  body: await ask(c.env.ROOMS, params.id, (room) => room.muteOpponent(token, muted, requestId), RETRY),
});

export const seatRoutes = resource(SEAT_ROUTES, {
  "GET /api/games/{id}/seat": showSeat,
  "POST /api/games/{id}/invite": (c, input) => changeSeat(c, input, { type: "replaceInvite", invite: randomToken() }),
  "PUT /api/games/{id}/conditionals": (c, input) => changeSeat(c, input, { type: "lines", ...input.body }),
  "PATCH /api/games/{id}/conditionals": (c, input) => changeSeat(c, input, { type: "editLines", ...input.body }),
  "POST /api/games/{id}/messages": (c, input) =>
    changeSeat(c, input, { type: "message", text: input.body.text, retryKey: input.body.messageId ?? input.retryKey }),
  "PUT /api/games/{id}/seat/mute": (c, input) => muteOpponent(c, input, true),
  "DELETE /api/games/{id}/seat/mute": (c, input) => muteOpponent(c, input, false),
  "GET /api/games/{id}/explored": async (c, { params, token }) => ({
    status: 200,
    body: await ask(c.env.ROOMS, params.id, (room) => room.explored(token), RETRY),
  }),
  "PATCH /api/games/{id}/explored": async (c, { params, token, body }) => ({
    status: 200,
    body: await ask(c.env.ROOMS, params.id, (room) => room.changeExplored(token, body), RETRY),
  }),
  "POST /api/games/{id}/seat/token": async (c, { params: { id }, token, retryKey }) => {
    const retry = await retryKeyOf(`${retryKey} ${token}`, {});
    const link = await ask(c.env.ROOMS, id, (room) => room.replaceToken(token, retry), RETRY);
    await forgetCopy(c, id);
    return { status: 200, body: link };
  },
});
