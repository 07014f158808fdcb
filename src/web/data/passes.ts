// The links to single seats that this browser has opened. A player's own seats need none, since the key opens them.
import type { ReadableAtom } from "nanostores";
import { COLORS, type Color } from "../../engine/index.ts";
import { forgetPushOf } from "./push-renewal.ts";
import { fromStorage, load, save, storedKeys } from "./storage.ts";
import type { StoredPass } from "./stored-shapes.ts";

export interface SeatId {
  id: string;
  color: Color;
}

export type Pass = SeatId & StoredPass;

const keyOf = ({ id, color }: SeatId): `pass.${string}.${Color}` => `pass.${id}.${color}`;

/** Says whether the pass will outlive the page. */
export const keepPass = ({ id, color, ...stored }: Pass): boolean => save(keyOf({ id, color }), stored);

/** One browser may have opened both seats of a game. */
export const passesIn = (id: string): Pass[] =>
  COLORS.flatMap((color) => {
    const stored = load(keyOf({ id, color }));
    return stored ? { id, color, ...stored } : [];
  });

/** The one that was opened last comes first. */
export const allPasses = (): Pass[] =>
  [...new Set(storedKeys().flatMap((key) => /^pass\.(\w+)\./.exec(key)?.[1] ?? []))]
    .flatMap(passesIn)
    .sort((one, other) => other.openedAt - one.openedAt);

export const passes: ReadableAtom<Pass[]> = fromStorage(allPasses);

/** The pass by which this browser is a guest in some player's game, if it is. */
export const guestPass = (): Pass | undefined => allPasses().find(({ status }) => status === "owned");

export function noteOver(seat: SeatId): void {
  const stored = load(keyOf(seat));
  if (stored) save(keyOf(seat), { ...stored, isOver: true });
}

/** With a `token`, a newer one stays, which another tab may have kept meanwhile. */
export function dropPass(seat: SeatId, token?: string): void {
  const stored = load(keyOf(seat));
  if (stored && stored.token === (token ?? stored.token)) save(keyOf(seat), undefined);
}

/** Leaves nothing of a pass's game in this browser, unless `isShared` with another seat that it holds. */
export function forgetPass({ id, color }: SeatId, isShared: boolean): void {
  dropPass({ id, color });
  save(`explored.${id}.${color}`, undefined);
  if (isShared || passesIn(id).length > 0) return;
  for (const key of storedKeys()) if (key.split(/[./]/).includes(id)) save(key, undefined);
  if (load("lastGame")?.includes(id)) save("lastGame", undefined);
  void forgetPushOf(id);
}
