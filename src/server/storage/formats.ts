import type { Game } from "../../game/view.ts";

/** Stands beside all that the server stores. Raise it once a release has stored a shape that must change. */
export const FORMAT = 2;

export function requireKnownFormat(format: number): void {
  if (format > FORMAT) throw new Error(`This is stored in format ${format}, which a later release wrote`);
}

/** A public game from the archive, a cache or a queued event, with every field that today's has. */
export function upgradeGame(stored: Game, format: number): Game {
  requireKnownFormat(format);
  return format < 2 ? { ...stored, lastOffer: null } : stored;
}
