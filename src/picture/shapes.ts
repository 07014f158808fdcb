/** The picture is drawn once, as a list of shapes, which the live board, SVG and PNG each paint. */
export const PALETTE = {
  light: "#e9dfc8",
  dark: "#b3a487",
  goal: "#6f8f7e",
  white: "#fffdf6",
  black: "#2b2f36",
  outline: "#16181d",
  trail: "#b8430f",
  touched: "#e6c667",
  label: "#4a4233",
  green: "#15803d",
  red: "#c81e1e",
  yellow: "#c77c02",
  blue: "#1d4ed8",
} as const;
export type Paint = keyof typeof PALETTE;

/** It is centred on (x, y). A round is a box whose corners meet. */
export interface Box {
  kind: "box";
  paint: Paint;
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
}

export interface Line {
  kind: "line";
  paint: Paint;
  x: number;
  y: number;
  toX: number;
  toY: number;
  width: number;
}

/** One character, centred on (x, y). */
export interface Label {
  kind: "label";
  paint: Paint;
  x: number;
  y: number;
  text: string;
}

export type Shape = Box | Line | Label;
export type Point = readonly [x: number, y: number];

export const box = (paint: Paint, [x, y]: Point, width: number, radius = 0, height = width): Box => ({
  kind: "box",
  paint,
  x,
  y,
  width,
  height,
  radius,
});

export const line = (paint: Paint, [x, y]: Point, [toX, toY]: Point, width: number): Line => ({
  kind: "line",
  paint,
  x,
  y,
  toX,
  toY,
  width,
});

type Attributes = Record<string, string | number>;

/** The SVG element for a shape. The class lets a style sheet change its colour. */
export function elementOf(shape: Shape): [tag: string, attributes: Attributes, text: string] {
  const { x, y, paint } = shape;
  const color = PALETTE[paint];
  if (shape.kind === "label") {
    const font = { "font-size": 21, "font-weight": 600, "text-anchor": "middle" };
    return ["text", { x, y: y + 7, ...font, fill: color, class: paint }, shape.text];
  }
  if (shape.kind === "line") {
    const stroke = { stroke: color, "stroke-width": shape.width, "stroke-linecap": "round" };
    return ["line", { x1: x, y1: y, x2: shape.toX, y2: shape.toY, ...stroke, class: paint }, ""];
  }
  const { width, height, radius } = shape;
  return ["rect", { x: x - width / 2, y: y - height / 2, width, height, rx: radius, fill: color, class: paint }, ""];
}
