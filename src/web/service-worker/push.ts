// Shows pushes, opens the page that each is about, and renews the subscription.
import type { PushFacts, PushPayload } from "../../api/channels.ts";
import { notedTarget, noteTarget, renewalPath, renewPush, targetOf } from "../data/push-renewal.ts";
import { notePush, type Shown } from "../data/turns.ts";

declare const self: ServiceWorkerGlobalScope;

/** A rematch inherits the subscription, and its first push may be all that this browser knows of it. */
async function noteGame(game: string): Promise<void> {
  const path = renewalPath(game);
  const subscription = await self.registration.pushManager.getSubscription();
  if (subscription && !(await notedTarget(path))) await noteTarget(path, targetOf(subscription));
}

const noteFacts = ({ game, viaPlayer, yourTurn }: PushFacts): unknown[] => [
  game && !viaPlayer && noteGame(game),
  game && yourTurn !== undefined && notePush(game, yourTurn),
];

function show({ title, body, notification, yourTurn, version }: PushPayload): Promise<void> {
  const { pathname, search } = new URL(notification.navigate);
  const data: Shown = { path: pathname + search, yourTurn, version };
  // `renotify` makes a notification that replaces an unread one sound too.
  const options = { body, tag: notification.tag, renotify: true, icon: "/icon.png", data };
  return self.registration.showNotification(title, options);
}

self.addEventListener("push", (event: PushEvent & { notification?: Notification | null }) => {
  // Safari has made the notification already, and shows it unless we show another.
  if (event.notification) return event.waitUntil(Promise.allSettled(noteFacts(event.notification.data ?? {})));
  const payload: PushPayload = event.data!.json();
  event.waitUntil(Promise.allSettled([show(payload), ...noteFacts(payload)]));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewPush(self.registration.pushManager)));

async function openPage(path: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const { path = "/" }: Shown = event.notification.data ?? {};
  event.waitUntil(openPage(path));
});
