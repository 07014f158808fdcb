import { refuse } from "../../problem.ts";
import { randomWebhookSecret } from "../../secrets.ts";
import { type Channel, healthOf, type Notice } from "../channel.ts";
import type { Closing } from "../closing.ts";
import { healthAfterChange } from "../destination.ts";
import { concerns, isLateReminder, isOldNews } from "../notice.ts";
import { webhookRoutes } from "./routes.ts";
import { sendWebhook, type Webhook, type WebhookSettings } from "./send.ts";

type WebhookChange = WebhookSettings & { keepSecret?: boolean };

/**
 * A secret is told again only to someone who knows the URL that it was made for. Otherwise whoever held a
 * leaked link could point the webhook at their own server, and then ask for it.
 */
function secretAfter(
  old: Webhook | undefined,
  { url, keepSecret }: WebhookChange,
): Pick<Webhook, "secret" | "firstUrl"> {
  if (!old) return keepSecret ? refuse("no_channel") : { secret: randomWebhookSecret() };
  const { secret, firstUrl = old.url } = old;
  if (keepSecret) return { secret, firstUrl };
  return { secret: url === old.url && url === firstUrl ? secret : randomWebhookSecret() };
}

/** A program hears of everything but its opponent's reminders. A chat room hears what a person would want. */
const isForProgram = ({ format }: Webhook): boolean => format === "standard";

export const webhook: Channel<Webhook, WebhookChange, Notice | Closing> = {
  routes: webhookRoutes,

  change(old, change, lane) {
    const { keepSecret: _, ...settings } = change;
    const secret = secretAfter(old, change);
    return { ...healthAfterChange(old, old?.url === settings.url, lane), ...settings, ...secret };
  },

  view: (state) => ({
    webhook: state ? { ...healthOf(state), host: new URL(state.url).host, format: state.format } : null,
  }),

  destination: ({ url }) => url,

  accept: (state, { event, color }) =>
    concerns(event, color) || (isForProgram(state) && event.type !== "game.reminder") ? { hold: 0 } : undefined,

  hearsEverything: isForProgram,

  isObsolete: (state, notice, seat) =>
    !!seat && notice.kind === "event" && (isForProgram(state) ? isLateReminder : isOldNews)(notice, seat.game),

  send: (state, notice, { key, origin }) => sendWebhook(state, notice, key, origin),
};
