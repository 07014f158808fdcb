import { buildProduct } from "./build/product.ts";
import { fail } from "./run.ts";

await buildProduct().catch((error: Error) => {
  // A bundler's message names the line at fault, and its own stack would only hide that.
  if ("errors" in error) fail(error.message);
  throw error;
});
await import("../src/local/cli.ts");
