// The long checks; npm run test:slow -- <vitest arguments> runs only the tests named.
import { buildProduct } from "./build/product.ts";
import { run } from "./run.ts";

await buildProduct();
run("vitest", ["run", "--config", "test/slow/vitest.config.ts", ...process.argv.slice(2)]);
