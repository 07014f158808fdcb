/**
 * Who plays whom when there are no rounds: whoever is free is paired.
 *
 * @example
 * const ann = { id: "Ann", since: 0, places: 1, rating: 1500, whites: 0, barred: [] };
 * pairFree([ann, { ...ann, id: "Bo" }], () => ({ games: 0, whites: 0 }), Math.random); // [["Bo", "Ann"]], or the reverse
 */

import { byLot } from "./pairings.ts";

/** An entrant who can take a game now. */
export interface Free {
  id: string;
  /** Since when they have waited. */
  since: number;
  /** How many more games they can take. */
  places: number;
  rating: number;
  /** How often they have had White in this edition. */
  whites: number;
  /** Those whom they are playing now, or must not meet because of a block. */
  barred: readonly string[];
  /** Their last opponent, for as long as they should not meet again. */
  tooSoon?: string;
}

/** How often two entrants have met in this edition, and how often the first had White. */
export type Meetings = (one: string, other: string) => { games: number; whites: number };

export function pairFree(free: readonly Free[], met: Meetings, random: () => number): [white: string, black: string][] {
  const queue = byLot(free, random)
    .sort((one, other) => one.since - other.since)
    .map((entrant) => ({ ...entrant, barred: [...entrant.barred] }));
  const pairs: [string, string][] = [];
  // Someone who finds nobody stays in the queue, where another may yet choose them.
  for (let next = 0; next < queue.length; ) {
    const one = queue[next]!;
    const candidates = queue.filter(
      (other) =>
        other !== one && other.id !== one.tooSoon && !one.barred.includes(other.id) && !other.barred.includes(one.id),
    );
    const [other] = byLot(candidates, random).sort(
      (a, b) =>
        met(one.id, a.id).games - met(one.id, b.id).games ||
        Math.abs(a.rating - one.rating) - Math.abs(b.rating - one.rating),
    );
    if (!other) {
      next++;
      continue;
    }
    const together = met(one.id, other.id);
    const lead = 2 * together.whites - together.games || one.whites - other.whites || random() - 0.5;
    const [white, black] = lead < 0 ? [one, other] : [other, one];
    pairs.push([white.id, black.id]);
    white.whites++;
    one.barred.push(other.id);
    for (const paired of [one, other]) {
      queue.splice(queue.indexOf(paired), 1);
      if (--paired.places > 0) queue.push(paired);
    }
    next = 0;
  }
  return pairs;
}

interface Head {
  status: string;
  format: string;
  endsAt: string | null;
}

/** Whether an edition is a rolling one that still pairs. */
export const pairsAt = ({ status, format, endsAt }: Head, now: number): boolean =>
  status === "playing" && format === "rolling" && !(endsAt && Date.parse(endsAt) <= now);

export const takesEntries = (head: Head, now: number): boolean => head.status === "open" || pairsAt(head, now);
