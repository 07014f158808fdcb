import { PUSH_CARD } from "../../text/push-card.ts";
import { api } from "../client/api.ts";
import { locale, say } from "../client/language.ts";
import type { ChannelOwner } from "./owner.ts";

export const canPush = (): boolean =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

async function subscribe(applicationServerKey: string): Promise<PushSubscription> {
  await navigator.serviceWorker.register("/sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey };
  return pushManager.subscribe(options).catch(async () => {
    // A subscription made under an earlier key stands in the way.
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
}

export async function enablePush(owner: ChannelOwner): Promise<void> {
  // Safari asks only in direct answer to a tap, so this comes before any request.
  if ((await Notification.requestPermission()) !== "granted") throw new Error(say(PUSH_CARD.denied));
  const { key } = await api("GET /api/push/key", {});
  const subscription = await subscribe(key).catch(() => {
    throw new Error(say(PUSH_CARD.unreachable));
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = { endpoint: endpoint!, keys: { p256dh: keys!.p256dh!, auth: keys!.auth! }, ...locale };
  await owner.set.push(body);
}
