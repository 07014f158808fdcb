import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json" with { type: "json" };
import { reviewMove, search, turnsToWin, winningMoves } from "../../src/computer/index.ts";
import { fastestLoss } from "../../src/computer/prove.ts";
import { exitFor, mayStop } from "../../src/computer/threats.ts";
import { SIDE, toBoard } from "../../src/engine/board.ts";
import {
  formatMove,
  legalMoves,
  parseCell,
  parseMove,
  parsePosition,
  play,
  replay,
  START,
} from "../../src/engine/index.ts";
import { isExit, originOf } from "../../src/engine/move.ts";
import { winBy } from "../../src/engine/rules.ts";
import { BLACK } from "../../src/engine/stack.ts";
import { inEnglish } from "../../src/text/languages.ts";
import { describeFault } from "../../src/web/analysis/faults.ts";

const QUIET = "rsrsrsrs/srsr1rsr/8/4s3/8/3(RRS)4/RS3SRS/SRSRSRSR w";

test.each([
  [START, "b2-c2+", "good", ""],
  ["8/8/8/S7/8/3(RR)3s/8/8 w", "a5-a6", "blunder", "It lets Black get out in 3."],
  ["8/8/8/8/8/5(rrs)2/2s3R1/1S1R4 w", "d1xc2", "blunder", "It lets Black get out at once."],
  ["8/2S4s/8/8/8/8/8/SSSSSSSS w", "c7-c8", "good", ""],
  ["rsrs1srs/srsrs(RS)2/8/8/8/8/RSRSRS2/SRSRSRSR w", "b2-b3", "mistake", "It misses a win on the spot."],
  [QUIET, "d3-e4", "blunder", "It loses a stack of 3 on e4."],
  ["rsrsrsrs/srs2rsr/8/8/4(rs)3/3R4/RS1SRSRS/SRSRSRSR w", "b2-b3", "mistake", "It misses winning a stack of 2 on e4."],
])("in %s, %s is graded %s", (text, written, grade, why) => {
  const position = parsePosition(text);
  const review = reviewMove(position, parseMove(position, written), { nodes: 20_000 });
  expect([review.grade, describeFault(inEnglish, position, review)]).toEqual([grade, why]);
  expect("better" in review).toBe(grade !== "good");
  let at = position;
  for (const move of review.line ?? []) at = play(at, parseMove(at, formatMove(at, move)));
});

test("a capture's cell is named only if the stack stands there already", () => {
  const position = parsePosition(QUIET);
  const review = (cell) => ({
    fault: { kind: "losesStack", cell: parseCell(cell), pieces: 3 },
    line: [parseMove(position, "d3-e4")],
  });
  expect(["e4", "g6"].map((cell) => describeFault(inEnglish, position, review(cell)))).toEqual([
    "It loses a stack of 3 on e4.",
    "It loses a stack of 3 a few moves later.",
  ]);
});

test("nobody is blamed in a lost position", () => {
  const position = parsePosition("8/8/8/S7/8/3R3s/8/8 w");
  const grades = legalMoves(position).map((move) => reviewMove(position, move, { nodes: 1 }).grade);
  expect(new Set(grades)).toEqual(new Set(["good"]));
});

const some = (holds) => puzzles.filter(holds).slice(0, 6);

test.each(some(({ theme, turns }) => theme !== "defence" && turns === 3))(
  "on the smallest budget, a win thrown into a loss is a blunder: $position",
  (puzzle) => {
    const position = parsePosition(puzzle.position);
    const losing = legalMoves(position).filter((move) => fastestLoss(position, move, 3));
    const reviews = losing.slice(0, 2).map((move) => reviewMove(position, move, { nodes: 1 }));
    const [win] = winningMoves(position, 3);
    expect(reviews).toMatchObject(reviews.map(() => ({ grade: "blunder", better: win })));
    expect(reviewMove(position, win, { nodes: 1 }).grade).toBe("good");
  },
);

