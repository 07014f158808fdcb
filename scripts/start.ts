import { buildProduct } from "./build/product.ts";

await buildProduct();
await import("../src/local/cli.ts");
