import { readFileSync } from "node:fs";
import { GifReader } from "omggif";
import { expect } from "vitest";
import { button, PHONE, site, test, visitor } from "./visitor.ts";

test("a line is saved as a moving picture, whole or from the position shown", async () => {
  const record = encodeURIComponent("1. b1-c2+ b7-a6 2. c2-b3 *");
  const page = await visitor(PHONE, `${site.origin}/analysis#record=${record}&ply=2`);
  async function countFrames() {
    await button(page, "Make the picture").press("Enter");
    await page.getByAltText("The moves, one after another").evaluate((image) => image.decode());
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, /^Save the GIF/).press("Enter")]);
    expect(download.suggestedFilename()).toBe("gounki.gif");
    return new GifReader(readFileSync(await download.path())).numFrames();
  }
  await button(page, "Share").tap();
  await page.getByLabel("Share as").selectOption("Moving picture (GIF)");
  expect(await countFrames()).toBe(4);
  await page.getByLabel("Begin at the position shown").check();
  expect(await countFrames()).toBe(2);
});
