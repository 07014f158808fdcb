import { hasCode } from "./api.ts";
import { type SavedSeat, seatsIn } from "./seats.ts";
import type { Finding, SeatSearch, SessionEffects } from "./session-types.ts";

/**
 * Someone who comes to a rematch from a notification may have only the seat of the game before. The token that it
 * hands out may have been replaced since, so it is tried before it is kept.
 */
async function inherited({ game, refused }: SeatSearch, effects: SessionEffects): Promise<SavedSeat | undefined> {
  const [before] = game.previous ? seatsIn(game.previous) : [];
  if (!before) return undefined;
  try {
    const { rematch } = await effects.readSeat(before);
    if (!rematch || refused.has(rematch.token)) return undefined;
    await effects.readSeat(rematch);
    return rematch;
  } catch (error) {
    if (hasCode(error, "unreachable")) throw error;
    return undefined;
  }
}

/** Asks the player's list, and as a last resort the game before. It fails if it is worth trying again. */
export async function seekSeat(search: SeatSearch, effects: SessionEffects): Promise<Finding> {
  const [listed] = await Promise.allSettled([effects.findSeat(search)]);
  const finding = listed.status === "fulfilled" ? listed.value : {};
  const seat = finding.seat ?? (await inherited(search, effects));
  if (!seat && listed.status === "rejected") throw listed.reason;
  return { ...finding, seat };
}
