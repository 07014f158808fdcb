import { crc32, inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { parseCell, parsePosition, parseRecords, replay, START } from "../../src/engine/index.ts";
import { toDiagram } from "../../src/picture/diagram.ts";
import { centerOf, trailOf } from "../../src/picture/drawing.ts";
import { widgetSnippet } from "../../src/picture/embed.ts";
import { overlayOf } from "../../src/picture/overlay.ts";
import { toPng } from "../../src/picture/png.ts";
import { COLOR_TABLE } from "../../src/picture/raster.ts";
import { PALETTE } from "../../src/picture/shapes.ts";
import { SCALE } from "../../src/picture/size.ts";
import { toSvg } from "../../src/picture/svg.ts";

async function decode(blob: Blob) {
  const file = Buffer.from(await blob.arrayBuffer());
  const chunks = {};
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    const end = at + 8 + file.readUInt32BE(at);
    expect(file.readUInt32BE(end)).toBe(crc32(file.subarray(at + 4, end)));
    chunks[file.toString("latin1", at + 4, at + 8)] = file.subarray(at + 8, end);
  }
  const pixels = inflateSync(chunks.IDAT);
  const stride = chunks.IHDR.readUInt32BE(0) + 1;
  expect(pixels.length).toBe(stride * chunks.IHDR.readUInt32BE(4));
  return (x, y) => {
    const index = pixels[Math.floor(y * SCALE) * stride + 1 + Math.floor(x * SCALE)];
    return `#${chunks.PLTE.toString("hex", 3 * index, 3 * index + 3)}`;
  };
}

test.each(["white", "black"])(
  "a PNG seen by %s shows pieces by shape, and a bounce along its path",
  async (orientation) => {
    const [before, after] = replay("7s/8/8/8/8/1(RR)6/8/7R w", ["b3-b5"]);
    const colorAt = await decode(
      toPng({ position: after.position, orientation, trail: trailOf(before.position, after.move) }),
    );
    const on = (name, offset = 0) => colorAt(...centerOf(parseCell(name), orientation).map((value) => value + offset));
    expect([on("h8"), on("h8", 21), on("h1"), on("h1", 29)]).toEqual([
      PALETTE.black,
      PALETTE.black,
      PALETTE.white,
      PALETTE.light,
    ]);
    expect([on("a4"), on("b4"), on("b3", orientation === "white" ? 40 : -40), on("a1")]).toEqual([
      PALETTE.trail,
      PALETTE.dark,
      PALETTE.touched,
      PALETTE.dark,
    ]);
  },
);

test.each(["white", "black"])("a PNG seen by %s has the arrows, marked cells and glyph", async (orientation) => {
  const [node] = parseRecords("b2-b3? {[%cal Bd3d6] [%csl Yg5]}")[0].root.children;
  const colorAt = await decode(toPng({ position: node.position, orientation, overlay: overlayOf(node, orientation) }));
  const on = (name, dx = 0, dy = 0) => {
    const [x, y] = centerOf(parseCell(name), orientation);
    return colorAt(x + dx, y + dy);
  };
  expect([on("d4"), on("g5", 45), on("b3", -59, -50)]).toEqual([PALETTE.blue, PALETTE.yellow, PALETTE.red]);
  expect(COLOR_TABLE.length / 3).toBeLessThanOrEqual(256);
});

test("all eighteen stacks are drawn differently", () => {
  const stacks = ["R", "S", "RR", "RS", "SS", "RRR", "RRS", "RSS", "SSS"].flatMap((stack) => [
    stack,
    stack.toLowerCase(),
  ]);
  const pictures = stacks.map((stack) =>
    toSvg({ position: parsePosition(`(${stack})7/8/8/8/8/8/8/8 w`), orientation: "white" }),
  );
  expect(new Set(pictures).size).toBe(18);
});

test("the text diagram turns with its reader", () => {
  const lines = toDiagram(parsePosition(START), "black").split("\n");
  expect([lines[0], lines[8]]).toEqual(["1  R   S   R   S   R   S   R   S", "   h   g   f   e   d   c   b   a"]);
});

test("a comment cannot break out of a snippet", () => {
  expect(widgetSnippet("https://x", { moves: '{"><b>&} b2-b3' })).toContain(
    'moves="{&#34;&#62;&#60;b&#62;&#38;} b2-b3"',
  );
});
