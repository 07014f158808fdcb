// npm test runs every check; npm test -- <vitest arguments> runs only the tests named.
import { buildProduct } from "./build/product.ts";
import { run } from "./run.ts";

const PROJECTS = [".", "src/web", "src/web/tsconfig.workers.json", "scripts"];

const filter = process.argv.slice(2);
await buildProduct();
if (filter.length === 0) {
  run("biome", ["ci", "--error-on-warnings"]);
  for (const project of PROJECTS) run("tsc", ["-p", project]);
}
run("vitest", ["run", ...filter]);
