import * as fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/computer/random.ts";
import { drawGroups, gameCount, groupSizes, mostGamesEach, pairingsOf } from "../../src/tournament/pairings.ts";
import { ratingsOf } from "../../src/tournament/ratings.ts";
import { standingsOf } from "../../src/tournament/standings.ts";
import tables from "../vectors/crosstables.json" with { type: "json" };

const numbered = (count) => Array.from({ length: count }, (_, index) => String(index + 1));
const inOrder = (rows) => rows.toSorted((a, b) => a.entrant - b.entrant);

test.each(tables)("$event has its published table, and our ratings", ({ players, games, published, ratings }) => {
  const played = games.flatMap(([a, b, score]) => (score === null ? [] : [[String(a), String(b), score]]));
  const standings = inOrder(standingsOf(numbered(players).reverse(), played));
  for (const [column, values] of Object.entries(published)) expect(standings.map((row) => row[column])).toEqual(values);
  expect(inOrder(ratingsOf(numbered(players), played)).map(({ rating }) => Number(rating.toFixed(1)))).toEqual(ratings);
});

/** "AB" is a win for A, and "A=B" a draw. */
const results = (text) => text.split(" ").map((game) => [game[0], game.at(-1), game.includes("=") ? 0.5 : 1]);

test.each([
  ["a ring shares first place", "AB BC CA", "1A 1B 1C"],
  ["direct encounter comes before Sonneborn-Berger", "BA AC AD BD CB CE AE BE DC ED", "1B 2A 3C 4E 5D"],
  ["the next place is skipped", "A=B AC BC", "1A 1B 3C"],
  [
    "direct encounter is repeated among those still tied",
    "A=B A=C DA A=E AF BC DB BE FB CD EC C=F DE FD EF",
    "1D 2A 3B 4E 5F 6C",
  ],
  ["wins come last", "A=B AC DA B=C B=D CD", "1A 1C 1D 4B"],
])("%s", (_, games, places) => {
  const entrants = [...new Set(games.match(/[A-Z]/g))].sort();
  const found = standingsOf(entrants.toReversed(), results(games)).map(({ place, entrant }) => place + entrant);
  expect(found.sort().join(" ")).toBe(places);
});

test("one win between newcomers", () => {
  expect(ratingsOf(["a", "b"], [["a", "b", 1]]).map(({ rating }) => rating.toFixed(1))).toEqual(["1629.5", "1370.5"]);
});

test("everyone meets everyone in their group, with colours that differ by one at most", () => {
  for (let entrants = 3; entrants <= 100; entrants++) {
    const groups = drawGroups(numbered(entrants), (entrant) => -entrant, seededRandom(entrants));
    const sizes = groups.map(({ length }) => length);
    expect([sizes, Math.max(...sizes) - Math.min(...sizes) <= 1]).toEqual([groupSizes(entrants), true]);
    expect(groups.flatMap((group) => group.toSorted((a, b) => a - b))).toEqual(numbered(entrants));
    expect(groups.flatMap(pairingsOf)).toHaveLength(gameCount(entrants));
    for (const group of groups) {
      const games = pairingsOf(group);
      for (const one of group) {
        const [white, black] = [0, 1].map((side) =>
          games.filter((game) => game[side] === one).map((game) => game[1 - side]),
        );
        const others = group.filter((other) => other !== one);
        expect([...white, ...black].sort()).toEqual((group.length <= 6 ? [...others, ...others] : others).sort());
        expect(Math.abs(white.length - black.length)).toBeLessThanOrEqual(1);
        expect(white.length + black.length).toBeLessThanOrEqual(mostGamesEach(entrants));
      }
    }
  }
});

test("eight players have the colours of the Berger tables", () => {
  const whiteAgainst = (one) =>
    pairingsOf(numbered(8))
      .flatMap(([white, black]) => (white === one ? black : []))
      .sort()
      .join("");
  expect(["1", "4", "5", "8"].map(whiteAgainst)).toEqual(["2468", "2578", "136", "567"]);
});

test("the order of the results changes neither the table nor the ratings", async () => {
  const event = fc.integer({ min: 3, max: 10 }).chain((size) => {
    const pairings = pairingsOf(numbered(size));
    const scores = fc.array(fc.constantFrom(0, 0.5, 1), { minLength: pairings.length, maxLength: pairings.length });
    return scores.chain((drawn) => {
      const games = pairings.map((pair, index) => [...pair, drawn[index]]);
      return fc.tuple(
        fc.constant(numbered(size)),
        fc.constant(games),
        fc.shuffledSubarray(games, { minLength: games.length }),
      );
    });
  });
  await fc.assert(
    fc.property(event, ([entrants, games, shuffled]) => {
      expect(standingsOf(entrants, shuffled)).toEqual(standingsOf(entrants, games));
      expect(ratingsOf(entrants, shuffled)).toEqual(ratingsOf(entrants, games));
    }),
  );
});
