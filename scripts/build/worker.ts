import { build } from "esbuild";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { emit } from "./output.ts";

export async function bundleWorker(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker"],
    external: ["cloudflare:*", "node:*"],
    write: false,
  });
  return outputFiles[0]!.text;
}

/** The Worker for local use, and its bindings, so that an installed copy needs no wrangler. */
export async function buildWorker(): Promise<void> {
  emit("dist/worker.js", await bundleWorker("src/server/index.ts"));
  const { workerOptions } = unstable_getMiniflareWorkerOptions("wrangler.toml");
  const { compatibilityDate, compatibilityFlags, d1Databases, kvNamespaces, durableObjects, ratelimits, assets } =
    workerOptions;
  const bindings = {
    compatibilityDate,
    compatibilityFlags,
    // Not the id, which a deployment may write into wrangler.toml: local games must stay where they are.
    d1Databases: Object.keys(d1Databases ?? {}),
    kvNamespaces: Object.keys(kvNamespaces ?? {}),
    durableObjects,
    ratelimits,
    assets: { ...(assets as object), directory: undefined },
  };
  emit("dist/bindings.json", JSON.stringify(bindings));
}
