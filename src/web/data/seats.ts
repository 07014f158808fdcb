// The seats whose tokens this browser holds.
import type { SeatView } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { api } from "./api.ts";
import { isSaved, load, save, storedKeys } from "./storage.ts";

export interface SavedSeat {
  id: string;
  color: Color;
  token: string;
}

const keyOf = (id: string, color: Color): `seat.${string}.${Color}` => `seat.${id}.${color}`;

/** Whether this very token has been offered to the player. */
export function wasOffered({ id, color, token }: SavedSeat): boolean {
  const kept = load(keyOf(id, color));
  return kept?.token === token && !!kept.offered;
}

/** Says whether the seat will outlive the page. */
export const keepSeat = (seat: SavedSeat, offered = wasOffered(seat)): boolean =>
  save(keyOf(seat.id, seat.color), { token: seat.token, offered: offered || undefined });

export const isKept = ({ id, color, token }: SavedSeat): boolean => load(keyOf(id, color))?.token === token;

/** A seat is offered to the player once, until its token changes or it is marked as not offered. */
export function markOffered(seats: SavedSeat[], offered: boolean): void {
  for (const seat of seats) if (isKept(seat)) keepSeat(seat, offered);
}

/** A newer token, which another tab may have kept meanwhile, stays. */
export function forgetSeat(seat: SavedSeat): void {
  if (!isKept(seat)) return;
  save(keyOf(seat.id, seat.color), undefined);
  save(`explored.${seat.id}.${seat.color}`, undefined);
}

/** One browser may hold both seats of a game. */
export const seatsIn = (id: string): SavedSeat[] =>
  COLORS.flatMap((color) => {
    const saved = load(keyOf(id, color));
    return saved ? { id, color, token: saved.token } : [];
  });

export const allSeats = (): SavedSeat[] =>
  [...new Set(storedKeys().flatMap((key) => /^seat\.(\w+)\./.exec(key)?.[1] ?? []))].flatMap(seatsIn);

/** With both seats in one browser, each tab keeps the side that it opened. */
export const sideInThisTab = (id: string): Color | undefined => load(`side.${id}`);

export const keepSideInThisTab = (id: string, color: Color): unknown => save(`side.${id}`, color);

export const readSeat = ({ id, token }: Omit<SavedSeat, "color">): Promise<SeatView> =>
  api("GET /api/games/{id}/seat", { params: { id }, token });

/** The page of a seat. The token is in the address only if storage would not lead to it. */
export function pathToSeat(seat: SavedSeat): string {
  const isOnly = isKept(seat) && isSaved(keyOf(seat.id, seat.color)) && seatsIn(seat.id).length === 1;
  return `/g/${seat.id}${isOnly ? "" : `#seat=${seat.token}`}`;
}

/** Keeps the seat that a rematch gave this one. A token already kept may be newer, so it stays. */
export function keepRematch({ rematch }: SeatView): SavedSeat | undefined {
  if (!rematch) return undefined;
  const known = seatsIn(rematch.id).find(({ color }) => color === rematch.color);
  if (!known) keepSeat(rematch);
  return known ?? rematch;
}
