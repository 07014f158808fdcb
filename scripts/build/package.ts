import { copyFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { run } from "../run.ts";
import { emit } from "./output.ts";
import { packagedWidget } from "./widget.ts";

/** What `npm pack` ships beside the site: Node strips no types inside node_modules. */
export async function buildPackage(): Promise<void> {
  for (const folder of ["dist/lib", "dist/types"]) rmSync(folder, { recursive: true, force: true });
  await build({
    entryPoints: { engine: "src/engine/index.ts", computer: "src/computer/index.ts" },
    outdir: "dist/lib",
    bundle: true,
    // One engine for both, so that there is one error class.
    splitting: true,
    format: "esm",
  });
  await build({
    entryPoints: { cli: "src/local/cli.ts", bot: "src/bot/cli.ts" },
    outdir: "dist",
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });

  run("tsc", ["-p", "scripts/tsconfig.types.json"]);
  emit("dist/lib/widget.js", await packagedWidget());
  copyFileSync("scripts/build/widget.d.ts.txt", "dist/types/widget.d.ts");
}
