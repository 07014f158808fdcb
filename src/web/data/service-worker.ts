// A page's side of the service worker, which keeps the site for use offline and receives its pushes.
import type { PushTarget } from "../../api/index.ts";
import { say } from "./language.ts";
import { renewPush } from "./push-renewal.ts";

/** The address tells the service worker which language to keep. */
export async function startServiceWorker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register(`/sw.js?lang=${say.lang}`);
  return navigator.serviceWorker.ready;
}

/** Has the service worker store this release, unless it has already. A browser that will not just stays online. */
export async function prepareForOffline(): Promise<void> {
  try {
    (await startServiceWorker()).active?.postMessage(null);
  } catch {
    // The next visit tries again.
  }
}

export const canPush = (): boolean =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** This browser's subscription, renewed wherever it has been rotated; nothing if it cannot have one now. */
export async function currentTarget(): Promise<PushTarget | undefined> {
  if (!canPush() || Notification.permission !== "granted") return undefined;
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    return registration && (await renewPush(registration.pushManager));
  } catch {
    return undefined;
  }
}

/** Removes the service worker, with all that it keeps and shows. */
export async function removeServiceWorker(): Promise<void> {
  // The notes go first, or a renewal would subscribe again.
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
  const registration = await navigator.serviceWorker.getRegistration();
  if (!registration) return;
  await Promise.allSettled([
    registration.pushManager?.getSubscription().then((subscription) => subscription?.unsubscribe()),
    registration.getNotifications?.().then((shown) => shown.map((notification) => notification.close())),
  ]);
  await registration.unregister();
}
