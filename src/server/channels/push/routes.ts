import type { PushTarget } from "../../../api/index.ts";
import { PUSH_ROUTES } from "../../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../../text/problems.ts";
import { inRoom } from "../../http/lookup.ts";
import { type Context, languageOf, refuseRequest } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { refuse } from "../../problem.ts";
import { withRoom } from "../../stubs.ts";
import { destinationIn, type Edit, editingSeat } from "../seat-routes.ts";
import { pushKeys } from "./keys.ts";
import { areSubscriptionKeys, isSameTarget } from "./send.ts";

const name = "push";

async function targetIn(c: Context, { endpoint, keys }: PushTarget): Promise<PushTarget> {
  const { href } = destinationIn(c, endpoint);
  if (!(await areSubscriptionKeys(keys))) refuseRequest(c, REQUEST_CAUSES.pushKeys);
  return { endpoint: href, keys };
}

export const pushRoutes = resource(PUSH_ROUTES, {
  "GET /api/push/key": async (c) => ({ status: 200, body: { key: (await pushKeys(c.env.DB)).publicKey } }),
  "PUT /api/games/{id}/push": async (c, input) => {
    const { lang = languageOf(c), timeZone } = input.body;
    const change = { ...(await targetIn(c, input.body)), lang, timeZone };
    return editingSeat({ name, action: "change", change })(c, input);
  },
  "POST /api/games/{id}/push/renew": async (c, { params, body }) => {
    const edit: Edit = { name, action: "change", change: { ...(await targetIn(c, body)), replaces: body.old } };
    const seats = await withRoom(c.env, params.id, (room) => room.seats(), true);
    const subscribed = seats.filter(({ subscriptions }) => isSameTarget(subscriptions.push, body.old));
    if (subscribed.length === 0) refuse("no_channel");
    for (const { token } of subscribed) await inRoom(c, params.id, (room) => room.editChannel(token, edit));
    return { status: 204 };
  },
  "DELETE /api/games/{id}/push": editingSeat({ name, action: "remove" }),
  "POST /api/games/{id}/push/test": editingSeat({ name, action: "test" }),
  "POST /api/games/{id}/push/enable": editingSeat({ name, action: "enable" }),
});
