import type { WebhookRequest } from "../../../api/index.ts";
import { WEBHOOK_ROUTES } from "../../../api/routes/channels.ts";
import { REQUEST_CAUSES } from "../../../text/problems.ts";
import { type Context, languageOf, refuseRequest } from "../../http/request.ts";
import { type Answer, resource } from "../../http/resource.ts";
import { destinationIn, type Edit, type Editor, editing, editPlayer, editSeat } from "../seat-routes.ts";
import { guessFormat, namesTelegramChat } from "./formats.ts";
import type { WebhookSettings } from "./send.ts";

const name = "webhook";

function settingsIn(c: Context, body: WebhookRequest): WebhookSettings {
  const url = destinationIn(c, body.url);
  const { format = guessFormat(url), lang = languageOf(c), timeZone } = body;
  if (format === "telegram" && !namesTelegramChat(url)) refuseRequest(c, REQUEST_CAUSES.telegramUrl);
  return { url: url.href, format, lang, timeZone };
}

const setting =
  <Input>(editor: Editor<Input, unknown>) =>
  async (c: Context, input: Input & { body: WebhookRequest }): Promise<Answer<"PUT /api/me/webhook">> => {
    const { subscriptions } = await editor(c, input, { name, action: "change", change: settingsIn(c, input.body) });
    const { secret, format } = subscriptions.webhook!;
    return { status: 200, body: { secret, format } };
  };

const correction = (c: Context, body: WebhookRequest): Edit => ({
  name,
  action: "change",
  change: { ...settingsIn(c, body), keepSecret: true },
});

export const webhookRoutes = resource(WEBHOOK_ROUTES, {
  "PUT /api/games/{id}/webhook": setting(editSeat),
  "PATCH /api/games/{id}/webhook": (c, input) => editing(editSeat, correction(c, input.body))(c, input),
  "DELETE /api/games/{id}/webhook": editing(editSeat, { name, action: "remove" }),
  "POST /api/games/{id}/webhook/test": editing(editSeat, { name, action: "test" }),
  "POST /api/games/{id}/webhook/enable": editing(editSeat, { name, action: "enable" }),

  "PUT /api/me/webhook": setting(editPlayer),
  "PATCH /api/me/webhook": (c, input) => editing(editPlayer, correction(c, input.body))(c, input),
  "DELETE /api/me/webhook": editing(editPlayer, { name, action: "remove" }),
  "POST /api/me/webhook/test": editing(editPlayer, { name, action: "test" }),
  "POST /api/me/webhook/enable": editing(editPlayer, { name, action: "enable" }),
});
