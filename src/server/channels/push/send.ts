import { buildPushPayload } from "@block65/webcrypto-web-push";
import type { Color } from "../../../engine/index.ts";
import { DAY, SECOND } from "../../../game/limits.ts";
import type { GameEvent } from "../../../game/step.ts";
import { titleOf } from "../../../text/game.ts";
import { speaker } from "../../../text/phrase.ts";
import type { DeliveryResult } from "../../outbox/result.ts";
import { fromBase64 } from "../../secrets.ts";
import type { Subscription } from "../channel.ts";
import { post } from "../destination.ts";
import { noticeWithMessage } from "../notice.ts";
import type { PushKeys } from "./keys.ts";

export interface Push extends Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

export async function areSubscriptionKeys({ p256dh, auth }: Push["keys"]): Promise<boolean> {
  try {
    await crypto.subtle.importKey("raw", fromBase64(p256dh), { name: "ECDH", namedCurve: "P-256" }, false, []);
    return fromBase64(p256dh).length === 65 && fromBase64(auth).length === 16;
  } catch {
    return false;
  }
}

export async function sendPush(
  push: Push,
  event: GameEvent,
  color: Color,
  origin: string,
  keys: PushKeys,
): Promise<DeliveryResult> {
  const { id } = event.game;
  const data = {
    title: titleOf(speaker(push.lang), event.game),
    body: noticeWithMessage(event, color, push),
    game: id,
  };
  // The library takes only https. A local push service, the one exception, is then named by its https twin.
  const endpoint = push.endpoint.replace(/^http:/, "https:");
  const { headers, body } = await buildPushPayload(
    { data, options: { ttl: (14 * DAY) / SECOND, topic: id, urgency: "normal" } },
    { endpoint, keys: push.keys, expirationTime: null },
    { ...keys, subject: origin },
  );
  return post(push.endpoint, headers as Record<string, string>, body, [404, 410]);
}
