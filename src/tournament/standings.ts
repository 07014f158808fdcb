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

/** Entrants who are level share a place, and keep the order in which they were given. */
export function standingsOf(entrants: readonly string[], games: readonly Played[]): Standing[] {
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
  const levels = splitBy([...entrants], points)
    .flatMap(byDirectEncounter)
    .flatMap((tied) => splitBy(tied, sonnebornBerger))
    .flatMap((tied) => splitBy(tied, wins));
  return levels.flatMap((level, index) => {
    const place = levels.slice(0, index).flat().length + 1;
    return level.map((entrant) => ({
      entrant,
      place,
      points: points(entrant),
      sonnebornBerger: sonnebornBerger(entrant),
      wins: wins(entrant),
    }));
  });
}
