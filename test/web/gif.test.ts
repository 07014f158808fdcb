import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { lineFrom, parseRecords, replay, START } from "../../src/engine/index.ts";
import { drawGround, drawPlay, type Scene } from "../../src/picture/drawing.ts";
import { COLOR_TABLE, rasterise } from "../../src/picture/raster.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../src/picture/size.ts";
import { framesOf, makeGif } from "../../src/web/share/gif.ts";
import { SHORT_GAME } from "../support/client.ts";

function stillOf(scene: Scene) {
  const raster = rasterise([...drawGround(scene.orientation), ...drawPlay(scene)], PICTURE_WIDTH, PICTURE_HEIGHT);
  const still = Buffer.alloc(4 * PICTURE_WIDTH * PICTURE_HEIGHT, 255);
  raster
    .filter((_, at) => at % (PICTURE_WIDTH + 1) > 0)
    .forEach((color, at) => {
      for (let channel = 0; channel < 3; channel++) still[4 * at + channel] = COLOR_TABLE[3 * color + channel]!;
    });
  return still;
}

/** Decodes the film, checks that each frame is its still picture, and gives the delays. */
async function watch(frames) {
  const film = await makeGif(frames, new AbortController().signal, () => {});
  const bytes = new Uint8Array(await film!.arrayBuffer());
  const reader = new GifReader(bytes);
  expect([reader.numFrames(), reader.loopCount(), bytes.at(-1)]).toEqual([frames.length, 0, 0x3b]);
  const screen = Buffer.alloc(4 * reader.width * reader.height);
  return frames.map(({ scene }, index) => {
    reader.decodeAndBlitFrameRGBA(index, screen);
    expect(screen.equals(stillOf(scene)), `frame ${index}`).toBe(true);
    return reader.frameInfo(index).delay;
  });
}

test("the drawing leaves a colour free for what has not changed", () => {
  expect(COLOR_TABLE.length / 3).toBeLessThan(256);
});

test("each frame of a game is its still picture, and the last one stays", async () => {
  const delays = await watch(framesOf(replay(START, SHORT_GAME), "black"));
  expect(delays).toEqual([...SHORT_GAME.map(() => 100), 400]);
});

test("arrows, marked cells and glyphs are drawn, given time, and wiped", async () => {
  const [{ root }] = parseRecords("1. b1-c2+ {[%cal Ga1h8][%csl Rd4]} b7-a6?! 2. c2-b3 {Words only} h7-g6");
  const frames = framesOf(lineFrom(root), "white");
  expect(frames.map(({ scene }) => scene.overlay!.length > 0)).toEqual([false, true, true, false, false]);
  expect(await watch(frames)).toEqual([100, 200, 200, 100, 400]);
});

test("a frame may change nothing", async () => {
  const [frame] = framesOf(replay(START, []), "white");
  expect(await watch([frame, frame])).toEqual([400, 400]);
});

test("other work runs between frames, and can stop the film", async () => {
  const stopping = new AbortController();
  const progress: number[] = [];
  const frames = Array(1000).fill(framesOf(replay(START, []), "white")[0]);
  setTimeout(() => stopping.abort());
  expect(await makeGif(frames, stopping.signal, (done) => progress.push(done))).toBeUndefined();
  expect(progress[0]).toBe(1);
  expect(progress.length).toBeLessThan(frames.length);
});
