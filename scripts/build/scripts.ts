// Bundles code for the browser.
import { readFileSync } from "node:fs";
import { transform } from "esbuild";
import { build, type OutputChunk, type OutputOptions, type Plugin } from "rolldown";

type Constants = Record<string, unknown>;

/** The widget puts its styles into its own shadow root. */
const cssAsText: Plugin = {
  name: "css-as-text",
  load: {
    filter: { id: /\.css$/ },
    async handler(path) {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { code, moduleType: "text" };
    },
  },
};

/** Bundles a file of src/web. The first script is its own, and any others are the parts that it loads later. */
export async function bundleParts(entry: string, constants: Constants, output: OutputOptions): Promise<OutputChunk[]> {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const built = await build({
    input: `src/web/${entry}`,
    plugins: [cssAsText],
    external: ["/widget.js"],
    makeAbsoluteExternalsRelative: false,
    transform: { target: "es2022", define },
    output: { minify: true, comments: false, ...output },
    write: false,
  });
  return built.output.filter((file) => file.type === "chunk");
}

/** Bundles a file of src/web as one script. */
export async function bundle(
  entry: string,
  constants: Constants = {},
  format: "esm" | "iife" = "esm",
): Promise<string> {
  const [script] = await bundleParts(entry, constants, { format, codeSplitting: false });
  return script!.code;
}

/** Declares the constants that are known only once a script has been bundled, such as the sentences that it says. */
export const withConstants = (script: string, constants: Constants): string =>
  Object.entries(constants)
    .map(([name, value]) => `const ${name}=${JSON.stringify(value)};`)
    .join("") + script;
