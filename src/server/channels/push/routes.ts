import type { PushTarget } from "../../../api/index.ts";
import { PUSH_ROUTES } from "../../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../../text/problems.ts";
import { type Context, languageOf, refuseRequest } from "../../http/request.ts";
import { type Handler, type Input, resource } from "../../http/resource.ts";
import { ask, RETRY } from "../../objects/call.ts";
import { playerOfKey } from "../../owner.ts";
import { refuse } from "../../problem.ts";
import { destinationIn, type Edit, editing, editPlayer, editSeat } from "../seat-routes.ts";
import { pushKeys } from "./keys.ts";
import { areSubscriptionKeys, isSameTarget } from "./send.ts";

const name = "push";

async function targetIn(c: Context, { endpoint, keys }: PushTarget): Promise<PushTarget> {
  const { href } = destinationIn(c, endpoint);
  if (!(await areSubscriptionKeys(keys))) refuseRequest(c, REQUEST_CAUSES.pushKeys);
  return { endpoint: href, keys };
}

async function subscribing(c: Context, body: Input<"PUT /api/me/push">["body"]): Promise<Edit> {
  const { lang = languageOf(c), timeZone } = body;
  return { name, action: "change", change: { ...(await targetIn(c, body)), lang, timeZone } };
}

async function renewing(c: Context, body: PushTarget & { old: PushTarget }): Promise<Edit> {
  return { name, action: "change", change: { ...(await targetIn(c, body)), replaces: body.old } };
}

/** `input.query` leaves out an empty `device`, which must not come to mean all of them. */
const onDevices =
  (action: "remove" | "test" | "enable"): Handler<"DELETE /api/me/push"> =>
  (c, input) =>
    editing(editPlayer, { name, action, device: c.req.query("device") })(c, input);

export const pushRoutes = resource(PUSH_ROUTES, {
  "GET /api/push/key": async (c) => ({ status: 200, body: { key: (await pushKeys(c.env.DB)).publicKey } }),
  "PUT /api/games/{id}/push": async (c, input) => editing(editSeat, await subscribing(c, input.body))(c, input),
  "POST /api/games/{id}/push/renew": async (c, { params, body }) => {
    const edit = await renewing(c, body);
    const seats = await ask(c.env.ROOMS, params.id, (room) => room.seats(), RETRY);
    const subscribed = seats.filter(({ subscriptions }) => isSameTarget(subscriptions.push, body.old));
    if (subscribed.length === 0) refuse("no_channel");
    for (const { token } of subscribed) await ask(c.env.ROOMS, params.id, (room) => room.editChannel(token, edit));
    return { status: 204 };
  },
  "DELETE /api/games/{id}/push": editing(editSeat, { name, action: "remove" }),
  "POST /api/games/{id}/push/test": editing(editSeat, { name, action: "test" }),
  "POST /api/games/{id}/push/enable": editing(editSeat, { name, action: "enable" }),

  "PUT /api/me/push": async (c, input) => editing(editPlayer, await subscribing(c, input.body))(c, input),
  "POST /api/players/{id}/push/renew": async (c, { params, body }) => {
    const edit = await renewing(c, body);
    // The edit is refused unless it names a subscription in full, which only its device can.
    const { key } = (await c.env.PLAYERS.getByName(params.id).withSecrets()) ?? refuse("no_channel");
    await ask(c.env.PLAYERS, playerOfKey(key), (player) => player.editChannel(key, edit));
    return { status: 204 };
  },
  "DELETE /api/me/push": onDevices("remove"),
  "POST /api/me/push/test": onDevices("test"),
  "POST /api/me/push/enable": onDevices("enable"),
});
