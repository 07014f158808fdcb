// Who this browser is, as one state machine. stored-shapes.ts has its states, and player.ts makes its events.
import type { ReadableAtom } from "nanostores";
import { fromStorage, load, save } from "./storage.ts";
import type { Identity } from "./stored-shapes.ts";

export type IdentityEvent =
  /** A new player was made, a link was opened, or a replacement was answered. */
  | { type: "keyReceived"; key: string; cookieAt: number }
  /** The cookie held a key that works, one that is refused, or none. */
  | { type: "cookieRead"; key: string | undefined; refused: boolean }
  /** The server took the key, and set the cookie to it. */
  | { type: "cookieSet"; key: string; at: number }
  | { type: "channelsSeen"; key: string; notified: boolean }
  | { type: "keyRefused" | "replacementAsked" | "replacementFailed" | "playerDeleted"; key: string }
  /** A game's page found no cookie. Only that page notes it, so that the home page stores nothing of a passer-by. */
  | { type: "watchedWithoutKey" }
  /** The player gave up on a key that was refused. */
  | { type: "startedAfresh" };

/** An event about a key that the browser no longer holds changes nothing, since another tab may have a newer one. */
export function nextIdentity(now: Identity, event: IdentityEvent): Identity {
  const held = "key" in now && "key" in event && now.key === event.key ? now : undefined;
  switch (event.type) {
    case "keyReceived":
      return { status: "player", key: event.key, cookieAt: event.cookieAt };
    case "cookieRead":
      if ("key" in now) return now;
      if (event.key) return { status: "player", key: event.key, cookieAt: 0 };
      return event.refused && (now.status === "unknown" || now.status === "none") ? { status: "refused" } : now;
    case "watchedWithoutKey":
      return now.status === "unknown" ? { status: "none" } : now;
    case "cookieSet":
      if (held) return { ...held, cookieAt: event.at };
      return now.status === "refused" && now.refusedKey === event.key
        ? { status: "player", key: event.key, cookieAt: event.at }
        : now;
    case "channelsSeen":
      return held ? { ...held, notified: event.notified } : now;
    case "keyRefused":
      // A key that is being replaced is bound to be refused, and its replacement is still to be fetched.
      return held?.status === "player" ? { status: "refused", refusedKey: held.key } : now;
    case "replacementAsked":
      return held ? { ...held, status: "replacing" } : now;
    case "replacementFailed":
      return held ? { ...held, status: "player" } : now;
    case "playerDeleted":
      return held || (now.status === "refused" && now.refusedKey === event.key) ? { status: "deleted" } : now;
    case "startedAfresh":
      return now.status === "refused" ? { status: "none" } : now;
  }
}

/** It reads storage itself, so it knows of another tab's change before the store does. */
export function currentIdentity(): Identity {
  const entry = load("player") ?? { status: "unknown" };
  return "status" in entry ? entry : { ...entry, status: "player" };
}

export function changeIdentity(event: IdentityEvent): void {
  const now = currentIdentity();
  const next = nextIdentity(now, event);
  if (JSON.stringify(next) !== JSON.stringify(now)) save("player", next);
}

export const identity: ReadableAtom<Identity> = fromStorage(currentIdentity);

export const keyOf = (who: Identity): string | undefined => ("key" in who ? who.key : undefined);

export const playerKey = (): string | undefined => keyOf(currentIdentity());

export const isNotified = (who: Identity): boolean => "key" in who && !!who.notified;

/** A new device knows neither this nor the opposite, until it has read the list. */
export const isUnnotified = (who: Identity): boolean => "key" in who && who.notified === false;
