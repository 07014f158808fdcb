import { buildProduct } from "./build/product.ts";

await buildProduct().catch((error: Error) => {
  // esbuild has already shown its errors, each with its line.
  if ("errors" in error) process.exit(1);
  throw error;
});
await import("../src/local/cli.ts");
