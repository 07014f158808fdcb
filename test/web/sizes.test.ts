import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const zipped = (path: string) => gzipSync(readFileSync(`public${path}`)).length;

test("the widget is one file of at most 26 KB gzipped", () => {
  expect(zipped("/widget.js")).toBeLessThanOrEqual(26_000);
  expect(readFileSync("public/widget.js", "utf8")).not.toMatch(/\bfrom ?"\.|\bimport ?"/);
});
