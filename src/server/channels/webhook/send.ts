import type { WebhookFormat } from "../../../api/index.ts";
import type { Color } from "../../../engine/index.ts";
import { SECOND } from "../../../game/limits.ts";
import type { GameEvent } from "../../../game/step.ts";
import { isTurnOf } from "../../../game/view.ts";
import { gameUrl } from "../../links.ts";
import type { DeliveryResult } from "../../outbox/result.ts";
import { fromBase64, hmac, toBase64 } from "../../secrets.ts";
import type { Subscription } from "../channel.ts";
import { post } from "../destination.ts";
import { noticeWithMessage } from "../notice.ts";

export interface Webhook extends Subscription {
  url: string;
  format: WebhookFormat;
  secret: string;
}

export function guessFormat({ hostname, pathname }: URL): WebhookFormat {
  if (/(^|\.)discord(app)?\.com$/.test(hostname) && /^\/api\/(v\d+\/)?webhooks\//.test(pathname)) {
    return pathname.endsWith("/slack") ? "slack" : "discord";
  }
  return /^hooks\.slack(-gov)?\.com$/.test(hostname) ? "slack" : "standard";
}

/** A zero-width space stops a mention or a link from being recognised. */
const defuse = (text: string): string => text.replace(/@|:(?=\/\/)|\.(?=\p{L})/gu, "$&\u200b");
const plainForDiscord = (text: string): string => defuse(text).replace(/[\\*_~`|<>[\]()#:-]/g, "\\$&");
const plainForSlack = (text: string): string =>
  defuse(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function webhookBody(webhook: Webhook, event: GameEvent, color: Color, origin: string): object {
  const link = gameUrl(origin, event.game.id);
  if (webhook.format === "discord") {
    const content = `${noticeWithMessage(event, color, webhook, plainForDiscord)}\n${link}`;
    return { content, allowed_mentions: { parse: [] } };
  }
  if (webhook.format === "slack") {
    return { text: `${noticeWithMessage(event, color, webhook, plainForSlack)}\n${link}`, mrkdwn: false };
  }
  const { type, at, game, ...facts } = event;
  const data = { game, color, yourTurn: isTurnOf(game, color), ...facts };
  return { type, timestamp: new Date(at).toISOString(), data };
}

const FINAL_STATUSES = { standard: [410], discord: [401, 404, 410], slack: [403, 404, 410] };

/** `id` is the same on every attempt, so that the receiver can drop a repeat. */
export async function sendWebhook(webhook: Webhook, id: string, content: object): Promise<DeliveryResult> {
  const body = JSON.stringify(content);
  const timestamp = String(Math.floor(Date.now() / SECOND));
  const signature = await hmac(fromBase64(webhook.secret.replace("whsec_", "")), `${id}.${timestamp}.${body}`);
  const headers = {
    "content-type": "application/json",
    "user-agent": "Gounki",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${toBase64(signature)}`,
  };
  const url = new URL(webhook.url);
  if (webhook.format === "discord") url.searchParams.set("wait", "true");
  const result = await post(url.href, headers, body, FINAL_STATUSES[webhook.format]);
  // Slack takes one message a second.
  if (webhook.format === "slack") await scheduler.wait(SECOND);
  return result;
}
