// Which secrets open a seat: its player's key, and the tokens of its link.

import { COLORS, type Color } from "../../engine/index.ts";
import type { Match } from "../../game/match.ts";
import { sameSecret } from "../../game/seats.ts";
import type { SeatAccess } from "../objects/shapes.ts";
import { isKey, seedOf, tokenFor } from "../player-key.ts";
import { refuse } from "../problem.ts";
import type { RoomState, RoomTransaction } from "./state.ts";

/** A seat keeps this many tokens of players whom it has left. Only a long run of merges could pass that. */
const MAX_FORMER_TOKENS = 50;

export const saltOf = ({ links }: RoomState, color: Color): string => links?.[color]?.salt ?? "";

/** The token that the seat's player would find in their list, or with no player a new random one. */
export const ownersToken = (state: RoomState, color: Color): string =>
  tokenFor(state.owners[color], { id: state.match.id, color }, saltOf(state, color));

/** A seat that came to its player after it was made has more than one token, since all that were handed out work. */
function seatsOfToken(state: RoomState, colors: readonly Color[], token: string): Color[] {
  const { match, links, owners } = state;
  const taken = colors.filter((color) => match.seats[color]);
  const storedIn = (color: Color): string[] => [match.seats[color]!.token, ...(links?.[color]?.formerTokens ?? [])];
  const found = taken.filter((color) => storedIn(color).some((known) => sameSecret(known, token)));
  // Deriving a token is slow, so it comes last.
  if (found.length > 0) return found;
  return taken.filter((color) => owners[color] && sameSecret(ownersToken(state, color), token));
}

/** A token opens one seat at most. A key opens both if its player plays both sides and names neither. */
export function seatsOpenedBy(state: RoomState, { secret, color: named }: SeatAccess): Color[] {
  const colors = named ? [named] : COLORS;
  if (!isKey(secret)) return seatsOfToken(state, colors, secret);
  const seed = seedOf(secret);
  return colors.filter((color) => state.owners[color] && sameSecret(state.owners[color].seed, seed));
}

/** The seat that a secret opens. Someone who holds both and has named neither is refused, unless there is a way to `choose`. */
export function requireSeat(state: RoomState, access: SeatAccess, choose?: (match: Match) => Color): Color {
  const [first, second] = seatsOpenedBy(state, access);
  if (!second) return first ?? refuse("unauthorized");
  return choose?.(state.match) ?? refuse("invalid_request", { fault: "bothSeats" });
}

/** Call it before a seat leaves its player, so that the link which their list gave keeps working. */
export function keepOwnersToken({ state }: RoomTransaction, color: Color): void {
  const token = ownersToken(state, color);
  if (token === state.match.seats[color]!.token) return;
  const formerTokens = [...(state.links?.[color]?.formerTokens ?? []), token].slice(-MAX_FORMER_TOKENS);
  state.links = { ...state.links, [color]: { salt: saltOf(state, color), formerTokens } };
}
