import type { WebhookFormat } from "../../../api/index.ts";
import type { Color } from "../../../engine/index.ts";
import { SECOND } from "../../../game/limits.ts";
import type { GameEvent } from "../../../game/step.ts";
import { isTurnOf } from "../../../game/view.ts";
import type { DeliveryResult } from "../../outbox/result.ts";
import { fromBase64, hmac, toBase64 } from "../../secrets.ts";
import type { Notice, Subscription } from "../channel.ts";
import { type Closing, closingSentences } from "../closing.ts";
import { post } from "../destination.ts";
import { noticeUrl, noticeWithMessage } from "../notice.ts";
import { CHATS, FINAL_STATUSES, isDiscord } from "./formats.ts";

export interface Webhook extends Subscription {
  url: string;
  format: WebhookFormat;
  secret: string;
  /** The URL that the secret was made for, if the webhook has been corrected since. */
  firstUrl?: string;
}

export function webhookBody(webhook: Webhook, event: GameEvent, color: Color, origin: string): string | object {
  if (webhook.format === "standard") {
    const { type, at, game, ...facts } = event;
    const data = { game, color, yourTurn: isTurnOf(game, color), ...facts };
    return { type, timestamp: new Date(at).toISOString(), data };
  }
  const { plain, body } = CHATS[webhook.format];
  const text = `${noticeWithMessage(event, color, webhook, plain)}\n${noticeUrl(origin, event.game.id)}`;
  return body(text, new URL(webhook.url));
}

function closingBody({ format, lang, url }: Webhook, closing: Closing, link: string): string | object {
  if (format !== "standard") return CHATS[format].body(`${closingSentences(closing, lang)}\n${link}`, new URL(url));
  const { at, challenge } = closing;
  return { type: "challenge.closed", timestamp: new Date(at).toISOString(), data: { challenge } };
}

async function signatureHeaders(secret: string, id: string, body: string): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const signature = await hmac(fromBase64(secret.replace("whsec_", "")), `${id}.${timestamp}.${body}`);
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${toBase64(signature)}` };
}

/** `id` is the same on every attempt, so that the receiver can drop a repeat. */
export async function sendWebhook(
  webhook: Webhook,
  job: Notice | Closing,
  id: string,
  origin: string,
): Promise<DeliveryResult> {
  const { format } = webhook;
  const chat = format === "standard" ? undefined : CHATS[format];
  const url = new URL(webhook.url);
  for (const [name, value] of Object.entries(chat?.query ?? {})) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  const link = job.kind === "closing" ? `${origin}/` : noticeUrl(origin, job.event.game.id);
  const content =
    job.kind === "closing" ? closingBody(webhook, job, link) : webhookBody(webhook, job.event, job.color, origin);
  const isText = typeof content === "string";
  const body = isText ? content : JSON.stringify(content);
  const headers = {
    "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
    // Discord asks this of the URLs where it takes Slack's format too.
    "user-agent": format === "discord" || isDiscord(url) ? `DiscordBot (${origin}, 1.0)` : "Gounki",
    ...chat?.headers?.(link),
    ...(await signatureHeaders(webhook.secret, id, body)),
  };
  const result = await post(url.href, headers, body, FINAL_STATUSES[format]);
  if (chat?.pause) await scheduler.wait(chat.pause);
  return result;
}

export type WebhookSettings = Pick<Webhook, "url" | "format" | "lang" | "timeZone">;
