// Shows pushes, opens the page that each is about, and renews the subscription.
import type { PushPayload } from "../../api/channels.ts";
import { notedTarget, noteTarget, renewalPath, renewPush, targetOf } from "../data/push-renewal.ts";
import { notePush, type Shown } from "../data/turns.ts";

declare const self: ServiceWorkerGlobalScope;

/** A rematch inherits the subscription, and its first push may be all that this browser knows of it. */
async function noteGame(game: string): Promise<void> {
  const path = renewalPath(game);
  const subscription = await self.registration.pushManager.getSubscription();
  if (subscription && !(await notedTarget(path))) await noteTarget(path, targetOf(subscription));
}

self.addEventListener("push", (event) => {
  const { title, body, game, viaPlayer, notification, yourTurn, version }: PushPayload = event.data!.json();
  const { pathname, search } = new URL(notification.navigate);
  const data: Shown = { path: pathname + search, turnAt: yourTurn ? version : undefined };
  // `renotify` makes a notification that replaces an unread one sound too.
  const options = { body, tag: notification.tag, renotify: true, icon: "/icon.png", data };
  event.waitUntil(
    Promise.allSettled([
      self.registration.showNotification(title, options),
      game && !viaPlayer && noteGame(game),
      game && yourTurn !== undefined && notePush(game, yourTurn),
    ]),
  );
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewPush(self.registration.pushManager)));

async function openPage(path: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage((event.notification.data as Shown).path));
});
