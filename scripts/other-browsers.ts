// One short visit in Firefox and in WebKit; npm run other-browsers -- -t WebKit runs only one.
import { buildProduct } from "./build/product.ts";
import { run } from "./run.ts";

await buildProduct();
run("vitest", ["run", "--config", "test/other-browsers/vitest.config.ts", ...process.argv.slice(2)]);
