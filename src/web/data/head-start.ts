// What a game's page can know before its socket has opened, which takes two round trips.

import type { Game, SeatView } from "../../api/index.ts";

/** The page's inline script leaves this for its main one. */
const shared = globalThis as { seatAskedFor?: Promise<SeatView | undefined> };

/** The Worker has read the game for the link's preview. A page that comes from the service worker has none. */
export const gameInPage = (): Game | undefined =>
  JSON.parse(document.querySelector<HTMLElement>("meta[name=game]")?.getAttribute("content") ?? "null") ?? undefined;

/** Asks for the seat of the link in the address, so that the answer comes beside the page's script and not after it. */
export function askForSeat(): void {
  const token = /[#&]seat=(\w+)/.exec(location.hash)?.[1];
  const id = token && gameInPage()?.id;
  if (!id) return;
  // The socket shows the same token, and says so if it is refused.
  shared.seatAskedFor = fetch(`/api/games/${id}/seat`, { headers: { authorization: `Bearer ${token}` } })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}

export const seatAskedFor = (): Promise<SeatView | undefined> | undefined => shared.seatAskedFor;
