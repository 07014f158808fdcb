// What a game's page can know by the time its script runs. Each question asked after that costs a round trip more.

import type { Game, SeatView } from "../../api/index.ts";
import { MAILED_INVITE_PREFIX } from "../../game/id.ts";

const PATIENCE = 5000;

/** Each gives nothing if it failed. The page then asks in its usual way, and learns why. */
interface AskedAhead {
  seat?: Promise<SeatView | undefined>;
  invite?: Promise<Game | undefined>;
}

/** The page's inline script leaves the answers here for its main one. */
const shared = globalThis as { askedAhead?: AskedAhead };

export const askedAhead = (): AskedAhead => shared.askedAhead ?? {};

/** The Worker has read the game for the link's preview. A page that comes from the service worker has none. */
export const gameInPage = (): Game | undefined =>
  JSON.parse(document.querySelector("meta[name=game]")?.getAttribute("content") ?? "null") ?? undefined;

/** Asks about the link in the address, so that the answer comes beside the page's script and not after it. */
export function askAhead(): void {
  const [, kind, token] = /[#&](seat|invite)=(\w+)/.exec(location.hash) ?? [];
  const id = token && gameInPage()?.id;
  if (!id || (kind === "invite" && token.startsWith(MAILED_INVITE_PREFIX))) return;
  const ask = <Answer>(path: string, request: RequestInit): Promise<Answer | undefined> =>
    fetch(`/api/games/${id}/${path}`, { ...request, signal: AbortSignal.timeout(PATIENCE) })
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined);
  shared.askedAhead =
    kind === "seat"
      ? { seat: ask("seat", { headers: { authorization: `Bearer ${token}` } }) }
      : { invite: ask("invite/check", { method: "POST", body: JSON.stringify({ invite: token }) }) };
}
