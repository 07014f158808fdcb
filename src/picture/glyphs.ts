import { type Label, type Line, line, type Point } from "./shapes.ts";

/** A Worker has no fonts, so a PNG's coordinates are pen strokes: points on a grid 4 wide, as pairs of digits. */
const STROKES: Record<string, string> = {
  a: "12324346 441405164645",
  b: "0006364543321203",
  c: "42120305164646",
  d: "4046160503123243",
  e: "04444332120305164646",
  f: "40302126 0242",
  g: "42473818 421203041545",
  h: "0006 0312324346",
  1: "112026",
  2: "011030414206 0646",
  3: "01103041423323 334445361605",
  4: "36300444",
  5: "400003334445361605",
  6: "30100105163645443303",
  7: "004016",
  8: "13020110304142331304051636454433",
};

const STEP = 2.5;

export function strokesOf({ paint, x, y, text }: Label): Line[] {
  return (STROKES[text] ?? "").split(" ").flatMap((stroke) => {
    const points = (stroke.match(/../g) ?? []).map(
      ([column, row]): Point => [x + (Number(column) - 2) * STEP, y + (Number(row) - 3) * STEP],
    );
    return points.slice(1).map((point, index) => line(paint, points[index]!, point, 2.6));
  });
}
