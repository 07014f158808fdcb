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
