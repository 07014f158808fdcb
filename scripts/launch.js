// Every npm script starts here, so that it works on a fresh clone: this finds a recent Node, installs
// the dependencies if they are stale, and runs scripts/<task>.ts. It is plain JavaScript, for older Nodes.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findNode, root, runAndExit } from "../bin/recent-node.js";
import { listLanguages } from "./list-languages.js";

const [task, ...args] = process.argv.slice(2);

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
  if (status !== 0) process.exit(status ?? 1);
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
// Under `prepare`, npm has usually just installed; `npm pack` on a fresh clone has not.
if (process.env.npm_lifecycle_event !== "prepare" || !existsSync(join(root, "node_modules", "esbuild"))) install(env);
listLanguages(root);

runAndExit(node, [join(root, "scripts", `${task}.ts`), ...args], { cwd: root, env });
