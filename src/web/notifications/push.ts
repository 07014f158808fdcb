// This browser's push subscription: turning it on, and finding it among a subscriber's devices.

import { fingerprintOf } from "../../api/fingerprint.ts";
import type { PlayerView, PushTarget, PushView } from "../../api/index.ts";
import { api } from "../data/api.ts";
import { PageError } from "../data/errors.ts";
import { locale } from "../data/language.ts";
import { notedTarget, noteTarget, renewPush, targetOf } from "../data/push-renewal.ts";
import { canPush, currentTarget, startServiceWorker } from "../data/service-worker.ts";
import type { Subscriber } from "./subscriber.ts";

const isSubscribers = ({ channels }: Subscriber, target: PushTarget | undefined): boolean =>
  !!target && fingerprintOf(target.endpoint) === channels.push?.fingerprint;

const ignore = (): undefined => undefined;

/** Whether this browser still has the subscription that the player's pushes go to. */
export async function getsPushes(subscriber: Subscriber): Promise<boolean> {
  const target = await currentTarget();
  if (!target || !isSubscribers(subscriber, target)) return false;
  await noteTarget(subscriber.pushRenewal(), target).catch(ignore);
  return true;
}

async function subscribe(
  subscriber: Subscriber,
  pushManager: PushManager,
  applicationServerKey: string,
): Promise<PushTarget> {
  const options = { userVisibleOnly: true, applicationServerKey };
  const held = await pushManager.subscribe(options).catch(ignore);
  // A browser goes on offering a subscription that its push service has dropped.
  const isDead = held && subscriber.channels.push?.enabled === false && isSubscribers(subscriber, targetOf(held));
  if (held && !isDead) return targetOf(held);
  // If there was none to be had, one made under an earlier key may stand in the way.
  await (held ?? (await pushManager.getSubscription()))?.unsubscribe();
  return targetOf(await pushManager.subscribe(options));
}

export async function enablePush(subscriber: Subscriber): Promise<void> {
  // Safari asks only in direct answer to a tap, so this comes before any request.
  const permission = await Notification.requestPermission();
  // The card itself says so when the browser is blocked.
  if (permission === "denied" && Notification.permission === "denied") return;
  if (permission !== "granted") throw new PageError("push.denied");
  const { key } = await api("GET /api/push/key", {});
  const unreachable = (): never => {
    throw new PageError("push.unreachable");
  };
  const { pushManager } = await startServiceWorker().catch(unreachable);
  const target = await subscribe(subscriber, pushManager, key).catch(unreachable);
  // This browser's old subscription would stay, as another device.
  const isReplaced = subscriber.channels.push && !isSubscribers(subscriber, target);
  if (isReplaced) await subscriber.change("DELETE /push");
  await subscriber.change("PUT /push", { body: { ...target, ...locale() } });
  // Single games of this browser's may have had the subscription that was just replaced.
  await noteTarget(subscriber.pushRenewal(), target)
    .then(() => renewPush(pushManager))
    .catch(ignore);
}

/** Finds this browser among a player's devices, by the subscription that it has, or else by the one that it had. */
export async function thisDevice({ push }: PlayerView): Promise<PushView | undefined> {
  if (!push || !canPush()) return undefined;
  const targets = [await currentTarget(), await notedTarget(push.renewal).catch(() => undefined)];
  return targets
    .map((target) => target && push.devices.find(({ fingerprint }) => fingerprint === fingerprintOf(target.endpoint)))
    .find(Boolean);
}

/** Whether this browser has been among the devices, and so may have been renewed since the list was read. */
export const wasListed = async ({ push }: PlayerView): Promise<boolean> =>
  !!push && canPush() && !!(await notedTarget(push.renewal).catch(() => undefined));

/** Takes this browser off the player's push. Their other devices keep theirs. */
export async function removeThisDevice(key: string): Promise<void> {
  // A renewal changes the list, so it comes first.
  await currentTarget();
  const device = await thisDevice(await api("GET /api/me", { token: key }));
  if (device) await api("DELETE /api/me/push", { token: key, query: { device: device.fingerprint } });
}
