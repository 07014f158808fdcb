// What a player sees of an opponent whom they have muted or blocked. The game itself is the same for everyone.

import { type Color, opponent } from "../engine/index.ts";
import type { Game } from "./view.ts";

/** How one person avoids another. */
export interface Avoidance {
  /** The other is muted, and had this name then. */
  mutedAs?: string;
  blocked?: boolean;
}

export const isMuted = ({ mutedAs }: Avoidance): boolean => mutedAs !== undefined;

/** A muted person cannot write through their name, though they can still remove it. */
export const nameAsSeen = (name: string, { mutedAs }: Avoidance): string => name && (mutedAs ?? name);

/** A game as the player of `color` sees it: with a muted opponent's old name, and no rematch on offer from a blocked one. */
export function gameAsSeen<Shown extends Pick<Game, "players" | "offer">>(
  game: Shown,
  color: Color,
  avoidance: Avoidance,
): Shown {
  const other = opponent(color);
  const { players, offer } = game;
  const them = (isMuted(avoidance) || avoidance.blocked) && players[other];
  if (!them) return game;
  return {
    ...game,
    players: { ...players, [other]: { ...them, name: nameAsSeen(them.name, avoidance) } },
    offer: avoidance.blocked && offer?.kind === "rematch" && offer.by === other ? null : offer,
  };
}
