import { expect, test } from "vitest";
import { formatMoves, parseCell, parseMove, parseRecords, replay, START } from "../../src/engine/index.ts";
import {
  addressOf,
  analysesOfRecords,
  analysisOf,
  analysisOfRecord,
  catchUp,
  resultOf,
  setTag,
  turnToAddress,
  widgetAttributesOf,
  writeAnalysis,
} from "../../src/web/analysis/analysis.ts";
import { MOVE_MARKS, withDrawing, withMark, withoutDrawings } from "../../src/web/analysis/annotate.ts";
import { puzzleFrom } from "../../src/web/analysis/puzzle-tree.ts";
import { recordOfLocal } from "../../src/web/local/game.ts";

const RESIGNED = '[Termination "resignation"]\n1. b2-b3 $1 {Quiet} a7-a6 (1... c7-c6) 1-0';
const open = (text, liveGame?) => analysisOfRecord(parseRecords(text)[0], liveGame);
const play = ({ cursor }, text) => cursor.play(parseMove(cursor.node.position, text));

function share(study) {
  const values = new URLSearchParams(addressOf(study));
  return turnToAddress(analysesOfRecords(parseRecords(values.get("record")))[0], values);
}

test("a try at the end of a resigned game is shared as a variation, with the result and the orientation", () => {
  const study = { ...open(RESIGNED), orientation: "black" };
  play(study, "d2-d3");
  study.cursor.go(study.cursor.end);
  play(study, "f2-f3");
  const shared = share(study);
  expect(formatMoves(shared.record.root)).toBe(
    "1. b2-b3 $1 {Quiet} 1... a7-a6 (1... c7-c6) (1... a7-a6 2. d2-d3 (2. f2-f3))",
  );
  expect(resultOf(shared)).toEqual({ winner: "white", reason: "resignation" });
  expect([shared.cursor.node.text, shared.orientation]).toEqual(["f2-f3", "black"]);
});

test.each([
  ["a game in progress is not lengthened", "0000000000000000", "1. b2-b3 (1. b2-b3 a7-a6)"],
  ["an unfinished record is", undefined, "1. b2-b3 a7-a6"],
])("%s by a try", (_, liveGame, moves) => {
  const study = open("1. b2-b3", liveGame);
  play(study, "a7-a6");
  expect(formatMoves(study.record.root)).toBe(moves);
});

test.each([
  ["a deletion", ({ cursor }) => cursor.remove(cursor.root.children[0])],
  ["a move", (study) => play(study, "d2-d3")],
  ["a comment, however many keys it took", ({ cursor }) => ["N", "No"].map((text) => cursor.setComment(text))],
  ["a mark", ({ cursor }) => cursor.annotate({ marks: [2] })],
  ["a drawing", ({ cursor }) => cursor.annotate({ comment: "[%csl Ga1]" })],
  ["a promotion", ({ cursor }) => [cursor.go(cursor.node.parent.children[1]), cursor.promote()]],
])("%s is undone and redone whole", (_, edit) => {
  const study = open(RESIGNED);
  const before = writeAnalysis(study);
  edit(study);
  const after = writeAnalysis(study);
  expect(after).not.toBe(before);
  study.cursor.travel("undo");
  expect([writeAnalysis(study), study.cursor.edits.can("undo")]).toEqual([before, false]);
  study.cursor.travel("redo");
  expect(writeAnalysis(study)).toBe(after);
});

test("following a move that is already there is no edit", () => {
  const study = open(RESIGNED);
  study.cursor.step("first");
  play(study, "b2-b3");
  expect(study.cursor.edits.can("undo")).toBe(false);
});

test("a try in a finished game with no moves is shared as no move of that game", () => {
  const study = open('[White "Ada"] [Termination "resignation"] 0-1');
  play(study, "b2-b3");
  const [game, tries] = parseRecords(writeAnalysis(study));
  expect([game.tags.White, formatMoves(game.root), game.result.winner]).toEqual(["Ada", "", "black"]);
  expect([tries.tags.White, formatMoves(tries.root), tries.result]).toEqual([undefined, "1. b2-b3", null]);
  const embedded = parseRecords(widgetAttributesOf(study).moves);
  expect(embedded.map(({ root }) => formatMoves(root))).toEqual(["1. b2-b3", ""]);
  const shared = share(study);
  expect([writeAnalysis(shared), shared.cursor.node.text]).toEqual([writeAnalysis(study), "b2-b3"]);
});

