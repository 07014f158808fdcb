import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json";
import { search, winningMoves } from "../../src/computer/index.ts";
import { fastestLoss } from "../../src/computer/prove.ts";
import { formatMove, legalMoves, parseMove, parsePosition, play, replay } from "../../src/engine/index.ts";
import { inEnglish } from "../../src/text/languages.ts";
import { isAnswer, isOnTheWay, LESSONS, TIP_LESSONS } from "../../src/web/teaching/lessons.ts";
import { nextPuzzle } from "../../src/web/teaching/next-puzzle.ts";

test.each([
  ["b3-a4", true],
  ["b3-c4", false],
  ["b3*a4,b5", false],
])("%s on the way of a bounce: %s", (tried, onTheWay) => {
  const position = parsePosition("7r/8/8/8/8/1(RR)6/8/8 w");
  expect(isOnTheWay(position, parseMove(position, tried), parseMove(position, "b3-b5"))).toBe(onTheWay);
});

test.each(LESSONS)("the lesson solved by $solution can be played", (lesson) => {
  const { name, position, solution, namesCells } = lesson;
  expect([replay(position, [solution])[1].text, isAnswer(lesson, solution)]).toEqual([solution, true]);
  expect(/[a-h][1-8]/.test(inEnglish(`lessons.${name}.task`))).toBe(!!namesCells);
});

const holding = (position) => legalMoves(position).filter((move) => !fastestLoss(position, move, 4));

function best(position, count) {
  const scored = legalMoves(position).map((move) => ({
    move,
    score: search(play(position, move), { nodes: 30_000 }).score,
  }));
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, count)
    .map(({ move }) => move);
}

const PROOFS = {
  race: (position) => winningMoves(position, 5),
  speed: (position) => winningMoves(position, 6),
  guard: holding,
  reach: holding,
  opening: best,
};

test.each(TIP_LESSONS)("the lesson on $name accepts exactly the moves that the computer does", (lesson) => {
  const position = parsePosition(lesson.position);
  const accepted = legalMoves(position).filter((move) => isAnswer(lesson, formatMove(position, move)));
  expect(new Set(accepted)).toEqual(new Set(PROOFS[lesson.name](position, accepted.length)));
});

const ENTRIES = [50, 0, 3, 10, 0].map((difficulty, index) => [index === 3 ? "bounce" : "race", difficulty]);

test.each([
  ["to the easiest", {}, 1],
  ["past those solved, to a harder one", { solved: [1, 0] }, 2],
  ["past those already seen", { seen: [1, 4] }, 2],
  ["within a theme", { theme: "bounce" }, 3],
  ["past those of the coming days", { today: 1, solved: [1] }, 0],
  ["to another even when all are solved", { solved: [0, 1, 2, 3, 4], seen: [3] }, 2],
])("Next goes %s", (_, progress, next) => {
  expect(nextPuzzle(ENTRIES, { solved: [], seen: [], today: 400, ...progress })).toBe(next);
});

test("a newcomer's first puzzles are short, and the fiftieth is hard", () => {
  const entries = puzzles.map(({ theme, difficulty }) => [theme, difficulty]);
  const solved = [];
  while (solved.length < 50) solved.push(nextPuzzle(entries, { solved, seen: solved, today: 400 }));
  expect(solved.slice(0, 8).map((index) => puzzles[index].turns)).toSatisfy((turns) => Math.max(...turns) <= 2);
  expect(puzzles[solved.at(-1)].difficulty).toBeGreaterThan(65);
});
