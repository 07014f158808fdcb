import { expect, test } from "vitest";
import { formatMoves, parseMove, parseRecords } from "../../src/engine/index.ts";
import { Cursor, pathTo, STEPS } from "../../src/web/board/cursor.ts";

const words = (text) => text.split(" ").filter(Boolean);
const place = (cursor) => pathTo(cursor.node).join(" ");
const moveAt = (cursor, text) => parseMove(cursor.node.position, text);

function open(record, path = "") {
  const cursor = new Cursor(parseRecords(record)[0].root);
  cursor.playPath(words(path));
  return cursor;
}

const BRANCHED = "1. b2-b3 a7-a6 (1... c7-c6 2. d2-d3) 2. f2-f3";

test.each([
  ["", [undefined, undefined, "b2-b3", "b2-b3 a7-a6 f2-f3"]],
  ["b2-b3 c7-c6", ["", "b2-b3", "b2-b3 c7-c6 d2-d3", "b2-b3 c7-c6 d2-d3"]],
  ["b2-b3 a7-a6 f2-f3", ["", "b2-b3 a7-a6", undefined, undefined]],
])("first, previous, next and last from '%s'", (from, expected) => {
  STEPS.forEach((step, index) => {
    const cursor = open(BRANCHED, from);
    expect(cursor.destination(step) === undefined).toBe(expected[index] === undefined);
    cursor.step(step);
    expect(place(cursor)).toBe(expected[index] ?? from);
  });
});

test("a known move is followed, and a new one becomes the last variation", () => {
  const cursor = open(BRANCHED, "b2-b3");
  cursor.play(moveAt(cursor, "c7-c6"));
  expect(formatMoves(cursor.root)).toBe(BRANCHED);
  cursor.step("previous");
  cursor.play(moveAt(cursor, "e7-e6"));
  expect(formatMoves(cursor.root)).toBe("1. b2-b3 a7-a6 (1... c7-c6 2. d2-d3) (1... e7-e6) 2. f2-f3");
});

test("overwriting drops all that followed", () => {
  const cursor = open(BRANCHED, "b2-b3");
  cursor.overwrite(moveAt(cursor, "e7-e6"));
  expect([formatMoves(cursor.root), place(cursor)]).toEqual(["1. b2-b3 e7-e6", "b2-b3 e7-e6"]);
});

test("a path leads to the same move after its line is promoted and written out", () => {
  const cursor = open(BRANCHED, "b2-b3 c7-c6 d2-d3");
  cursor.setComment("Here");
  cursor.promote();
  const written = formatMoves(cursor.root);
  expect(written).toBe("1. b2-b3 c7-c6 (1... a7-a6 2. f2-f3) 2. d2-d3 {Here}");
  expect(open(written, place(cursor)).node.comment).toBe("Here");
});

test.each([
  ["b2-b3 c7-c6 d2-d3", "b2-b3"],
  ["b2-b3 a7-a6", "b2-b3 a7-a6"],
])("deleting a variation takes a reader at '%s' to '%s'", (from, to) => {
  const cursor = open(BRANCHED, from);
  cursor.remove(cursor.root.children[0].children[1]);
  expect([formatMoves(cursor.root), place(cursor)]).toEqual(["1. b2-b3 a7-a6 2. f2-f3", to]);
});

test.each([
  ["follows a move", [], "b2-b3 a7-a6 f2-f3", "1. b2-b3 a7-a6 2. f2-f3", "b2-b3 a7-a6 f2-f3"],
  ["follows a takeback", [], "", "", ""],
  ["follows a takeback and another move", [], "b2-b3 c7-c6", "1. b2-b3 c7-c6", "b2-b3 c7-c6"],
  ["stays at an earlier position", ["previous"], "b2-b3 a7-a6 f2-f3", "1. b2-b3 a7-a6 2. f2-f3", "b2-b3"],
  ["leaves a move that is taken back", ["previous"], "", "", ""],
  ["keeps a try", ["d2-d3"], "b2-b3 a7-a6 f2-f3", "1. b2-b3 a7-a6 2. f2-f3 (2. d2-d3)", "b2-b3 a7-a6 d2-d3"],
  ["keeps a try that comes true", ["d2-d3"], "b2-b3 a7-a6 d2-d3", "1. b2-b3 a7-a6 2. d2-d3", "b2-b3 a7-a6 d2-d3"],
  [
    "keeps a try past a takeback",
    ["d2-d3"],
    "b2-b3 c7-c6",
    "1. b2-b3 c7-c6 (1... a7-a6 2. d2-d3)",
    "b2-b3 a7-a6 d2-d3",
  ],
])("in a game being played, the reader %s", (_, actions, game, tree, where) => {
  const cursor = open("1. b2-b3 a7-a6");
  cursor.step("last");
  for (const action of actions) {
    if (action === "previous") cursor.step(action);
    else cursor.play(moveAt(cursor, action));
  }
  cursor.setGame(words(game));
  expect([formatMoves(cursor.root), place(cursor), pathTo(cursor.latest)]).toEqual([tree, where, words(game)]);
});

test("each change is told once, and a step that leads nowhere is none", () => {
  const cursor = open(BRANCHED);
  const told = [];
  cursor.revision.listen(() => told.push(place(cursor)));
  cursor.step("previous");
  cursor.step("next");
  cursor.setComment("Quiet");
  cursor.playPath(["d2-d3", "a7-a6"]);
  expect(told).toEqual(["b2-b3", "b2-b3", "d2-d3 a7-a6"]);
});

test("the keys for lines go between the moves tried in one position, and no further", () => {
  const [{ root }] = parseRecords("1. b2-b3 (1. d2-d3) (1. f2-f3) a7-a6");
  const cursor = new Cursor(root, root.children[0]);
  const steps = ["previousLine", "nextLine", "nextLine", "nextLine", "previousLine"];
  const visited = steps.map((step) => [cursor.step(step), cursor.node.text][1]);
  expect(visited).toEqual(["b2-b3", "d2-d3", "f2-f3", "f2-f3", "d2-d3"]);
});
