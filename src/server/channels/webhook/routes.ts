import type { WebhookRequest } from "../../../api/index.ts";
import { WEBHOOK_ROUTES } from "../../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../../text/problems.ts";
import { inRoom } from "../../http/lookup.ts";
import { type Context, languageOf, refuseRequest } from "../../http/request.ts";
import { resource } from "../../http/resource.ts";
import { destinationIn, type Edit, editingSeat } from "../seat-routes.ts";
import type { WebhookSettings } from "./channel.ts";
import { guessFormat, namesTelegramChat } from "./formats.ts";

const name = "webhook";

function settingsIn(c: Context, body: WebhookRequest): WebhookSettings {
  const url = destinationIn(c, body.url);
  const { format = guessFormat(url), lang = languageOf(c), timeZone } = body;
  if (format === "telegram" && !namesTelegramChat(url)) refuseRequest(c, REQUEST_CAUSES.telegramUrl);
  return { url: url.href, format, lang, timeZone };
}

export const webhookRoutes = resource(WEBHOOK_ROUTES, {
  "PUT /api/games/{id}/webhook": async (c, { params, token, body }) => {
    const edit: Edit = { name, action: "change", change: settingsIn(c, body) };
    const { subscriptions } = await inRoom(c, params.id, (room) => room.editChannel(token, edit));
    const { secret, format } = subscriptions.webhook!;
    return { status: 200, body: { secret, format } };
  },
  "PATCH /api/games/{id}/webhook": (c, input) =>
    editingSeat({ name, action: "change", change: { ...settingsIn(c, input.body), keepSecret: true } })(c, input),
  "DELETE /api/games/{id}/webhook": editingSeat({ name, action: "remove" }),
  "POST /api/games/{id}/webhook/test": editingSeat({ name, action: "test" }),
  "POST /api/games/{id}/webhook/enable": editingSeat({ name, action: "enable" }),
});
