import { fingerprintOf } from "../../api/fingerprint.ts";
import type { PushTarget } from "../../api/index.ts";
import { PUSH_CARD } from "../../text/push-card.ts";
import { api } from "../client/api.ts";
import { locale, say } from "../client/language.ts";
import { canPush, currentTarget } from "../client/push-device.ts";
import { notedTarget, noteTarget, renewPush, targetOf } from "../client/push-renewal.ts";
import type { ChannelOwner } from "./owner.ts";

/** Where an owner's pushes go, as seen from this browser. `lapsed`: to a subscription that it no longer has. */
export type Whereabouts = "here" | "lapsed" | "elsewhere";

const isOwners = ({ channels }: ChannelOwner, target: PushTarget | undefined): target is PushTarget =>
  !!target && fingerprintOf(target.endpoint) === channels.push?.fingerprint;

const ignore = (): undefined => undefined;

export async function findPush(owner: ChannelOwner): Promise<Whereabouts> {
  if (!canPush()) return "elsewhere";
  const noted = await notedTarget(owner.pushRenewal).catch(ignore);
  const target = await currentTarget();
  if (!isOwners(owner, target)) return isOwners(owner, noted) ? "lapsed" : "elsewhere";
  // It may have been inherited by a rematch.
  await noteTarget(owner.pushRenewal, target).catch(ignore);
  return "here";
}

async function subscribe(
  owner: ChannelOwner,
  pushManager: PushManager,
  applicationServerKey: string,
): Promise<PushTarget> {
  const options = { userVisibleOnly: true, applicationServerKey };
  const held = await pushManager.subscribe(options).catch(ignore);
  // A browser goes on offering a subscription that its push service has dropped.
  const isDead = held && owner.channels.push?.enabled === false && isOwners(owner, targetOf(held));
  if (held && !isDead) return targetOf(held);
  // If there was none to be had, one made under an earlier key may stand in the way.
  await (held ?? (await pushManager.getSubscription()))?.unsubscribe();
  return targetOf(await pushManager.subscribe(options));
}

export async function enablePush(owner: ChannelOwner): Promise<void> {
  // Safari asks only in direct answer to a tap, so this comes before any request.
  const permission = await Notification.requestPermission();
  // The card itself says so when the browser is blocked.
  if (permission === "denied" && Notification.permission === "denied") return;
  if (permission !== "granted") throw new Error(say(PUSH_CARD.denied));
  const { key } = await api("GET /api/push/key", {});
  const unreachable = (): never => {
    throw new Error(say(PUSH_CARD.unreachable));
  };
  await navigator.serviceWorker.register("/sw.js").catch(unreachable);
  const { pushManager } = await navigator.serviceWorker.ready;
  const target = await subscribe(owner, pushManager, key).catch(unreachable);
  await owner.set.push({ ...target, ...locale });
  // This browser's other games may have had the subscription that was just replaced.
  await noteTarget(owner.pushRenewal, target)
    .then(() => renewPush(pushManager))
    .catch(ignore);
}
