import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatComment,
  formatMoves,
  isMoveNode,
  legalMoves,
  parseComment,
  parseRecords,
} from "../../src/engine/index.ts";
import { movesTo } from "../../src/engine/record/tree.ts";
import { attributesAt, embedFragment, fitsWordPress } from "../../src/picture/embed-address.ts";
import {
  addressOf,
  analysesOfRecords,
  analysisOfRecord,
  analysisOfWidget,
  turnToAddress,
  widgetAttributesOf,
} from "../../src/web/analysis/analysis.ts";
import { withDrawing } from "../../src/web/analysis/annotate.ts";
import { ATTRIBUTES, followPath, openingCursor, recordsOf } from "../../src/web/widget/settings.ts";

const GAMES = [
  '[White "Ada"] *',
  '[White "Ada"] 0-1',
  "1. b2-b3 a7-a6 *",
  '[Termination "resignation"] 1. b2-b3 a7-a6 2. d2-d3 1-0',
];
const WORDS = ["Quiet", "One\n\nTwo", "A line\nand another", "Très bien\u00a0!", "} & &#10; <b> 1-0 *", "שלום"];

function allNodes(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}

const EDITS = {
  go: (cursor, pick) => cursor.go(pick(allNodes(cursor.root))),
  toEnd: (cursor) => allNodes(cursor.root).includes(cursor.end) && cursor.go(cursor.end),
  play: (cursor, pick) => cursor.play(pick(legalMoves(cursor.node.position).slice(0, 3))),
  comment: (cursor, pick) =>
    cursor.setComment(formatComment({ ...parseComment(cursor.node.comment), text: pick(WORDS) })),
  draw: (cursor) => cursor.annotate({ comment: withDrawing(cursor.node.comment, "G", 9, 17) }),
  mark: (cursor) => isMoveNode(cursor.node) && cursor.annotate({ marks: [2] }),
  promote: (cursor) => cursor.promote(),
  remove: (cursor) => isMoveNode(cursor.node) && cursor.remove(cursor.node),
};

const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS), "play", "play", "play"), fc.nat());

/** The tree, the words of every comment, and the way to the position shown. */
const picture = ({ root, node }) => ({
  moves: formatMoves(root),
  words: allNodes(root).map(({ comment }) => parseComment(comment).text),
  place: movesTo(node).map((step) => step.parent.children.indexOf(step)),
});

function inWidget(given) {
  const attributes = { ...Object.fromEntries(ATTRIBUTES.map((name) => [name, ""])), ...given };
  const cursor = openingCursor(attributes, recordsOf(attributes)[0].root);
  followPath(cursor, attributes);
  return cursor;
}

test("for any tree and any place in it, each link and snippet opens the same tree at the same place", async () => {
  const property = fc.property(
    fc.constantFrom(...GAMES),
    fc.array(edit, { maxLength: 25, size: "max" }),
    (game, edits) => {
      const study = analysisOfRecord(parseRecords(game)[0]);
      const { cursor } = study;
      for (const [name, number] of edits) EDITS[name](cursor, (items) => items[number % items.length]);
      const values = new URLSearchParams(addressOf(study));
      const linked = turnToAddress(analysesOfRecords(parseRecords(values.get("record")))[0], values);
      expect(picture(linked.cursor)).toEqual(picture(cursor));

      // At the start of a game with no moves, the board opens on that game, and offers the tries in its menu.
      if (cursor.onlyTries && cursor.node === cursor.root) return;
      const attributes = widgetAttributesOf(study);
      const framed = attributesAt(new URL(`https://a.example/embed${embedFragment(attributes)}`));
      for (const opened of [inWidget(attributes), inWidget(framed), analysisOfWidget(framed).cursor]) {
        expect(picture(opened)).toEqual(picture(cursor));
      }
    },
  );
  await fc.assert(property, { numRuns: 400, seed: 27 });
});

test("a snippet of an earlier release opens on the try, and not on a copy of it", () => {
  const moves = "1. b2-b3 a7-a6 (1... a7-a6 2. d2-d3 {Mine}) 1-0";
  const { root, node } = inWidget({ moves, path: "b2-b3 a7-a6 d2-d3" });
  expect([node.comment, formatMoves(root)]).toEqual(["Mine", moves.slice(0, -4)]);
});

test.each([
  ["a".repeat(9000), true],
  ["a".repeat(10_001), false],
  ["%2A".repeat(3300), false],
])("a link's length is judged as WordPress sends it (%#)", (link, fits) => {
  expect(fitsWordPress(link)).toBe(fits);
});
