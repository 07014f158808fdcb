import { existsSync, readFileSync } from "node:fs";
import { transform } from "esbuild";
import { emit } from "./output.ts";
import { digestOf, type Page } from "./shell.ts";

/** The site's styles and the page's own as one file, which compresses better than two. Gives its path. */
export async function buildStylesheet(page: Page): Promise<string> {
  const sources = ["site", page].map((name) => `src/web/styles/${name}.css`).filter((path) => existsSync(path));
  const css = sources.map((path) => readFileSync(path, "utf8")).join("\n");
  const { code } = await transform(css, { loader: "css", minify: true });
  const path = `public/js/${digestOf(code)}.css`;
  emit(path, code);
  return path;
}
