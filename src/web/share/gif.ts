// A line of moves as a GIF that loops.

import { GifWriter } from "omggif";
import { type Color, type GameNode, isMoveNode } from "../../engine/index.ts";
import { drawGround, drawPlay, type Scene, trailOf } from "../../picture/drawing.ts";
import { overlayOf } from "../../picture/overlay.ts";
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

const SECONDS = { move: 1, annotated: 2, last: 4 };

/** A frame for each position of a line. The last one stays longer, to show where the loop ends. */
export const framesOf = (line: readonly GameNode[], orientation: Color): Frame[] =>
  line.map((node) => {
    const trail = isMoveNode(node) ? trailOf(node.parent.position, node.move) : undefined;
    const overlay = overlayOf(node, orientation);
    const kind = overlay.length > 0 ? "annotated" : "move";
    const seconds = SECONDS[node === line.at(-1) ? "last" : kind];
    return { scene: { position: node.position, orientation, trail, overlay }, seconds };
  });

/** Lets the page paint and answer. A timer would do, but a tab in the background gets only one a second. */
const yieldToPage = (): Promise<void> =>
  new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(null);
  });

/** Makes the GIF, telling how many frames are done. Gives nothing once `signal` is aborted. */
export async function makeGif(
  frames: readonly Frame[],
  signal: AbortSignal,
  onProgress: (done: number) => void,
): Promise<Blob | undefined> {
  const parts: BlobPart[] = [];
  for (const part of encodeGif(frames)) {
    onProgress(parts.push(part));
    await yieldToPage();
    if (signal.aborted) return undefined;
  }
  return new Blob(parts, { type: "image/gif" });
}
