import { randomWebhookSecret } from "../../secrets.ts";
import { type Channel, HEALTHY, healthOf, type Locale, type Notice } from "../channel.ts";
import { concerns, isLateReminder, isOldNews } from "../notice.ts";
import { webhookRoutes } from "./routes.ts";
import { sendWebhook, type Webhook, webhookBody } from "./send.ts";

export type WebhookSettings = Locale & Pick<Webhook, "url" | "format">;

/** A program hears of everything but its opponent's reminders. A chat room hears what a person would want. */
const isForProgram = ({ format }: Webhook): boolean => format === "standard";

export const webhook: Channel<Webhook, WebhookSettings, Notice> = {
  routes: webhookRoutes,

  change(old, settings, lane) {
    // What the last destination missed goes to the new one.
    lane.hurry();
    return { ...HEALTHY, ...settings, secret: old?.url === settings.url ? old.secret : randomWebhookSecret() };
  },

  view: (state) => ({
    webhook: state ? { ...healthOf(state), host: new URL(state.url).host, format: state.format } : null,
  }),

  destination: ({ url }) => url,

  accept: (state, { event, color }) =>
    concerns(event, color) || (isForProgram(state) && event.type !== "game.reminder") ? { hold: 0 } : undefined,

  isObsolete: (state, notice, { game }) => (isForProgram(state) ? isLateReminder : isOldNews)(notice, game),

  send: (state, { event, color }, { key, origin }) => sendWebhook(state, key, webhookBody(state, event, color, origin)),
};