test("names are kept before any move is played", () => {
  const study = analysisOf(START);
  setTag(study, "Event", 'The "Open"');
  expect(share(study).record.tags.Event).toBe('The "Open"');
});

test.each([
  ["Hi [%clk 1:00]", "G", "b2", "b3", "Hi [%cal Gb2b3] [%clk 1:00]"],
  ["[%cal Gb2b3]", "R", "b2", "b3", "[%cal Rb2b3]"],
  ["[%cal Gb2b3]", "G", "b2", "b3", ""],
  ["[%cal Gb2b3]", "B", "a1", "a1", "[%csl Ba1] [%cal Gb2b3]"],
  ["Hi [%csl Ba1]", "B", "a1", "a1", "Hi"],
])("on %s, drawing %s from %s to %s", (comment, ink, from, to, drawn) => {
  expect(withDrawing(comment, ink, parseCell(from), parseCell(to))).toBe(drawn);
});

test("erasing keeps the words, and a mark replaces only its own kind", () => {
  expect(withoutDrawings("Hi [%cal Gb2b3] [%csl Ra1] [%clk 1:00]")).toBe("Hi [%clk 1:00]");
  expect(withMark([1, 16], MOVE_MARKS, 2)).toEqual([2, 16]);
});

test.each([
  ["keeps a wrong try", "1. b2-b3 (1. d2-d3 $2 {No} a7-a6)", "1. b2-b3 (1. d2-d3 $2 {No} a7-a6)"],
  ["puts a right move first", "1. b2-b3 $4 (1. d2-d3) a7-a6", "1. d2-d3 (1. b2-b3 $4 a7-a6)"],
  ["ends before a mistake with no remedy", "1. b2-b3 a7-a6 $2 2. d2-d3 $2", "1. b2-b3 a7-a6 $2"],
  ["takes in tries after the last move", "1. b2-b3 (1. b2-b3 a7-a6)", "1. b2-b3 a7-a6"],
  ["needs a right move", "1. b2-b3 $2", ""],
])("a puzzle %s", (_, line, puzzle) => {
  expect(formatMoves(puzzleFrom(open(line).cursor.root))).toBe(puzzle && formatMoves(open(puzzle).cursor.root));
});

test("a local game's record has the day it began, or says that it is unknown", () => {
  const dates = ["2024.02.29", undefined].map(
    (date) => parseRecords(recordOfLocal({ moves: ["b2-b3"], date }))[0].tags.Date,
  );
  expect(dates).toEqual(["2024.02.29", "????.??.??"]);
});

test("a line that runs past the end of a game does not lengthen it", () => {
  const study = open(RESIGNED);
  const [, ...line] = replay(START, ["b2-b3", "a7-a6", "d2-d3"]);
  study.cursor.playLine(
    line.map(({ move }) => move),
    study.cursor.root,
  );
  expect(formatMoves(study.record.root)).toContain("(1... a7-a6 2. d2-d3)");
});

test("the result comes back with the original line, even after a reload", () => {
  const study = open(RESIGNED);
  study.cursor.go(study.cursor.node.parent.children[1]);
  study.cursor.promote();
  const reloaded = share(study);
  expect(resultOf(reloaded)).toBeNull();
  reloaded.cursor.go(reloaded.cursor.node.parent.children[1]);
  reloaded.cursor.promote();
  expect(writeAnalysis(reloaded)).toBe(writeAnalysis(open(RESIGNED)));
});

test.each([
  [
    "new moves and its result",
    "1. b2-b3 a7-a6 2. f2-f3 1-0",
    "1. b2-b3 {Mine} 1... a7-a6 (1... a7-a6 2. d2-d3) 2. f2-f3",
    "white",
  ],
  ["a takeback", "1. b2-b3 *", "1. b2-b3 {Mine} (1. b2-b3 a7-a6 (1... a7-a6 2. d2-d3))", undefined],
])("notes on a game in progress take in %s", (_, game, moves, winner) => {
  const notes = open("1. b2-b3 {Mine} a7-a6", "0000000000000000");
  play(notes, "d2-d3");
  const caught = catchUp(notes, parseRecords(game)[0]);
  expect([formatMoves(caught.record.root), resultOf(caught)?.winner]).toEqual([moves, winner]);
  expect([caught.cursor.node.text, !caught.liveGame]).toEqual(["d2-d3", !!winner]);
});
