// Webhooks: signed events for a program, or a sentence for a chat.

import { Buffer } from "node:buffer";
import type { WebhookFormat } from "../../api/index.ts";
import { MINUTE, SECOND } from "../../game/limits.ts";
import { refuse } from "../problem.ts";
import { hmac, randomWebhookSecret } from "../secrets.ts";
import type { Channel, DeliveryResult, Sending, Subscription } from "./channel.ts";
import { healthAfterChange, healthOf } from "./channel.ts";
import { CHATS, type ChatMessage, FINAL_STATUSES, isDiscord } from "./chats.ts";
import type { Notification } from "./notifications.ts";
import { payloadOf, wordingOf } from "./notifications.ts";
import { post } from "./post.ts";

export interface Webhook extends Subscription {
  url: string;
  format: WebhookFormat;
  secret: string;
  /** Whether a chat gets what the opponent writes, which is otherwise for the two players alone. */
  messages?: boolean;
  /** The URL that the secret was made for, if the webhook has been corrected since. */
  firstUrl?: string;
}

type NewUrl = Pick<Webhook, "url" | "format" | "lang" | "timeZone" | "messages"> & { keepSecret?: boolean };

export type WebhookChange = NewUrl | Pick<Webhook, "messages">;

/**
 * A secret is told again only to someone who knows the URL that it was made for. Otherwise whoever held a
 * leaked link could point the webhook at their own server, and then ask for it.
 */
function secretAfter(old: Webhook | undefined, { url, keepSecret }: NewUrl): Pick<Webhook, "secret" | "firstUrl"> {
  if (!old) return keepSecret ? refuse("no_channel") : { secret: randomWebhookSecret() };
  const { secret, firstUrl = old.url } = old;
  if (keepSecret) return { secret, firstUrl };
  return { secret: url === old.url && url === firstUrl ? secret : randomWebhookSecret() };
}

function chatMessage(hook: Webhook, notification: Notification, origin: string): ChatMessage {
  const { plain } = CHATS[hook.format === "standard" ? "text" : hook.format];
  const { text, url, image } = wordingOf(notification, { ...hook, hidesMessages: !hook.messages }, origin, plain);
  return { text, url, image: image?.() };
}

/** A string is sent as it is, and an object as JSON. A program gets a chat's message too, so that it can pass that on. */
function bodyOf(hook: Webhook, notification: Notification, message: ChatMessage): string | object {
  if (hook.format !== "standard") return CHATS[hook.format].body(message, new URL(hook.url));
  const { type, at, data } = payloadOf(notification);
  return { type, timestamp: new Date(at).toISOString(), data: { ...data, ...message } };
}

export const webhookBody = (hook: Webhook, notification: Notification, origin: string): string | object =>
  bodyOf(hook, notification, chatMessage(hook, notification, origin));

function signatureHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const signature = hmac(Buffer.from(secret.replace("whsec_", ""), "base64"), `${id}.${timestamp}.${body}`);
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature.toString("base64")}`,
  };
}

const TOO_MANY_REQUESTS = 429;
/** ntfy.sh names no time, and bans an address that tries again at once. */
const AFTER_REFUSAL = 5 * MINUTE;

async function send(hook: Webhook, notification: Notification, { id, origin }: Sending): Promise<DeliveryResult> {
  const { format } = hook;
  const chat = format === "standard" ? undefined : CHATS[format];
  const url = new URL(hook.url);
  for (const [name, value] of Object.entries(chat?.query ?? {})) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  function deliver(message: ChatMessage): Promise<DeliveryResult> {
    const content = bodyOf(hook, notification, message);
    const isText = typeof content === "string";
    const body = isText ? content : JSON.stringify(content);
    const headers = {
      "content-type": isText ? "text/plain; charset=utf-8" : "application/json",
      // Discord asks for this at the URLs where it takes Slack's format too.
      "user-agent": format === "discord" || isDiscord(url) ? `DiscordBot (${origin}, 1.0)` : "Gounki",
      ...chat?.headers?.(message),
      ...signatureHeaders(hook.secret, id, body),
    };
    return post(url.href, headers, body, FINAL_STATUSES[format]);
  }
  const message = chatMessage(hook, notification, origin);
  const first = await deliver(message);
  const lacksImage =
    !first.ok && message.image && first.failure.status && first.failure.status === chat?.statusWithoutImage;
  const result = lacksImage ? await deliver({ ...message, image: undefined }) : first;
  if (chat?.gap) await scheduler.wait(chat.gap);
  const isRefused = chat && !result.ok && result.failure.status === TOO_MANY_REQUESTS;
  return isRefused ? { ...result, wait: result.wait ?? AFTER_REFUSAL } : result;
}

export const webhook: Channel<Webhook, WebhookChange, never> = {
  change(old, change, queue) {
    if (!("url" in change)) return old ? { ...old, messages: change.messages ?? old.messages } : refuse("no_channel");
    const { keepSecret, messages = keepSecret && old?.messages, ...settings } = change;
    const secret = secretAfter(old, change);
    return { ...healthAfterChange(old, old?.url === settings.url, queue), ...settings, messages, ...secret };
  },
  view: (state) => ({
    webhook: state
      ? { ...healthOf(state), host: new URL(state.url).host, format: state.format, messages: !!state.messages }
      : null,
  }),
  destination: ({ url }) => url,
  preferences: ({ format }) => ({ hears: format === "standard" ? "everything" : "news", isShared: true }),
  send,
};
