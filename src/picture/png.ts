import { crc32, deflateSync } from "node:zlib";
import { drawGround, drawPlay, type Scene } from "./drawing.ts";
import { COLOR_TABLE, rasterise } from "./raster.ts";
import type { Shape } from "./shapes.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "./size.ts";

const bigEndian = (word: number): number[] => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

function chunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  bytes.set(bigEndian(crc32(bytes.subarray(4, -4))), data.length + 8);
  return bytes;
}

const BITS_PER_PIXEL = 8;
const INDEXED_COLOR = 3;
const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/** The default level makes a picture of 3.5 KB in place of 6, in three times the CPU. */
const COMPRESSION = { level: 3 };

const chunksOf = (shapes: readonly Shape[], width: number, height: number): Uint8Array<ArrayBuffer>[] => [
  chunk("IHDR", [...bigEndian(width), ...bigEndian(height), BITS_PER_PIXEL, INDEXED_COLOR, 0, 0, 0]),
  chunk("PLTE", COLOR_TABLE),
  chunk("IDAT", deflateSync(rasterise(shapes, width, height), COMPRESSION)),
  chunk("IEND", []),
];

export const encodePng = (shapes: readonly Shape[], width: number, height: number): Blob =>
  new Blob([SIGNATURE, ...chunksOf(shapes, width, height)], { type: "image/png" });

const shapesOf = (scene: Scene): Shape[] => [...drawGround(scene.orientation), ...drawPlay(scene)];

export const toPng = (scene: Scene): Blob => encodePng(shapesOf(scene), PICTURE_WIDTH, PICTURE_HEIGHT);

/** Runs the painting code a few times, so that it is compiled before a picture is waited for. */
export function warmUpPainting(scene: Scene): void {
  for (let run = 0; run < 10; run++) chunksOf(shapesOf(scene), PICTURE_WIDTH, PICTURE_HEIGHT);
}
