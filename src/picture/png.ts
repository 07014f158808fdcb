import { drawGround, drawPlay, type Scene } from "./drawing.ts";
import { COLOR_TABLE, rasterise } from "./raster.ts";
import type { Shape } from "./shapes.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "./size.ts";

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

const bigEndian = (word: number): number[] => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

function chunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(data.length + 12);
  bytes.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  bytes.set(data, 8);
  let crc = -1;
  for (let at = 4; at < data.length + 8; at++) crc = CRC_TABLE[(crc ^ bytes[at]!) & 255]! ^ (crc >>> 8);
  bytes.set(bigEndian(~crc), data.length + 8);
  return bytes;
}

const BITS_PER_PIXEL = 8;
const INDEXED_COLOR = 3;
const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

export async function encodePng(shapes: readonly Shape[], width: number, height: number): Promise<Blob> {
  const deflated = new Blob([rasterise(shapes, width, height)]).stream().pipeThrough(new CompressionStream("deflate"));
  const chunks = [
    chunk("IHDR", [...bigEndian(width), ...bigEndian(height), BITS_PER_PIXEL, INDEXED_COLOR, 0, 0, 0]),
    chunk("PLTE", COLOR_TABLE),
    chunk("IDAT", new Uint8Array(await new Response(deflated).arrayBuffer())),
    chunk("IEND", []),
  ];
  return new Blob([SIGNATURE, ...chunks], { type: "image/png" });
}

const shapesOf = (scene: Scene): Shape[] => [...drawGround(scene.orientation), ...drawPlay(scene)];

export const toPng = (scene: Scene): Promise<Blob> => encodePng(shapesOf(scene), PICTURE_WIDTH, PICTURE_HEIGHT);

/** Runs the painting code a few times, so that it is compiled before a picture is waited for. */
export function warmUpPainting(scene: Scene): void {
  for (let run = 0; run < 5; run++) rasterise(shapesOf(scene), PICTURE_WIDTH, PICTURE_HEIGHT);
}
