import type { SeatView } from "../../api/index.ts";
import { COLORS, type Color } from "../../engine/index.ts";
import { api } from "./api.ts";
import { followKeys, load, save, savedKeys } from "./storage.ts";

export interface SavedSeat {
  id: string;
  color: Color;
  token: string;
}

const keyOf = (id: string, color: Color): `seat.${string}.${Color}` => `seat.${id}.${color}`;

export const keepSeat = ({ id, color, token }: SavedSeat): boolean => save(keyOf(id, color), { token });

/** A newer token, which another tab may have kept meanwhile, stays. */
export function forgetSeat({ id, color, token }: SavedSeat): void {
  if (load(keyOf(id, color))?.token !== token) return;
  save(keyOf(id, color), undefined);
  save(`explored.${id}.${color}`, undefined);
  save(`over.${id}`, undefined);
}

/** One browser may hold both seats of a game. */
export const seatsIn = (id: string): SavedSeat[] =>
  COLORS.flatMap((color) => {
    const saved = load(keyOf(id, color));
    return saved ? { id, color, token: saved.token } : [];
  });

export const allSeats = (): SavedSeat[] =>
  [...new Set(savedKeys().flatMap((key) => /^seat\.(\w+)\./.exec(key)?.[1] ?? []))].flatMap(seatsIn);

/** Calls back when another tab keeps or forgets a seat. Returns the function that stops it. */
export const followSeats = (listener: () => void): (() => void) =>
  followKeys((key) => key.startsWith("seat."), listener);

export const readSeat = ({ id, token }: Omit<SavedSeat, "color">): Promise<SeatView> =>
  api("GET /api/games/{id}/seat", { params: { id }, token });

/** The page of a seat. The token is in the address only if the browser could not keep it. */
export function pathTo(seat: SavedSeat): string {
  const kept = seatsIn(seat.id).map(({ token }) => token);
  return `/g/${seat.id}${kept.length === 1 && kept[0] === seat.token ? "" : `#seat=${seat.token}`}`;
}

/** Takes up the seat that a rematch gave this one. A token already kept may be newer, so it stays. */
export function keepRematch({ rematch }: SeatView): SavedSeat | undefined {
  if (!rematch) return undefined;
  const known = seatsIn(rematch.id).find(({ color }) => color === rematch.color);
  if (!known) keepSeat(rematch);
  return known ?? rematch;
}
