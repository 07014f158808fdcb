// npm test runs every check; npm test -- <vitest arguments> runs only the tests named.
import { exec } from "node:child_process";
import { resolve } from "node:path";
import { buildProduct } from "./build/product.ts";
import { fail, run } from "./run.ts";

const PROJECTS = [".", "src/web", "src/web/tsconfig.workers.json", "scripts"];
const CHECKS = [
  "biome ci --error-on-warnings",
  "node scripts/check-imports.ts",
  ...PROJECTS.map((project) => `tsc -p ${project}`),
];

/** Whether a command passed. Its output is held until it ends, so that checks side by side do not mix theirs. */
const passes = (command: string): Promise<boolean> =>
  new Promise((settle) => {
    exec(command, (error, stdout, stderr) => {
      process.stdout.write(stdout + stderr);
      if (error) console.error(`${command} failed`);
      settle(!error);
    });
  });

const filter = process.argv.slice(2);
const [passed] = await Promise.all([Promise.all(filter.length === 0 ? CHECKS.map(passes) : []), buildProduct()]);
if (passed.includes(false)) fail("The tests were not run.");

// The system tests start wrangler many times, and each start would compile it again.
const env = { ...process.env, NODE_COMPILE_CACHE: resolve("node_modules/.cache/node") };
run("vitest", ["run", ...filter], { env });
