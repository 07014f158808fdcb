import * as fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/computer/random.ts";
import { pairFree } from "../../src/tournament/rolling.ts";
import { rollingStandings } from "../../src/tournament/standings.ts";

const free = (id, more = {}) => ({ id, since: 0, places: 1, rating: 1500, whites: 0, barred: [], ...more });
const neverMet = () => ({ games: 0, whites: 0 });

const anyone = fc.nat(11).map(String);
const crowds = fc
  .array(
    fc.record({
      since: fc.nat(5),
      places: fc.integer({ min: 1, max: 5 }),
      rating: fc.integer({ min: 1000, max: 2000 }),
      barred: fc.array(anyone, { maxLength: 4 }),
      tooSoon: fc.option(anyone, { nil: undefined }),
    }),
    { maxLength: 12 },
  )
  .map((all) => all.map((more, index) => free(String(index), more)));

test("nobody passes their number of games or meets whom they must not, and nobody who could be paired is left out", () =>
  fc.assert(
    fc.property(crowds, fc.nat(), (crowd, seed) => {
      const pairs = pairFree(crowd, neverMet, seededRandom(seed));
      const opponents = ({ id }) =>
        pairs.flatMap((pair) => (pair.includes(id) ? pair.filter((other) => other !== id) : []));
      const mayMeet = (a, b) =>
        a !== b && !a.barred.includes(b.id) && !b.barred.includes(a.id) && (a.tooSoon !== b.id || b.tooSoon !== a.id);
      const withRoom = crowd.filter((one) => opponents(one).length < one.places);
      for (const one of crowd) {
        const met = opponents(one);
        expect([met.length <= one.places, new Set(met).size]).toEqual([true, met.length]);
        expect(met.every((id) => mayMeet(one, crowd[id]))).toBe(true);
        if (withRoom.includes(one))
          expect(withRoom.filter((other) => mayMeet(one, other) && !met.includes(other.id))).toEqual([]);
      }
    }),
    { numRuns: 500 },
  ));

test("over many rounds, opponents and colours stay even", () =>
  fc.assert(
    fc.property(fc.integer({ min: 4, max: 11 }), fc.nat(), (count, seed) => {
      const [random, games] = [seededRandom(seed), []];
      const crowd = Array.from({ length: count }, (_, id) => free(id, { rating: 1200 + 50 * id }));
      const asWhite = (one, other) => games.filter(([white, black]) => white === one && black === other).length;
      const met = (one, other) => ({ games: asWhite(one, other) + asWhite(other, one), whites: asWhite(one, other) });
      for (let round = 1; round <= 4 * count; round++) {
        for (const [white, black] of pairFree(crowd, met, random)) {
          games.push([white, black]);
          crowd[white].whites++;
          for (const id of [white, black]) crowd[id].since = round;
        }
      }
      const played = crowd.map(({ id }) => games.filter((game) => game.includes(id)).length);
      for (const { id, whites } of crowd) {
        const others = crowd.filter((other) => other.id !== id).map((other) => met(id, other.id));
        const counts = others.map((one) => one.games);
        expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(4);
        expect(others.every((one) => Math.abs(2 * one.whites - one.games) <= 1)).toBe(true);
        expect(Math.abs(2 * whites - played[id])).toBeLessThanOrEqual(6);
      }
    }),
    { seed: 39 },
  ));

test("whoever has waited longest chooses: the least met, and then the nearest in rating", () => {
  const crowd = [
    free("late", { since: 9 }),
    free("far", { since: 5, rating: 1900 }),
    free("near", { since: 5, rating: 1550 }),
    free("first"),
  ];
  const met = (one, other) => ([one, other].sort().join() === "first,late" ? { games: 1, whites: 0 } : neverMet());
  expect(pairFree(crowd, met, Math.random)[0].sort()).toEqual(["first", "near"]);
});

test("the order is by points and then by fewer games, and those still level share the place", () => {
  const scores = { a: [2, 4], b: [2, 3], c: [2, 3], d: [3, 9] };
  const standings = rollingStandings(Object.keys(scores), (id) => ({
    points: scores[id][0],
    games: scores[id][1],
    wins: 0,
  }));
  expect(standings.map(({ entrant, place }) => entrant + place)).toEqual(["d1", "b2", "c2", "a4"]);
});
