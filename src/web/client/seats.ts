import type { Game, SeatView } from "../../api/index.ts";
import { COLORS, type Color, opponent } from "../../engine/index.ts";
import { DAY } from "../../game/limits.ts";
import { isTurnOf } from "../../game/view.ts";
import { api, hasCode } from "./api.ts";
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

export interface MyGame {
  seat: SavedSeat;
  /** Missing if it could not be read. */
  game?: Game;
  /** Why it never will be. */
  gone?: string;
}

/** After this a finished game is not asked for again, so that a long list stays cheap. */
const SETTLED_AFTER = 30 * DAY;

async function readMine(seat: SavedSeat): Promise<MyGame[]> {
  try {
    const settled = load(`over.${seat.id}`);
    if (settled) return [{ seat, game: settled }];
    const game = await api("GET /api/games/{id}", { params: { id: seat.id } });
    const isNew = game.rematch && seatsIn(game.rematch).length === 0 && !load(`followed.${seat.id}`);
    const next = isNew ? await readSeat(seat).then(keepRematch, () => undefined) : undefined;
    if (next) save(`followed.${seat.id}`, true);
    if (Date.now() - Date.parse(game.finishedAt ?? "") > SETTLED_AFTER) {
      save(`over.${seat.id}`, { ...game, moves: [], offer: null });
    }
    return [{ seat, game }, ...(next ? await readMine(next) : [])];
  } catch (error) {
    return [{ seat, gone: hasCode(error, "removed", "not_found") ? (error as Error).message : undefined }];
  }
}

export const isWaitingForMe = ({ seat, game }: MyGame): boolean =>
  !!game && (isTurnOf(game, seat.color) || game.offer?.by === opponent(seat.color));

export const isOver = (mine: MyGame): boolean => !!(mine.game?.result ?? mine.gone) && !isWaitingForMe(mine);

const LATEST = Number.MAX_SAFE_INTEGER;

/** "Your turn" first, by nearest deadline; then the other open games; then the finished, newest first. */
export async function myGames(seats = allSeats()): Promise<MyGame[]> {
  const group = (mine: MyGame): number => (isWaitingForMe(mine) ? 0 : isOver(mine) ? 2 : 1);
  const time = ({ game }: MyGame): number =>
    game?.finishedAt ? LATEST - Date.parse(game.finishedAt) : game?.deadline ? Date.parse(game.deadline) : LATEST;
  return (await Promise.all(seats.map(readMine))).flat().sort((a, b) => group(a) - group(b) || time(a) - time(b));
}
