// The API's reference: RapiDoc, which draws the OpenAPI document in the reader's browser.
import { readFileSync } from "node:fs";
import { emit } from "./output.ts";
import { versioned } from "./shell.ts";

export function buildReference(): void {
  emit("public/reference/rapidoc.js", readFileSync("node_modules/rapidoc/dist/rapidoc-min.js", "utf8"));
  const page = readFileSync("src/web/reference.html", "utf8");
  emit("public/reference/index.html", page.replace("{script}", versioned("/reference/rapidoc.js")));
}
