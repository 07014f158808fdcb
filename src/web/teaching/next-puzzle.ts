/** The puzzles of this many coming days are saved for their day, while any other is unsolved. */
const DAYS_SAVED = 30;

/** The first unsolved puzzle after `current`, or from the top after the puzzle of the day. Never tomorrow's. */
export function nextPuzzle(count: number, today: number, current: number, solved: readonly number[]): number {
  const first = current === today ? 0 : current + 1;
  const daysUntil = (index: number): number => (index - today + count) % count;
  const isSaved = (index: number): boolean => daysUntil(index) > 0 && daysUntil(index) <= DAYS_SAVED;
  const others = Array.from({ length: count }, (_, step) => (first + step) % count).filter(
    (index) => index !== current && daysUntil(index) !== 1,
  );
  const unsolved = others.filter((index) => !solved.includes(index));
  const furthestFirst = unsolved.toSorted((one, other) => daysUntil(other) - daysUntil(one));
  return unsolved.find((index) => !isSaved(index)) ?? furthestFirst[0] ?? others[0] ?? current;
}
