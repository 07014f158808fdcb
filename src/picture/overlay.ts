import type { Color, GameNode } from "../engine/index.ts";
import { landingsOf, OUT, originOf } from "../engine/index.ts";
import {
  type Annotation,
  type Arrow,
  glyphOf,
  type Ink,
  isMoveMark,
  parseComment,
} from "../engine/record/annotations.ts";
import { CELL, centerOf, chevron } from "./drawing.ts";
import { box, line, type Paint, type Point, type Shape } from "./shapes.ts";

type Annotated = Pick<GameNode, "move" | "marks" | "comment">;

const INKS: Record<Ink, Paint> = { G: "green", R: "red", Y: "yellow", B: "blue" };

/** Joins the points, which are taken from (x, y). */
const stroke = (paint: Paint, [x, y]: Point, points: readonly Point[], width: number): Shape[] =>
  points.slice(1).map(([toX, toY], index) => {
    const [fromX, fromY] = points[index]!;
    return line(paint, [x + fromX, y + fromY], [x + toX, y + toY], width);
  });

// biome-ignore format: one row a shape
const FRAME: Point[] = [[-45, -45], [45, -45], [45, 45], [-45, 45], [-45, -45]];

/** It starts and ends short of the centres, so that the pieces there can still be told apart. */
function drawArrow({ color, from, to }: Arrow, orientation: Color): Shape[] {
  const [x, y] = centerOf(from, orientation);
  const [toX, toY] = centerOf(to, orientation);
  const length = Math.hypot(toX - x, toY - y);
  const along = (distance: number): Point => [
    Math.round(((toX - x) * distance) / length),
    Math.round(((toY - y) * distance) / length),
  ];
  const [dx, dy] = along(length - 14);
  return [
    ...stroke(INKS[color], [x, y], [along(24), [dx, dy]], 13),
    ...chevron(INKS[color], [x + dx, y + dy], along(20), 13),
  ];
}

/** Marked cells and arrows, for a scene's `overlay`. */
export const drawAnnotation = (
  { cells, arrows }: Pick<Annotation, "cells" | "arrows">,
  orientation: Color,
): Shape[] => [
  ...cells.flatMap(({ color, cell }) => stroke(INKS[color], centerOf(cell, orientation), FRAME, 8)),
  ...arrows.flatMap((arrow) => drawArrow(arrow, orientation)),
];

/** Pen strokes, less the dot, since a PNG has no font. */
// biome-ignore format: one row a sign
const SIGNS: Record<string, Point[]> = {
  "!": [[0, -11], [0, 3]],
  "?": [[-5, -8], [-2, -11], [2, -11], [5, -8], [4, -4], [0, -1], [0, 3]],
};

/** These are indexed by mark, from `!` to `?!`. */
const BADGES: Paint[] = ["green", "red", "green", "red", "blue", "yellow"];

const BADGE = 38;

/** A badge on the corner of the last cell that the move touched. */
function drawGlyph({ move, marks }: Annotated, orientation: Color): Shape[] {
  const mark = marks?.find(isMoveMark);
  if (!mark || move === undefined) return [];
  const cell = [originOf(move), ...landingsOf(move)].filter((touched) => touched !== OUT).at(-1)!;
  const [middleX, middleY] = centerOf(cell, orientation);
  // No piece reaches the top left corner. On the first file the badge moves in, to stay on the board.
  const [x, y] = [Math.max(middleX - CELL / 2 + 4, BADGE / 2), middleY - CELL / 2];
  const signs = [...glyphOf(mark)].flatMap((sign, index, all) => {
    const middle = x + (index - (all.length - 1) / 2) * 14;
    return [...stroke("white", [middle, y], SIGNS[sign]!, 4), box("white", [middle, y + 10], 5, 2.5)];
  });
  return [box(BADGES[mark - 1]!, [x, y], BADGE, BADGE / 2), ...signs];
}

/** All that an annotator put on the board at a node: the `overlay` of a scene, or of a board's view. */
export const overlayOf = (node: Annotated, orientation: Color): Shape[] => [
  ...drawAnnotation(parseComment(node.comment), orientation),
  ...drawGlyph(node, orientation),
];
