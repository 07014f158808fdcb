// Shows pushes and opens their game. It caches nothing, so it can never serve a stale page.
declare const self: ServiceWorkerGlobalScope;

self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, game }: { title: string; body: string; game: string } = event.data!.json();
  // `renotify` makes a notification that replaces an unread one sound too.
  const options = { body, tag: game, renotify: true, icon: "/icon.png", data: `/g/${game}` };
  event.waitUntil(self.registration.showNotification(title, options));
});

async function openPage(path: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : self.clients.openWindow(path);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

export {};
