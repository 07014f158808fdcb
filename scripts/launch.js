// Every npm script starts here, so that it works on a fresh clone: this finds a recent Node, installs
// the dependencies if they are stale, and runs scripts/<task>.ts. Plain JavaScript, for older Nodes.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const [task, ...args] = process.argv.slice(2);

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @returns {string} */
function findNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return process.execPath;
  const prefix = join(root, ".node");
  const node = join(prefix, process.platform === "win32" ? "node.exe" : "bin/node");
  if (!existsSync(node)) {
    console.error(`Node ${process.versions.node} is too old; trying micromamba to put Node 24 in .node`);
    spawnSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", "nodejs=24"], { stdio: [0, 2, 2] });
  }
  return existsSync(node) ? node : fail("Gounki needs Node 22.19 or later: see https://nodejs.org/en/download");
}

/** @param {NodeJS.ProcessEnv} env @returns {void} */
function install(env) {
  const stamp = join(root, "node_modules", ".installed");
  const lock = join(root, "package-lock.json");
  const wanted = createHash("sha256").update(readFileSync(lock)).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund", {
    cwd: root,
    env: { ...env, GOUNKI_INSTALLING: "1" },
    stdio: [0, 2, 2],
    shell: true,
  });
  if (status !== 0) fail("Installing the dependencies failed.");
  writeFileSync(stamp, wanted);
}

// The install above runs the `prepare` script, which would come back here.
if (process.env.GOUNKI_INSTALLING) process.exit(0);

const node = findNode();
const env = {
  ...process.env,
  PATH: [dirname(node), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_NO_SKILLS_UPDATE_PROMPTS: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};
install(env);

const script = join(root, "scripts", `${task}.ts`);
const child = spawn(node, ["--disable-warning=ExperimentalWarning", script, ...args], {
  cwd: root,
  env,
  stdio: "inherit",
});
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
  process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
