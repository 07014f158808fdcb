import { GifWriter } from "omggif";
import { drawGround, drawPlay, type Scene } from "../../picture/drawing.ts";
import { COLOR_TABLE, rasterise } from "../../picture/raster.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../picture/size.ts";

export interface Frame {
  scene: Scene;
  seconds: number;
}

/** The drawing leaves the last colour free. It lets the frame before show through. */
const UNCHANGED = 255;
const LOOP_FOR_EVER = 0;
const KEEP_FRAME = 1;
/** A row of the raster has one byte before its pixels. */
const ROW = PICTURE_WIDTH + 1;

const PALETTE = Array.from({ length: 256 }, (_, index) =>
  COLOR_TABLE.slice(3 * index, 3 * index + 3).reduce((color, channel) => (color << 8) | channel, 0),
);

interface Patch {
  left: number;
  top: number;
  width: number;
  height: number;
  pixels: number[];
}

/** The smallest rectangle that turns one raster into the next. */
function patchBetween(before: Uint8Array | undefined, after: Uint8Array): Patch {
  let [left, top, right, bottom] = [PICTURE_WIDTH - 1, PICTURE_HEIGHT - 1, 0, 0];
  for (let y = 0; y < PICTURE_HEIGHT; y++) {
    for (let x = 0, at = y * ROW + 1; x < PICTURE_WIDTH; x++, at++) {
      if (before?.[at] === after[at]) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  // A frame has at least one pixel, even if nothing changed.
  const width = Math.max(right - left, 0) + 1;
  const height = Math.max(bottom - top, 0) + 1;
  const pixels: number[] = [];
  for (let y = top; y < top + height; y++) {
    const start = y * ROW + 1 + left;
    for (let at = start; at < start + width; at++) pixels.push(before?.[at] === after[at] ? UNCHANGED : after[at]!);
  }
  return { left, top, width, height, pixels };
}

/** The bytes of a GIF that loops, a frame at a time, so that the caller can pause or stop between two. */
export function* encodeGif(frames: readonly Frame[]): Generator<Uint8Array<ArrayBuffer>> {
  // A pixel takes twelve bits at worst.
  const buffer = new Uint8Array(2 * PICTURE_WIDTH * PICTURE_HEIGHT);
  const writer = new GifWriter(buffer, PICTURE_WIDTH, PICTURE_HEIGHT, { palette: PALETTE, loop: LOOP_FOR_EVER });
  let shown: Uint8Array | undefined;
  for (const [index, { scene, seconds }] of frames.entries()) {
    const raster = rasterise([...drawGround(scene.orientation), ...drawPlay(scene)], PICTURE_WIDTH, PICTURE_HEIGHT);
    const { left, top, width, height, pixels } = patchBetween(shown, raster);
    const options = { delay: seconds * 100, disposal: KEEP_FRAME, transparent: shown && UNCHANGED };
    writer.addFrame(left, top, width, height, pixels, options);
    if (index === frames.length - 1) writer.end();
    yield buffer.slice(0, writer.getOutputBufferPosition());
    writer.setOutputBufferPosition(0);
    shown = raster;
  }
}
