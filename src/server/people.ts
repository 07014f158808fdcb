// How players know each other: by ids that no answer shows, and through any number of merges.

import type { Avoidance } from "../game/avoidance.ts";

/** Someone whom a player has muted or blocked, with a game between them and their name at the time. */
export interface Avoided {
  player: string;
  game: string;
  name: string;
  muted?: boolean;
  blocked?: boolean;
}

export interface Person {
  player: string;
  /** The players who were merged into this one. Whatever was meant for any of them holds for this one. */
  formerIds?: string[];
  avoided?: Avoided[];
}

export const idsOf = ({ player, formerIds = [] }: Person): string[] => [player, ...formerIds];

/** Whether an id is this person's, or once was. */
export const isPerson = (person: Person | undefined, id: string | undefined): boolean =>
  !!person && !!id && idsOf(person).includes(id);

export function avoidanceBetween(one: Person | undefined, other: Person | undefined): Avoidance {
  const entries = one?.avoided?.filter(({ player }) => isPerson(other, player)) ?? [];
  return { mutedAs: entries.find(({ muted }) => muted)?.name, blocked: entries.some(({ blocked }) => blocked) };
}

export const eitherBlocks = (one: Person | undefined, other: Person | undefined): boolean =>
  !!(avoidanceBetween(one, other).blocked || avoidanceBetween(other, one).blocked);

const MAX_FORMER_IDS = 50;

/** Keeps one entry for each player, and only for those who are muted or blocked. A later entry adds to an earlier. */
export function tidyAvoided(entries: Avoided[]): Avoided[] {
  const byPlayer = new Map<string, Avoided>();
  for (const entry of entries) {
    const earlier = byPlayer.get(entry.player);
    const [muted, blocked] = [earlier?.muted || entry.muted, earlier?.blocked || entry.blocked];
    if (muted || blocked) byPlayer.set(entry.player, { ...entry, muted, blocked });
  }
  return [...byPlayer.values()];
}

/** A person once another has been merged into them. */
export function mergedWith<Successor extends Person>(successor: Successor, former: Person): Successor {
  const ids = new Set([...(successor.formerIds ?? []), ...(former.formerIds ?? []), former.player]);
  const merged = { ...successor, formerIds: [...ids].slice(-MAX_FORMER_IDS) };
  const avoided = [...(former.avoided ?? []), ...(successor.avoided ?? [])];
  return { ...merged, avoided: tidyAvoided(avoided.filter(({ player }) => !isPerson(merged, player))) };
}
