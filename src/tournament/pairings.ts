/**
 * Who plays whom. Everyone in a group meets everyone else in it, and all games begin together.
 *
 * @example
 * groupSizes(11); // [6, 5]
 * pairingsOf(["Ann", "Bo", "Cy"]); // Six games, each as [white, black]
 */

const LARGEST_GROUP = 10;
/** In a group of this size or less, each pair plays twice. */
const LARGEST_DOUBLE = 6;

export function groupSizes(entrants: number): number[] {
  const count = Math.ceil(entrants / LARGEST_GROUP);
  return Array.from({ length: count }, (_, index) => Math.floor(entrants / count) + Number(index < entrants % count));
}

/** How many games each player of a group has. */
export const gamesEach = (size: number): number => (size - 1) * (size <= LARGEST_DOUBLE ? 2 : 1);

export const gameCount = (entrants: number): number =>
  groupSizes(entrants).reduce((sum, size) => sum + (size * gamesEach(size)) / 2, 0);

/** The most games that one player can get, with up to so many entrants. */
export const mostGamesEach = (entrants: number): number => gamesEach(Math.min(entrants, LARGEST_DOUBLE));

export function byLot<Item>(items: readonly Item[], random: () => number): Item[] {
  const drawn = items.map((item) => ({ item, lot: random() }));
  return drawn.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
}

/** The strongest are in the first group. Equal ratings, and the numbers inside a group, go by lot. */
export function drawGroups<Entrant>(
  entrants: readonly Entrant[],
  ratingOf: (entrant: Entrant) => number,
  random: () => number,
): Entrant[][] {
  const waiting = byLot(entrants, random).sort((a, b) => ratingOf(b) - ratingOf(a));
  return groupSizes(entrants.length).map((size) => byLot(waiting.splice(0, size), random));
}

/** The colours of the Berger tables, for players numbered `low` < `high` from 1. */
function isLowerWhite(low: number, high: number, size: number): boolean {
  const last = size + (size % 2);
  return high === last ? low <= last / 2 : (low + high) % 2 === 1;
}

export function pairingsOf<Entrant>(group: readonly Entrant[]): [white: Entrant, black: Entrant][] {
  return group.flatMap((low, lowIndex) =>
    group.flatMap((high, highIndex): [Entrant, Entrant][] => {
      if (highIndex <= lowIndex) return [];
      const both: [Entrant, Entrant][] = [
        [low, high],
        [high, low],
      ];
      if (group.length <= LARGEST_DOUBLE) return both;
      return [both[isLowerWhite(lowIndex + 1, highIndex + 1, group.length) ? 0 : 1]!];
    }),
  );
}
