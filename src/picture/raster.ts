import { strokesOf } from "./glyphs.ts";
import { type Box, type Line, PALETTE, type Paint, type Shape } from "./shapes.ts";
import { SCALE } from "./size.ts";

// One byte a pixel keeps the compression short. Edges are smoothed with a palette that holds three
// blends of each pair of paints. Thirteen paints fill it.

const PAINTS = Object.keys(PALETTE) as Paint[];
const FULL = 4;
const channelsOf = (paint: Paint): number[] =>
  [1, 3, 5].map((at) => Number.parseInt(PALETTE[paint].slice(at, at + 2), 16));

/** Red, green and blue for each pixel value. */
export const COLOR_TABLE = PAINTS.flatMap(channelsOf);
/** The paint that a pixel value is mostly made of. */
const mainPaint = PAINTS.map((_, index) => index);
const blends = new Uint8Array(PAINTS.length ** 2 * FULL);
const blendAt = (under: number, over: number, cover: number): number => (under * PAINTS.length + over) * FULL + cover;

PAINTS.forEach((first, under) => {
  blends.fill(under, blendAt(under, under, 0), blendAt(under, under, FULL));
  for (let over = under + 1; over < PAINTS.length; over++) {
    const second = channelsOf(PAINTS[over]!);
    for (let cover = 1; cover < FULL; cover++) {
      blends[blendAt(under, over, cover)] = blends[blendAt(over, under, FULL - cover)] = mainPaint.length;
      mainPaint.push(cover > FULL / 2 ? over : under);
      COLOR_TABLE.push(
        ...channelsOf(first).map((from, at) => Math.round(from + ((second[at]! - from) * cover) / FULL)),
      );
    }
  }
});

interface Canvas {
  /** Each row starts with the byte that PNG wants there. */
  pixels: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
}

/** How far a point, taken from the shape's (x, y), lies outside it. */
function distanceTo(shape: Box | Line, x: number, y: number): number {
  if (shape.kind === "box") {
    const dx = Math.abs(x) - shape.width / 2 + shape.radius;
    const dy = Math.abs(y) - shape.height / 2 + shape.radius;
    return (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy)) - shape.radius;
  }
  const dx = shape.toX - shape.x;
  const dy = shape.toY - shape.y;
  const along = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2) - shape.width / 2;
}

function boundsOf(canvas: Canvas, shape: Box | Line): [left: number, top: number, right: number, bottom: number] {
  const { x, y, width } = shape;
  const [toX, toY, height] = shape.kind === "box" ? [x, y, shape.height] : [shape.toX, shape.toY, width];
  return [
    Math.max(Math.floor((Math.min(x, toX) - width / 2) * SCALE), 0),
    Math.max(Math.floor((Math.min(y, toY) - height / 2) * SCALE), 0),
    Math.min(Math.ceil((Math.max(x, toX) + width / 2) * SCALE), canvas.width),
    Math.min(Math.ceil((Math.max(y, toY) + height / 2) * SCALE), canvas.height),
  ];
}

function paintShape(canvas: Canvas, shape: Box | Line): void {
  const { pixels } = canvas;
  const paint = PAINTS.indexOf(shape.paint);
  const [left, top, right, bottom] = boundsOf(canvas, shape);
  for (let row = top; row < bottom; row++) {
    const start = row * (canvas.width + 1) + 1;
    if (shape.kind === "box" && shape.radius === 0) {
      pixels.fill(paint, start + left, start + right);
      continue;
    }
    const y = (row + 0.5) / SCALE - shape.y;
    for (let column = left; column < right; ) {
      const distance = distanceTo(shape, (column + 0.5) / SCALE - shape.x, y) * SCALE;
      const cover = Math.round((0.5 - distance) * FULL);
      // No edge is nearer than the distance, so that many pixels are alike; a box is alike up to its mirror image.
      let run = Math.max(Math.floor(Math.abs(distance)), 1);
      if (cover >= FULL) {
        if (shape.kind === "box") run = Math.max(Math.floor(2 * (shape.x * SCALE - column)), 1);
        pixels.fill(paint, start + column, start + Math.min(column + run, right));
      } else if (cover > 0) {
        pixels[start + column] = blends[blendAt(mainPaint[pixels[start + column]!]!, paint, cover)]!;
      }
      column += run;
    }
  }
}

export function rasterise(shapes: readonly Shape[], width: number, height: number): Uint8Array<ArrayBuffer> {
  const canvas = { pixels: new Uint8Array((width + 1) * height), width, height };
  for (const shape of shapes) {
    for (const part of shape.kind === "label" ? strokesOf(shape) : [shape]) paintShape(canvas, part);
  }
  return canvas.pixels;
}
