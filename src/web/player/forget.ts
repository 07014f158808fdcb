import { api } from "../client/api.ts";
import { leaveEveryTab } from "../client/forgetting.ts";
import { playerKey, takeInSeats } from "../client/player.ts";
import { removeThisDevice } from "../notifications/player-push.ts";

async function endPush(): Promise<void> {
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

/** Only the server can remove the cookie. If it cannot be reached this fails, rather than seem to have worked. */
export async function forgetDevice(): Promise<void> {
  await takeInSeats();
  await api("DELETE /api/restore", {});
  const key = playerKey();
  // If this fails, the device is still turned off at its next push, since its subscription ends below.
  if (key) await removeThisDevice(key).catch(() => undefined);
  // A browser may have neither.
  await Promise.allSettled([endPush(), navigator.clearAppBadge?.()]);
  leaveEveryTab();
}
