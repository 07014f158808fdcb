import { readFileSync } from "node:fs";
import { search } from "../src/computer/index.ts";
import { formatMove, parsePosition } from "../src/engine/index.ts";
import { baselineMove } from "./baseline.ts";
import { measureHabits } from "./habits.ts";
import { levelPlayer, type MatchScore, type Player, playMatch } from "./match.ts";
import { measureReviews } from "./review.ts";

const computer =
  (milliseconds: number): Player =>
  (position, history) =>
    search(position, { milliseconds, history }).move;
const baseline =
  (depth: number): Player =>
  (position, _, random) =>
    baselineMove(position, depth, random);

function forcedWins(): object {
  const vectors: { position: string; move: string }[] = JSON.parse(
    readFileSync("test/vectors/forced-wins.json", "utf8"),
  );
  const results = vectors.map((vector) => {
    const position = parsePosition(vector.position);
    const started = performance.now();
    const { move } = search(position, { milliseconds: 90 });
    return { solved: formatMove(position, move) === vector.move, milliseconds: performance.now() - started };
  });
  return {
    solved: results.filter(({ solved }) => solved).length,
    of: results.length,
    slowestMs: Math.ceil(Math.max(...results.map(({ milliseconds }) => milliseconds))),
  };
}

function match(name: string, first: Player, second: Player, games: number): MatchScore {
  const score = playMatch(first, second, games);
  console.error(name, score);
  return score;
}

function matches(isFull: boolean): object {
  return {
    forcedWins: forcedWins(),
    depth5: match("100 ms against depth 5", computer(100), baseline(5), isFull ? 100 : 10),
    depth7: isFull ? match("1 s against depth 7", computer(1000), baseline(7), 20) : undefined,
    levels: (isFull ? [2, 3, 4, 5] : [2, 3, 4]).map((strength) => ({
      level: strength,
      ...match(
        `level ${strength} against the one below`,
        levelPlayer(strength),
        levelPlayer(strength - 1),
        isFull && strength < 5 ? 100 : 20,
      ),
    })),
  };
}

/** The matches that the docs report take a quarter of an hour or so, so they run only with `full`. */
export function benchmark(args: string[]): object {
  const parts = {
    matches: () => matches(args.includes("full")),
    habits: () => ({ habits: measureHabits(400) }),
    review: () => ({ review: measureReviews(40) }),
  };
  const named = Object.entries(parts).filter(([name]) => args.includes(name));
  return Object.assign({}, ...(named.length > 0 ? named : Object.entries(parts)).map(([, measure]) => measure()));
}
