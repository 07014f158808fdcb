import { fileOf, rankOf } from "../engine/cells.ts";
import {
  type Cell,
  type Color,
  formatCell,
  heightOf,
  isDeployment,
  landingsOf,
  type Move,
  OUT,
  opponent,
  originOf,
  ownerOf,
  type Position,
  pathOf,
  roundsIn,
  type Stack,
} from "../engine/index.ts";
import { box, line, type Paint, type Point, type Shape } from "./shapes.ts";

export const CELL = 100;
export const STRIP = 60;
export const WIDTH = 8 * CELL;
export const HEIGHT = WIDTH + 2 * STRIP;

/** A move as it is drawn: every cell stepped on, the first included, and those that it changed. */
export interface Trail {
  color: Color;
  path: readonly Cell[];
  touched: readonly Cell[];
  deploys: boolean;
}

export interface Scene {
  position: Position;
  orientation: Color;
  trail?: Trail;
  /** The stacks that can get out in one move. */
  threats?: readonly Cell[];
  /** Arrows, marked cells and a glyph, from overlay.ts. They lie over the pieces. */
  overlay?: readonly Shape[];
}

export const trailOf = (before: Position, move: Move): Trail => ({
  color: before.turn,
  path: [originOf(move), ...pathOf(before, move)!],
  touched: [originOf(move), ...landingsOf(move)],
  deploys: isDeployment(move),
});

export function centerOf(cell: Cell, orientation: Color): Point {
  const seen = orientation === "white" ? cell : 63 - cell;
  return [(fileOf(seen) + 0.5) * CELL, STRIP + (7.5 - rankOf(seen)) * CELL];
}

/** The middle line of the strip that a side runs for. */
export const goalLine = (color: Color, orientation: Color): number =>
  color === orientation ? STRIP / 2 : HEIGHT - STRIP / 2;

export const pointsOf = ({ color, path }: Trail, orientation: Color): Point[] =>
  path.map((cell, step) =>
    cell === OUT
      ? [centerOf(path[step - 1]!, orientation)[0], goalLine(color, orientation)]
      : centerOf(cell, orientation),
  );

/** An arrowhead whose tip points along (dx, dy). */
export const chevron = (paint: Paint, [x, y]: Point, [dx, dy]: Point, width: number): Shape[] =>
  [1, -1].map((side) => line(paint, [x, y], [x - dx + side * dy, y - dy - side * dx], width));

const CELLS = Array.from({ length: 64 }, (_, cell) => cell);

export function drawGround(orientation: Color): Shape[] {
  const goals = [orientation, opponent(orientation)].flatMap((color, near) => {
    const y = goalLine(color, orientation);
    // The near strip also holds the file letters, so its chevrons are small and keep to its edge.
    return [
      box("goal", [WIDTH / 2, y], WIDTH, 0, STRIP),
      ...[2, 4, 6].flatMap((file) =>
        chevron(color, [file * CELL, y + (near ? 23 : -8)], [0, near ? 9 : -14], near ? 4 : 6),
      ),
    ];
  });
  const dark = CELLS.filter((cell) => (fileOf(cell) + rankOf(cell)) % 2 === 0);
  return [
    ...goals,
    box("light", [WIDTH / 2, HEIGHT / 2], WIDTH),
    ...dark.map((cell) => box("dark", centerOf(cell, orientation), CELL)),
  ];
}

export function drawTouched(trail: Trail | undefined, orientation: Color): Shape[] {
  return (trail?.touched ?? []).flatMap((cell) =>
    cell === OUT ? [] : box("touched", centerOf(cell, orientation), CELL),
  );
}

export const drawLabels = (orientation: Color): Shape[] =>
  CELLS.slice(0, 8).flatMap((index): Shape[] => {
    const [file, rank] = formatCell(index * 9);
    const [x, y] = centerOf(index * 9, orientation);
    return [
      { kind: "label", paint: "outline", x, y: HEIGHT - STRIP + 18, text: file! },
      { kind: "label", paint: "label", x: 9, y: y - 36, text: rank! },
    ];
  });

export function drawTrail(trail: Trail | undefined, orientation: Color): Shape[] {
  if (!trail) return [];
  const points = pointsOf(trail, orientation);
  // A square that bounces comes back the way it went, so each way takes its own lane.
  const lane = new Set(trail.path).size < trail.path.length ? 17 : 0;
  return points.slice(1).flatMap(([toX, toY], step) => {
    const [x, y] = points[step]!;
    const length = Math.hypot(toX - x, toY - y);
    const [dx, dy] = [(toX - x) / length, (toY - y) / length];
    const along = (distance: number): Point => [
      Math.round(x + dx * distance - dy * lane),
      Math.round(y + dy * distance + dx * lane),
    ];
    const head: Point = [Math.round(dx * 13), Math.round(dy * 13)];
    return [line("trail", along(0), along(length), 7), ...chevron("trail", along(length / 2 + 7), head, 7)];
  });
}

/** For each height: the size of a piece, and how far each lies up and to the right of the one under it. */
const LAYOUTS: [size: number, step: number][] = [
  [64, 0],
  [57, 25],
  [51, 19],
];

/** How much of a piece's side shows under its face. */
const THICKNESS = 6;
const RIM = 3;

/** A stack is a fan of large pieces, which leaves the corner with the rank's number free. */
export function drawStack(stack: Stack, [x, y]: Point): Shape[] {
  const height = heightOf(stack);
  const [size, step] = LAYOUTS[height - 1]!;
  const owner = ownerOf(stack);
  return Array.from({ length: height }).flatMap((_, index) => {
    const round = index >= height - roundsIn(stack);
    // A square looks larger than a round of the same width.
    const width = round ? size + 3 : size - 4;
    const shift = (index - (height - 1) / 2) * step;
    const layer = (paint: Paint, inset: number, depth: number): Shape =>
      box(
        paint,
        [x + shift, y - shift + (depth - THICKNESS) / 2],
        width - 2 * inset,
        (round ? width / 2 : 8) - inset,
        width - 2 * inset + depth,
      );
    return [
      // Black pieces would run together without a light edge between them.
      ...(owner === "black" && index > 0 ? [layer("light", -RIM, THICKNESS)] : []),
      layer("outline", 0, THICKNESS),
      ...(owner === "white" ? [layer("dark", RIM, THICKNESS)] : []),
      layer(owner, RIM, 0),
    ];
  });
}

/** A red cell under each stack that can get out, and arrows in its goal, so that colour alone need not tell. */
function drawThreats({ position, orientation, threats = [] }: Scene): Shape[] {
  return threats.flatMap((cell) => {
    const color = ownerOf(position.cells[cell]!);
    const [x, y] = [centerOf(cell, orientation)[0], goalLine(color, orientation)];
    const way = color === orientation ? -1 : 1;
    return [
      box("red", centerOf(cell, orientation), CELL, 14),
      box("red", [x, y], CELL, 0, STRIP),
      ...[2, 20].flatMap((ahead) => chevron("white", [x, y + way * ahead], [0, way * 16], 7)),
    ];
  });
}

/** Everything that lies on the ground. */
export function drawPlay(scene: Scene): Shape[] {
  const { position, orientation, trail, overlay = [] } = scene;
  return [
    ...drawTouched(trail, orientation),
    ...drawLabels(orientation),
    ...drawThreats(scene),
    ...drawTrail(trail, orientation),
    ...position.cells.flatMap((stack, cell) => (stack ? drawStack(stack, centerOf(cell, orientation)) : [])),
    ...overlay,
  ];
}
