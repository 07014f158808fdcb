// Shows pushes, opens their game and renews the subscription.
import type { PushPayload } from "../../api/channels.ts";
import { SAMPLE_ID } from "../../game/id.ts";
import { notedTarget, noteTarget, renewalPath, renewPush, targetOf } from "../data/push-renewal.ts";

declare const self: ServiceWorkerGlobalScope;

/** A rematch inherits the subscription, and its first push may be all that this browser knows of it. */
async function noteGame(game: string): Promise<void> {
  const path = renewalPath(game);
  const subscription = await self.registration.pushManager.getSubscription();
  if (subscription && !(await notedTarget(path))) await noteTarget(path, targetOf(subscription));
}

self.addEventListener("push", (event) => {
  const { title, body, game, viaPlayer }: PushPayload = event.data!.json();
  // `renotify` makes a notification that replaces an unread one sound too.
  const options = { body, tag: game, renotify: true, icon: "/icon.png", data: game === SAMPLE_ID ? "/" : `/g/${game}` };
  event.waitUntil(
    Promise.allSettled([self.registration.showNotification(title, options), viaPlayer || noteGame(game)]),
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
  event.waitUntil(openPage(event.notification.data));
});
