import { PUSH_ROUTES } from "../../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../../text/problems.ts";
import { languageOf, refuseRequest } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { destinationIn, editingSeat } from "../seat-routes.ts";
import { pushKeys } from "./keys.ts";
import { areSubscriptionKeys } from "./send.ts";

const name = "push";

export const pushRoutes = resource(PUSH_ROUTES, {
  "GET /api/push/key": async (c) => ({ status: 200, body: { key: (await pushKeys(c.env.DB)).publicKey } }),
  "PUT /api/games/{id}/push": async (c, input) => {
    const { keys, lang = languageOf(c), timeZone } = input.body;
    const endpoint = destinationIn(c, input.body.endpoint).href;
    if (!(await areSubscriptionKeys(keys))) refuseRequest(c, REQUEST_CAUSES.pushKeys);
    return editingSeat({ name, action: "change", change: { endpoint, keys, lang, timeZone } })(c, input);
  },
  "DELETE /api/games/{id}/push": editingSeat({ name, action: "remove" }),
  "POST /api/games/{id}/push/test": editingSeat({ name, action: "test" }),
  "POST /api/games/{id}/push/enable": editingSeat({ name, action: "enable" }),
});
