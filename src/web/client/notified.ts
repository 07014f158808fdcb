// Whether the player has notifications, noted whenever a page sees the player, so that a game's page need not ask.
import type { PlayerView } from "../../api/index.ts";
import { load, save } from "./storage.ts";

/** Enough to tell that the key has changed, which ends or changes the channels. */
const keyEnd = (): string | undefined => load("player")?.key.slice(-6);

export function noteChannels({ webhook, email, push }: PlayerView): void {
  const end = keyEnd();
  const on = !!(webhook?.enabled || push?.enabled || (email?.enabled && email.confirmed));
  if (end) save("notified", { on, keyEnd: end });
}

export function isNotified(): boolean {
  const noted = load("notified");
  return !!noted?.on && noted.keyEnd === keyEnd();
}
