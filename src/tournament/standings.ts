// A group's table, as a function of its results.

import type { Result } from "../game/match.ts";

/** A game that counts, with the first entrant's score in it: 1, ½ or 0. */
export type Played = readonly [one: string, other: string, score: number];

export interface Standing {
  entrant: string;
  place: number;
  points: number;
  sonnebornBerger: number;
  wins: number;
  /** Only a rolling edition has this, since its entrants play different numbers of games. */
  games?: number;
}

/** White's score. A game in progress has none, and nor has one that was cancelled. */
export function whiteScore(result: Result | null): number | undefined {
  if (!result || result.reason === "aborted") return undefined;
  return result.winner ? Number(result.winner === "white") : 0.5;
}

/** Sorts a set into those that are level by a measure, the best first. */
function splitBy(set: string[], measure: (entrant: string) => number): string[][] {
  const levels = [...Map.groupBy(set, measure)];
  return levels.sort(([a], [b]) => b - a).map(([, level]) => level);
}

/** A game as a table has it. A void one counts for nobody. */
interface TableGame {
  white: string;
  black: string;
  result: Result | null;
  void?: true;
}

export const playedIn = (games: readonly TableGame[]): Played[] =>
  games.flatMap((game) => {
    const score = game.void ? undefined : whiteScore(game.result);
    return score === undefined ? [] : [[game.white, game.black, score] as const];
  });

/** Each level's entrants share the place after those above. */
function placed(levels: string[][], totalsOf: (entrant: string) => Omit<Standing, "entrant" | "place">): Standing[] {
  const standings: Standing[] = [];
  for (const level of levels) {
    const place = standings.length + 1;
    for (const entrant of level) standings.push({ entrant, place, ...totalsOf(entrant) });
  }
  return standings;
}

export type TieBreak = "direct" | "sonnebornBerger" | "wins";

/**
 * Entrants who are level share a place, and keep the order in which they were given. `onTieBreak` hears of each set of
 * them that a tie-break has parted.
 */
export function standingsOf(
  entrants: readonly string[],
  games: readonly Played[],
  onTieBreak?: (tied: string[], by: TieBreak) => void,
): Standing[] {
  const sides = games.flatMap(([one, other, score]): Played[] => [
    [one, other, score],
    [other, one, 1 - score],
  ]);
  const byEntrant = Map.groupBy(sides, ([entrant]) => entrant);
  const sumOf = (entrant: string, worth: (opponent: string, score: number) => number): number =>
    (byEntrant.get(entrant) ?? []).reduce((sum, [, opponent, score]) => sum + worth(opponent, score), 0);
  const points = (entrant: string): number => sumOf(entrant, (_, score) => score);
  const sonnebornBerger = (entrant: string): number => sumOf(entrant, (opponent, score) => score * points(opponent));
  const wins = (entrant: string): number => sumOf(entrant, (_, score) => Number(score === 1));

  function byDirectEncounter(tied: string[]): string[][] {
    const levels = splitBy(tied, (entrant) =>
      sumOf(entrant, (opponent, score) => (tied.includes(opponent) ? score : 0)),
    );
    return levels.length > 1 ? levels.flatMap(byDirectEncounter) : levels;
  }
  const breakBy = (tieBreak: TieBreak, split: (tied: string[]) => string[][]) => (tied: string[]) => {
    const levels = split(tied);
    if (levels.length > 1) onTieBreak?.(tied, tieBreak);
    return levels;
  };
  const levels = splitBy([...entrants], points)
    .flatMap(breakBy("direct", byDirectEncounter))
    .flatMap(breakBy("sonnebornBerger", (tied) => splitBy(tied, sonnebornBerger)))
    .flatMap(breakBy("wins", (tied) => splitBy(tied, wins)));
  return placed(levels, (entrant) => ({
    points: points(entrant),
    sonnebornBerger: sonnebornBerger(entrant),
    wins: wins(entrant),
  }));
}

export type Score = Required<Pick<Standing, "points" | "wins" | "games">>;

/** A rolling edition's order: by points, and then by fewer games. */
export function rollingStandings(entrants: readonly string[], scoreOf: (entrant: string) => Score): Standing[] {
  const levels = splitBy([...entrants], (entrant) => scoreOf(entrant).points).flatMap((tied) =>
    splitBy(tied, (entrant) => -scoreOf(entrant).games),
  );
  return placed(levels, (entrant) => {
    const { points, wins, games } = scoreOf(entrant);
    return { points, sonnebornBerger: 0, wins, games };
  });
}
