import type { Crowd, Votes } from "./match.ts";

/** This turn's votes, with the leading move first. Of moves that are level, the one proposed first leads. */
export function tallyOf({ proposed, ballots }: Crowd): Votes[] {
  const tally = proposed.map((move) => ({ move, count: 0 }));
  for (const [, , choice] of ballots) tally[choice]!.count++;
  return tally.filter(({ count }) => count > 0).sort((one, other) => other.count - one.count);
}

/** A tally as a record's comment has it. */
export const formatTally = (tally: Votes[]): string =>
  `Votes: ${tally.map(({ move, count }) => `${move} (${count})`).join(", ")}`;
