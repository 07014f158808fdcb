import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

const zipped = (path: string) => gzipSync(readFileSync(`public${path}`)).length;

test("the widget is one file of at most 30 KB gzipped", () => {
  expect(zipped("/widget.js")).toBeLessThanOrEqual(30_000);
  expect(readFileSync("public/widget.js", "utf8")).not.toMatch(/\bfrom ?"\.|\bimport ?"/);
});

test("only the script that opens files holds the library that guesses their encoding", () => {
  const scripts = globSync("public/**/*.js").filter((path) => readFileSync(path, "utf8").includes("ISO-8859-2"));
  expect(scripts.map((path) => basename(path))).toEqual(["widget-decoder.js"]);
});
