// npm test runs every check; npm test -- <vitest arguments> runs only the tests named.
import { run } from "./run.ts";

const filter = process.argv.slice(2);
if (filter.length === 0) {
  run("biome", ["ci", "--error-on-warnings"]);
  for (const project of ["."]) run("tsc", ["-p", project]);
}
run("vitest", ["run", ...filter]);
