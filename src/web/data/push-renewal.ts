// Browsers replace a push subscription without asking. The pages and the service worker both run this, so it
// keeps its notes in the Cache API, which both have: for each route that renews, the subscription that it knows.
import type { PushTarget } from "../../api/index.ts";

const NAME = "gounki.push-1";

export const renewalPath = (game: string): string => `/api/games/${game}/push/renew`;

export function targetOf(subscription: PushSubscription): PushTarget {
  const { endpoint, keys } = subscription.toJSON();
  return { endpoint: endpoint!, keys: { p256dh: keys!.p256dh!, auth: keys!.auth! } };
}

export const noteTarget = async (path: string, target: PushTarget): Promise<void> =>
  (await caches.open(NAME)).put(path, Response.json(target));

export const notedTarget = async (path: string): Promise<PushTarget | undefined> =>
  (await caches.match(path, { cacheName: NAME }))?.json();

async function subscribe(pushManager: PushManager): Promise<PushSubscription> {
  const { key }: { key: string } = await (await fetch("/api/push/key")).json();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** Brings every noted route up to this browser's subscription, and gives that. What fails is tried at the next call. */
export const renewPush = (pushManager: PushManager): Promise<PushTarget | undefined> =>
  navigator.locks.request(NAME, async () => {
    const notes = await caches.open(NAME);
    const paths = (await notes.keys()).map(({ url }) => url);
    const subscription = (await pushManager.getSubscription()) ?? (paths.length > 0 && (await subscribe(pushManager)));
    if (!subscription) return undefined;
    const target = targetOf(subscription);
    for (const path of paths) {
      const old = await notedTarget(path);
      if (old?.endpoint === target.endpoint) continue;
      const answer = await fetch(path, { method: "POST", body: JSON.stringify({ ...target, old }) }).catch(() => null);
      if (answer?.ok) await noteTarget(path, target);
      // Push was turned off there, or moved to another device, or the game is gone.
      else if (answer?.status === 409) await notes.delete(path);
    }
    return target;
  });

export async function forgetPushOf(game: string): Promise<void> {
  try {
    if (await caches.has(NAME)) await (await caches.open(NAME)).delete(renewalPath(game));
  } catch {
    // A browser that keeps no caches has nothing to forget.
  }
}
