// What a seat does in its game.

import type { SeatView } from "../../api/index.ts";
import { withFields } from "../../api/json.ts";
import { PLAY_ROUTES, SEAT_ROUTES } from "../../api/routes/play.ts";
import { LINK_MINUTES } from "../channels/email/subscription.ts";
import { forgetCopy, readGame } from "../http/game-cache.ts";
import { weigh, withinRateLimit } from "../http/rate-limits.ts";
import type { Context } from "../http/request.ts";
import { type Answer, accessOf, resource, type SeatInput } from "../http/resource.ts";
import { RETRY, type Remote } from "../objects/rpc.ts";
import type { Snapshot } from "../objects/shapes.ts";
import { waitingGames } from "../player/list.ts";
import { isKey, playerOfKey } from "../player-key.ts";
import type { Muting } from "../room/avoiding.ts";
import { roomAt } from "../room/room.ts";
import type { Seats } from "../room/seats.ts";
import type { SeatCommand } from "../room/steps.ts";
import { idempotentRequestOf, randomToken } from "../secrets.ts";
import { mailLinkOfSeat } from "../subscribers/addresses.ts";
import { authenticateSubscriber } from "../subscribers/find.ts";

async function act(c: Context, input: SeatInput, command: SeatCommand): Promise<Snapshot> {
  const { id } = input.params;
  const isMove = command.type === "move";
  const snapshot = await roomAt(c.env, id, { retry: isMove }).act(accessOf(input), command, input.requestId);
  if (snapshot.finishedAt !== null && !isMove) await forgetCopy(c, id);
  return snapshot;
}

/** Carries out a command, and answers with the game. */
async function play(
  c: Context,
  input: SeatInput,
  command: SeatCommand,
): Promise<Answer<"POST /api/games/{id}/resign">> {
  return { status: 200, body: (await act(c, input, command)).json };
}

export const playRoutes = resource(PLAY_ROUTES, {
  "POST /api/games/{id}/moves": async (c, input) => {
    const { listWaiting, ...move } = input.body;
    const { json } = await act(c, input, { type: "move", ...move });
    if (!listWaiting || !isKey(input.token)) return { status: 200, body: json };
    // The room has accepted the key. The move is played, so a list that cannot be read is left out.
    const found = await waitingGames(c.env, playerOfKey(input.token), input.params.id).catch(() => undefined);
    weigh(c, Math.ceil((found?.rowsRead ?? 0) / 100));
    return { status: 200, body: withFields(json, { waiting: found?.waiting }) };
  },
  "POST /api/games/{id}/resign": (c, input) => play(c, input, { type: "resign" }),
  "POST /api/games/{id}/abort": (c, input) => play(c, input, { type: "abort" }),
  "POST /api/games/{id}/votes/close": (c, input) => play(c, input, { type: "closeVote", ply: input.body.ply }),
  "POST /api/games/{id}/offers": async (c, input) => {
    const { kind } = input.body;
    const offer = (): ReturnType<typeof play> => play(c, input, { type: "offer", kind });
    // The computer accepts every rematch, so the offer counts as a new game against it.
    const { white, black } = kind === "rematch" ? (await readGame(c, input.params.id)).players : {};
    return white?.computer || black?.computer ? withinRateLimit(c, "computer", offer) : offer();
  },
  "POST /api/games/{id}/offers/{offer}/{answer}": (c, input) =>
    play(c, input, { type: "answer", offer: input.params.offer, answer: input.params.answer }),
  "PUT /api/games/{id}/pause": (c, input) => play(c, input, { type: "pause", seconds: input.body.seconds }),
  "DELETE /api/games/{id}/pause": (c, input) => play(c, input, { type: "resume" }),
  "DELETE /api/games/{id}/invite": (c, input) => play(c, input, { type: "cancelInvite" }),
  "DELETE /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: "" }),
  "PUT /api/games/{id}/seat/name": (c, input) => play(c, input, { type: "rename", name: input.body.name }),
});

type SeatAnswer = Promise<{ status: 200; body: SeatView }>;

const seatsOf = ({ env }: Context, { params }: SeatInput): Remote<Seats> => roomAt(env, params.id, RETRY).seats;

const showSeat = async (c: Context, input: SeatInput): SeatAnswer => ({
  status: 200,
  body: await seatsOf(c, input).read(accessOf(input)),
});

/** Carries out a command that only the seat sees, and answers with the seat. */
async function changeSeat(c: Context, input: SeatInput, command: SeatCommand): SeatAnswer {
  await act(c, input, command);
  return showSeat(c, input);
}

const muteOpponent = async (c: Context, input: SeatInput, muted: Muting): SeatAnswer => ({
  status: 200,
  body: await seatsOf(c, input).muteOpponent(accessOf(input), muted, input.requestId),
});

export const seatRoutes = resource(SEAT_ROUTES, {
  "GET /api/games/{id}/seat": showSeat,
  "POST /api/games/{id}/invite": (c, input) => changeSeat(c, input, { type: "replaceInvite", invite: randomToken() }),
  "PUT /api/games/{id}/conditionals": (c, input) => changeSeat(c, input, { type: "lines", ...input.body }),
  "PATCH /api/games/{id}/conditionals": (c, input) => changeSeat(c, input, { type: "editLines", ...input.body }),
  "POST /api/games/{id}/messages": (c, input) => {
    const { text, messageId = input.idempotencyKey } = input.body;
    return changeSeat(c, input, { type: "message", text, idempotencyKey: messageId });
  },
  "PUT /api/games/{id}/seat/mute": (c, input) => muteOpponent(c, input, true),
  "PUT /api/games/{id}/seat/mute/name": (c, input) => muteOpponent(c, input, "withName"),
  "PUT /api/games/{id}/seat/read": async (c, input) => ({
    status: 200,
    body: await seatsOf(c, input).markRead(accessOf(input), input.body.until),
  }),
  "DELETE /api/games/{id}/seat/mute": (c, input) => muteOpponent(c, input, false),
  "PUT /api/games/{id}/note": async (c, input) => ({
    status: 200,
    body: await seatsOf(c, input).writeNote(accessOf(input), input.body.text, input.body.revision),
  }),
  "GET /api/games/{id}/explored": async (c, input) => ({
    status: 200,
    body: await seatsOf(c, input).explored(accessOf(input)),
  }),
  "PATCH /api/games/{id}/explored": async (c, input) => ({
    status: 200,
    body: await seatsOf(c, input).changeExplored(accessOf(input), input.body),
  }),
  "POST /api/games/{id}/seat/token": async (c, input) => {
    const request = idempotentRequestOf(`${input.idempotencyKey} ${input.token}`, { color: input.color });
    const link = await seatsOf(c, input).replaceLink(accessOf(input), request);
    await forgetCopy(c, input.params.id);
    return { status: 200, body: link };
  },
  "POST /api/games/{id}/seat/recovery": async ({ env }, input) => {
    const seat = await authenticateSubscriber(env, { kind: "game", id: input.params.id, ...accessOf(input) });
    await mailLinkOfSeat(env, seat, input.requestId);
    return { status: 202, body: { minutes: LINK_MINUTES } };
  },
});
