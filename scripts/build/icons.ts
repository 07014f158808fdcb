import { makeStack } from "../../src/engine/stack.ts";
import { drawStack } from "../../src/picture/drawing.ts";
import { encodePng } from "../../src/picture/png.ts";
import { type Box, box } from "../../src/picture/shapes.ts";
import { SCALE } from "../../src/picture/size.ts";
import { toMarkup } from "../../src/picture/svg.ts";
import { emit } from "./output.ts";

const PIXELS = 512;
const SIDE = 130;

function drawIcon(zoom: number): Box[] {
  const center = [SIDE / 2, SIDE / 2] as const;
  const shapes = [box("goal", center, SIDE), ...drawStack(makeStack("white", 1, 1), center)] as Box[];
  return shapes.map(({ paint, x, y, width, radius }) => box(paint, [x * zoom, y * zoom], width * zoom, radius * zoom));
}

export async function buildIcons(): Promise<void> {
  emit(
    "public/icon.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 110 110">${toMarkup(drawIcon(1))}</svg>`,
  );
  emit("public/icon.png", await encodePng(drawIcon(PIXELS / SCALE / SIDE), PIXELS, PIXELS).bytes());
}