test.each(some(({ theme, turns }) => theme === "defence" && turns === 3))(
  "on the smallest budget, the better move is the one that holds, unless it only loses a turn later: $position",
  (puzzle) => {
    const position = parsePosition(puzzle.position);
    const holds = parseMove(position, puzzle.moves.split(" ")[1]);
    const other = legalMoves(position).find((move) => move !== holds);
    expect(reviewMove(position, other, { nodes: 1 }).better).toBe(fastestLoss(position, holds, 4) ? undefined : holds);
  },
);

test("a repetition that throws away a win is blamed as a draw", () => {
  const shuffle = ["a8-b8", "h5-g5", "b8-a8", "g5-h5"];
  const line = replay("s7/8/8/7S/8/8/8/8 b", [...shuffle, ...shuffle]);
  const [{ position }, { move }] = line.slice(-2);
  const history = line.slice(0, -2).map((node) => node.position);
  expect(reviewMove(position, move, { nodes: 20_000, history })).toMatchObject({ grade: "blunder", score: 0 });
});

test("a move that is advised or accepted is checked as deeply as the loss that it should avoid", () => {
  const game =
    "f1-g2+ h8-h7+ g1-h1+ d8-d7+ d1-c2+ g8-h7+ c1-c2+ c8-d7+ e1-e2+ h7-f5 g2-e4 f5-e5 b2-a2+ d7-b5 b1-a2+ b8-b7+ a2-b2 b5-c4";
  const { position } = replay(START, game.split(" ")).at(-1);
  const { fault, better, line } = reviewMove(position, parseMove(position, "e2-d3"));
  expect([fault, line.length, fastestLoss(position, better, 5)]).toEqual([
    { kind: "allowsWin", turns: 3 },
    6,
    undefined,
  ]);
  const grades = ["c2-d3", "h1-h2+", "h1-g2"].map((move) => reviewMove(position, parseMove(position, move)).grade);
  expect(grades.map((grade) => grade === "good")).toEqual([false, false, true]);
});

test("the prover agrees with a search that skips nothing, also where few stacks are left", () => {
  const canWin = (position, turns) => legalMoves(position).some((move) => wins(position, move, turns));
  function wins(position, move, turns) {
    const after = play(position, move);
    if (winBy(move, after)) return true;
    const loses = (reply) => !winBy(reply, play(after, reply)) && canWin(play(after, reply), turns - 1);
    return turns > 1 && legalMoves(after).every(loses);
  }
  const few = ["8/8/3s4/2r5/2(RS)5/8/8/8 w", "8/8/2ss4/8/2(RRS)1S3/8/8/8 w", "7s/8/8/3(RR)4/8/2R5/8/8 w"];
  const small = puzzles.filter(({ position, turns }) => turns === 2 && position.length < 50).slice(0, 8);
  const cases = [...few.map((text) => [text, 3]), ...small.map(({ position }) => [position, 2])];
  for (const [text, turns] of cases) {
    const position = parsePosition(text);
    expect(winningMoves(position, turns)).toEqual(legalMoves(position).filter((move) => wins(position, move, turns)));
  }
});

test("no move that stops an exit is passed over as too far away", () => {
  const threatened = puzzles
    .flatMap(({ position }) => legalMoves(parsePosition(position)).map((move) => play(parsePosition(position), move)))
    .filter((_, index) => index % 2 === 0)
    .map((position) => ({ position, board: toBoard(position) }))
    .filter(({ board }) => exitFor(board, board[SIDE] ^ BLACK));
  const passedOver = threatened.flatMap(({ position, board }) => {
    const runner = originOf(exitFor(board, board[SIDE] ^ BLACK));
    const holds = (move) => !isExit(move) && !legalMoves(play(position, move)).some(isExit);
    return legalMoves(position).filter((move) => holds(move) && !mayStop(board, move, runner));
  });
  expect([threatened.length > 500, passedOver]).toEqual([true, []]);
});

test("a search that is cut short claims no loss while a move that it has not tried holds", () => {
  const { position } = replay(START, "b2-b3 c8-b7+ b1-a2+ a7-b7+ g2-h3 b7-d5".split(" ")).at(-1);
  const budgets = Array.from({ length: 30 }, (_, index) => 2000 * (index + 1));
  expect(budgets.filter((nodes) => turnsToWin(search(position, { nodes }).score))).toEqual([]);
});
