/** A win in n plies scores `WIN - n`, and a loss the opposite, so the faster win and the slower loss come first. */
export const WIN = 30_000;
export const MAX_PLY = 64;
export const DECISIVE = WIN - 2 * MAX_PLY;

/** The winner's own turns until the game ends, or undefined if the score is no forced result. */
export const turnsToWin = (score: number): number | undefined =>
  Math.abs(score) < DECISIVE ? undefined : Math.ceil((WIN - Math.abs(score)) / 2);

/** The lead at which self-play games are won about three times in four. */
export const SCORE_SCALE = 200;

/** The share of the points that a score is worth, from 0 to 1. */
export const winningChance = (score: number): number => 1 / (1 + Math.exp(-score / SCORE_SCALE));
