import { expect, test } from "vitest";
import puzzles from "../../public/puzzles.json";
import { formatMoves, legalMoves, lineFrom, outcomeAt, parseMove } from "../../src/engine/index.ts";
import { Puzzle } from "../../src/web/widget/puzzle.ts";
import {
  ATTRIBUTES,
  badAttribute,
  followPath,
  gamePageOf,
  hasBadPly,
  isAnnotated,
  openingCursor,
  openingNode,
  orientationOf,
  recordsOf,
} from "../../src/web/widget/settings.ts";

const attributes = (given) => ({ ...Object.fromEntries(ATTRIBUTES.map((name) => [name, ""])), ...given });
const rootOf = (given) => recordsOf(attributes(given))[0].root;
const ID = "k3v9q2m7x1abt8wd";

test.each([
  [{ moves: "b2-b3", ply: "1", lang: "xx" }, undefined],
  [{ moves: "b2-b3", ply: "2" }, "ply"],
  [{ game: ID, ply: "2" }, undefined],
  [{ game: "nope" }, "game"],
  [{ mode: "puzzle" }, "moves"],
  [{ mode: "watch" }, "mode"],
  [{ level: "6" }, "level"],
  [{ orientation: "red" }, "orientation"],
])("the bad attribute of %j is %s", (given, name) => {
  const both = [attributes(given), rootOf(given)];
  expect(hasBadPly(...both) ? "ply" : badAttribute(...both)).toBe(name);
});

test.each([
  [{ moves: "b2-b3 a7-a6" }, 0, "white"],
  [{ moves: "b2-b3 a7-a6", ply: "1", orientation: "black" }, 1, "black"],
  [{ moves: "b2-b3 a7-a6", ply: "last" }, 2, "white"],
  [{ moves: "b2-b3 a7-a6", mode: "computer" }, 2, "white"],
  [{ position: "7s/8/8/8/8/8/8/S7 b", moves: "h8-h7", mode: "puzzle" }, 0, "black"],
])("%j opens at ply %i, from %s's side", (given, ply, side) => {
  const root = rootOf(given);
  expect([openingNode(attributes(given), root).ply, orientationOf(attributes(given), root)]).toEqual([ply, side]);
});

test.each([ID, `https://a.example/g/${ID}/`, `https://a.example/embed/${ID}?lang=en`, `${ID}#seat=x`])(
  "%s names the game's page",
  (game) => {
    expect(gamePageOf(attributes({ game }), "https://a.example/widget.js").href).toBe(`https://a.example/g/${ID}`);
  },
);

test("a puzzle shows only what has been found, and names a wrong move", () => {
  const puzzle = new Puzzle(rootOf({ position: "7s/1S6/8/8/8/8/8/8 w", moves: "b7-b8 {Yes} h8-h7 b8-OUT" }));
  const attempt = (text) => [puzzle.attempt(parseMove(puzzle.cursor.node.position, text)), puzzle.wrongMove];
  expect([attempt("b7-a7"), formatMoves(puzzle.cursor.root)]).toEqual([[false, "b7-a7"], ""]);
  expect([attempt("b7-b8"), formatMoves(puzzle.cursor.root)]).toEqual([[true, undefined], "1. b7-b8 {Yes}"]);
});

test("`path` opens inside a variation, and an illegal one is refused", () => {
  function open(path) {
    const cursor = openingCursor(attributes({}), rootOf({ moves: "b2-b3 (d2-d3 c7-c6 {Here}) a7-a6" }));
    followPath(cursor, attributes({ path }));
    return cursor;
  }
  expect(open("d2-d3 c7-c6").node.comment).toBe("Here");
  expect(() => open("d2-d5")).toThrow("a range of one");
});

test.each([
  ["b2-b3! {[%clk 0:01:00]} a7-a6", "", false],
  ["b2-b3 a7-a6 {Quiet}", "", true],
  ["b2-b3 (d2-d3)", "", true],
  ["b2-b3 (d2-d3)", "puzzle", false],
  ["b2-b3 (d2-d3? {No})", "puzzle", true],
])("whether %s in mode '%s' needs room to be read: %s", (moves, mode, expected) => {
  expect(isAnnotated(rootOf({ moves }), mode)).toBe(expected);
});

test.each([
  ["b2-b3 (d2-d3? {Wrong} a7-a6 {Because})", false, ["Wrong", "Because"]],
  ["d2-d3?? (b2-b3)", false, [undefined]],
  ["b2-b3 (d2-d3 {Also})", true, ["Also"]],
  ["b2-b3 (d2-d3!?)", true, [undefined]],
  ["d2-d3?! a7-a6?", true, [undefined]],
])("in the puzzle %s, d2-d3 is right: %s", (moves, right, comments) => {
  const puzzle = new Puzzle(rootOf({ moves }));
  const { cursor } = puzzle;
  expect(puzzle.attempt(parseMove(cursor.node.position, "d2-d3"))).toBe(right);
  expect(puzzle.mistakeBefore(cursor.node)).toBe(right ? undefined : cursor.node);
  expect(lineFrom(cursor.node).map(({ comment }) => comment)).toEqual(comments);
});

test("every puzzle of the site refuses a wrong move, and is solved by its last variations", () => {
  for (const given of puzzles) {
    const solution = rootOf({ position: given.position, moves: given.moves });
    const puzzle = new Puzzle(solution);
    const { cursor } = puzzle;
    const wrong = legalMoves(solution.position).find((move) => solution.children.every((right) => right.move !== move));
    expect(puzzle.attempt(wrong)).toBe(false);
    while (puzzle.movesFrom(cursor.node).length > 0) {
      expect(puzzle.attempt(puzzle.movesFrom(cursor.node).at(-1).move)).toBe(true);
      const [reply] = puzzle.movesFrom(cursor.node);
      if (reply) puzzle.reveal(cursor.node, reply.move);
    }
    expect(outcomeAt(cursor.node)?.winner).toBe(given.theme === "defence" ? undefined : solution.position.turn);
  }
});
