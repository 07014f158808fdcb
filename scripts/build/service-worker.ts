import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { PAGE_TITLES } from "../../src/text/site.ts";
import type { Release } from "../../src/web/service-worker/release.ts";
import { emit } from "./output.ts";
import { digestOf, integrityOf, versioned } from "./shell.ts";

/** An embedded board is its host's business, and a missing page has no address. */
const ONLINE_ONLY = ["embed", "missing"];

function describeRelease(): Release {
  const pages = Object.keys(PAGE_TITLES)
    .filter((page) => !ONLINE_ONLY.includes(page))
    .map((page) => {
      const html = readFileSync(`public/${page === "home" ? "index" : page}.html`, "utf8");
      return { address: page === "home" ? "/" : `/${page}`, html };
    });
  const named = (folder: string, pattern: RegExp): string[] =>
    readdirSync(`public${folder}`).flatMap((name) => (pattern.test(name) ? folder + name : []));
  const addresses = [
    ...named("/js/", /\.(js|css)$/),
    ...["/widget.js", "/widget-computer.js"].map(versioned),
    ...named("/", /\.(json|svg|png|webmanifest)$/),
  ];
  const files = Object.fromEntries(
    addresses.map((address) => [address, integrityOf(readFileSync(`public${address.split("?")[0]}`))]),
  );
  return {
    id: digestOf(JSON.stringify([pages, files])),
    pages: Object.fromEntries(pages.map(({ address, html }) => [address, /data-build="\w+"/.exec(html)![0]])),
    files,
  };
}

/** It lists the other files of `public`, so it is built after them. */
export async function buildServiceWorker(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: ["src/web/service-worker/index.ts"],
    bundle: true,
    minify: true,
    target: "es2022",
    define: { RELEASE: JSON.stringify(describeRelease()) },
    write: false,
  });
  emit("public/sw.js", outputFiles[0]!.text);
}
