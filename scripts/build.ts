import { buildPackage } from "./build/package.ts";
import { buildProduct } from "./build/product.ts";

await buildProduct();
await buildPackage();
