// Plain JavaScript, because it runs on Nodes too old for the rest.
import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** This Node if it is recent enough, else one from conda-forge, kept in .node. @returns {string} */
export function findNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return process.execPath;
  const prefix = join(root, ".node");
  const node = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (!existsSync(node)) {
    console.error(`Node ${process.versions.node} is too old; trying micromamba to put Node 24 in ${prefix}`);
    spawnSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", "nodejs=24"], { stdio: [0, 2, 2] });
  }
  if (existsSync(node)) return node;
  console.error("Gounki needs Node 22.19 or later: see https://nodejs.org/en/download");
  process.exit(1);
}

/**
 * Runs a script as if it were this process: it gets our signals, and we end as it does.
 * @param {string} node @param {string[]} args @param {import("node:child_process").SpawnOptions} options @returns {void}
 */
export function runAndExit(node, args, options = {}) {
  const child = spawn(node, ["--disable-warning=ExperimentalWarning", ...args], { stdio: "inherit", ...options });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on("exit", (code) => process.exit(code ?? 1));
}
