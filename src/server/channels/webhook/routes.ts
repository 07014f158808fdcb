import { WEBHOOK_ROUTES } from "../../../api/routes/channels.ts";
import { inRoom } from "../../http/lookup.ts";
import { languageOf } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { destinationIn, type Edit, editingSeat } from "../seat-routes.ts";
import { guessFormat } from "./send.ts";

const name = "webhook";

export const webhookRoutes = resource(WEBHOOK_ROUTES, {
  "PUT /api/games/{id}/webhook": async (c, { params, token, body }) => {
    const url = destinationIn(c, body.url);
    const { format = guessFormat(url), lang = languageOf(c), timeZone } = body;
    const edit: Edit = { name, action: "change", change: { url: url.href, format, lang, timeZone } };
    const { subscriptions } = await inRoom(c, params.id, (room) => room.editChannel(token, edit));
    return { status: 200, body: { secret: subscriptions.webhook!.secret, format } };
  },
  "DELETE /api/games/{id}/webhook": editingSeat({ name, action: "remove" }),
  "POST /api/games/{id}/webhook/test": editingSeat({ name, action: "test" }),
  "POST /api/games/{id}/webhook/enable": editingSeat({ name, action: "enable" }),
});
