// The app's badge, and the notifications that say "Your turn". Pages and the service worker both keep them true.
// A service worker cannot read the pages' storage, so the games that wait are noted in a cache.

import type { PushFacts } from "../../api/channels.ts";

const CACHE = "gounki.turns";
const NOTE = "/turns";

/** What a notification remembers of its push. One that Safari made has no `path`, and may have nothing at all. */
export interface Shown extends Pick<PushFacts, "yourTurn" | "version"> {
  path?: string;
}

/** A game as a page knows it. */
export interface Turn {
  id: string;
  version: number;
  waits: boolean;
}

async function showWaiting(ids: string[]): Promise<void> {
  await (await caches.open(CACHE)).put(NOTE, Response.json(ids));
  await navigator.setAppBadge?.(ids.length);
}

/** The service worker has heard whether a game waits. */
export async function notePush(id: string, waits: boolean): Promise<void> {
  const known: string[] = (await (await caches.match(NOTE))?.json()) ?? [];
  await showWaiting([...known.filter((other) => other !== id), ...(waits ? [id] : [])]);
}

/** A page knows this of the games. It may be behind a push, whose notification then stays and counts. */
export async function noteTurns(turns: Turn[]): Promise<void> {
  const waiting = turns.filter(({ waits }) => waits).map(({ id }) => id);
  const isPushed = globalThis.Notification?.permission === "granted" && turns.length > 0;
  // Only an installed app has a badge.
  if (!isPushed) return navigator.setAppBadge?.(waiting.length);
  const registration = await navigator.serviceWorker.getRegistration();
  for (const notification of (await registration?.getNotifications()) ?? []) {
    const { yourTurn, version = 0 }: Shown = notification.data ?? {};
    const known = turns.find(({ id }) => id === notification.tag);
    if (!yourTurn || known?.waits) continue;
    if (known && known.version > version) notification.close();
    else waiting.push(notification.tag);
  }
  await showWaiting(waiting);
}
