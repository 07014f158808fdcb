// Ratings by the Bradley-Terry model with a prior: the values that make all the results, taken together, most likely.
// Unlike Elo's or Glicko's, they do not depend on the order in which slow games end.

export const FIRST_RATING = 1500;
/** A rating that rests on fewer games is marked. */
export const GAMES_TO_TRUST = 5;

/** The ratings are worked out in the logistic curve's own unit, which is this many points. */
const UNIT = 400 / Math.LN10;
const PRIOR_WEIGHT = (UNIT / 350) ** 2;
const PRECISION = 1e-7;
/** Newton's method can overshoot where the curve is flat. */
const LONGEST_STEP = 1;

export interface Rating {
  entrant: string;
  rating: number;
  games: number;
}

/** So many games between two entrants, by default one, and what the first scored in them. */
export type Meeting = readonly [one: string, other: string, score: number, games?: number];

interface Node {
  strength: number;
  score: number;
  /** How many games they have played against each opponent. */
  met: Map<Node, number>;
}

/** Moves one entrant toward their best strength, given everyone else's, and says how far. */
function improve(node: Node): number {
  let slope = node.score - PRIOR_WEIGHT * node.strength;
  let curvature = PRIOR_WEIGHT;
  for (const [other, games] of node.met) {
    const expected = 1 / (1 + Math.exp(other.strength - node.strength));
    slope -= games * expected;
    curvature += games * expected * (1 - expected);
  }
  const step = Math.max(-LONGEST_STEP, Math.min(slope / curvature, LONGEST_STEP));
  node.strength += step;
  return Math.abs(step);
}

const compare = (one: string, other: string): number => Number(one > other) - Number(one < other);

const byEntrants = (a: Meeting, b: Meeting): number => compare(a[0], b[0]) || compare(a[1], b[1]);

/** The highest comes first. Every entrant of a game must be among `entrants`. */
export function ratingsOf(entrants: readonly string[], meetings: readonly Meeting[]): Rating[] {
  const nodes = new Map(
    entrants.map((entrant): [string, Node] => [entrant, { strength: 0, score: 0, met: new Map() }]),
  );
  function add(node: Node, other: Node, score: number, games: number): void {
    node.score += score;
    node.met.set(other, (node.met.get(other) ?? 0) + games);
  }
  // Sorting makes even the rounding the same, in whatever order the games ended.
  for (const [one, other, score, games = 1] of meetings.toSorted(byEntrants)) {
    add(nodes.get(one)!, nodes.get(other)!, score, games);
    add(nodes.get(other)!, nodes.get(one)!, games - score, games);
  }
  const playing = [...nodes.values()].filter(({ met }) => met.size > 0);
  while (Math.max(0, ...playing.map(improve)) > PRECISION) {
    // At the maximum the strengths add up to nothing, which single steps would take very long to reach.
    const mean = playing.reduce((sum, { strength }) => sum + strength, 0) / playing.length;
    for (const node of playing) node.strength -= mean;
  }
  const ratings = [...nodes].map(([entrant, { strength, met }]) => ({
    entrant,
    rating: FIRST_RATING + strength * UNIT,
    games: [...met.values()].reduce((sum, count) => sum + count, 0),
  }));
  return ratings.sort((a, b) => b.rating - a.rating);
}
