import { encryptNotification } from "@block65/webcrypto-web-push";
import type { PushTarget } from "../../../api/index.ts";
import { DAY, SECOND } from "../../../game/limits.ts";
import { isTurnOf } from "../../../game/view.ts";
import type { DeliveryResult } from "../../outbox/result.ts";
import { fromBase64 } from "../../secrets.ts";
import type { Notice, Sending, Subscription } from "../channel.ts";
import type { Closing } from "../closing.ts";
import { post } from "../destination.ts";
import { pushPayload } from "./payload.ts";
import { authorization } from "./token.ts";

export type Push = Subscription & PushTarget;

export const isSameTarget = (one: PushTarget | undefined, other: PushTarget): boolean =>
  one?.endpoint === other.endpoint && one.keys.auth === other.keys.auth;

export async function areSubscriptionKeys({ p256dh, auth }: Push["keys"]): Promise<boolean> {
  try {
    await crypto.subtle.importKey("raw", fromBase64(p256dh), { name: "ECDH", namedCurve: "P-256" }, false, []);
    return fromBase64(p256dh).length === 65 && fromBase64(auth).length === 16;
  } catch {
    return false;
  }
}

const isUrgent = ({ event, color }: Notice): boolean => isTurnOf(event.game, color) || event.type === "game.test";

export async function sendPush(
  push: Push,
  notice: Notice | Closing,
  { env, origin, holder }: Sending,
): Promise<DeliveryResult> {
  const headers = {
    authorization: await authorization(env.DB, push, origin),
    "content-encoding": "aes128gcm",
    "content-type": "application/octet-stream",
    ttl: String((14 * DAY) / SECOND),
    topic: notice.kind === "closing" ? notice.challenge.id : notice.event.game.id,
    // Anything less waits until a dozing phone wakes.
    urgency: notice.kind === "event" && isUrgent(notice) ? "high" : "normal",
  };
  const payload = pushPayload(notice, push, origin, holder.kind === "player");
  // Padding would make every body 4,096 bytes, which Firefox on Android refuses.
  const body = await encryptNotification({ ...push, expirationTime: null }, payload, { pad: false });
  return post(push.endpoint, headers, body, [404, 410]);
}
