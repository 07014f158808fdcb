// npm run deploy: database, migrations, the store for backups, Worker, and a check. Run it again to upgrade.
// Arguments go to `wrangler deploy`.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { experimental_readRawConfig, unstable_readConfig } from "wrangler";
import { buildProduct } from "./build/product.ts";
import { adviceFor, problemsOf, stillUnset } from "./deploy-checks.ts";
import { checkSite } from "./operator/check.ts";
import { fail, run } from "./run.ts";

const args = process.argv.slice(2);
const config = unstable_readConfig({ config: "wrangler.toml" });
const vars = { ...config.vars, ...(process.env.LOCATION && { LOCATION: process.env.LOCATION }) };
const problems = problemsOf({ ...config, vars }, args);
if (problems.length > 0) fail(problems.join("\n"));

/** With no terminal to ask on, wrangler goes ahead. */
const runUnasked = (command: string[]): void => run("wrangler", command, { stdio: ["ignore", 1, 2] });

function list<Item>(command: string[], what: "D1" | "KV" | "secrets"): Item[] {
  const listing = spawnSync("wrangler", command, { encoding: "utf8", shell: process.platform === "win32" });
  const output = listing.stdout + listing.stderr;
  return listing.status === 0 ? JSON.parse(listing.stdout) : fail(`${output}\n${adviceFor(output, what)}`);
}

const findNamespace = (title: string): string | undefined =>
  list<{ id: string; title: string }>(["kv", "namespace", "list"], "KV").find((found) => found.title === title)?.id;

/** Makes whatever is missing, and gives the id of the namespace for backups. Both are found by name, since they outlive the Worker. */
function setUpStorage(): string {
  const name = config.d1_databases[0]!.database_name!;
  const title = `${config.name}-backups`;
  // Both are listed first, so that a token which lacks a right changes nothing.
  const databases = list<{ name: string }>(["d1", "list", "--json"], "D1");
  const namespace = config.kv_namespaces[0]!.id ?? findNamespace(title);
  if (!databases.some((database) => database.name === name)) {
    runUnasked(["d1", "create", name, "--no-update-config", ...(vars.LOCATION ? [`--location=${vars.LOCATION}`] : [])]);
  }
  if (!namespace) runUnasked(["kv", "namespace", "create", title, "--no-update-config"]);
  // Tables first, so that new code never meets old ones.
  runUnasked(["d1", "migrations", "apply", name, "--remote"]);
  return namespace ?? findNamespace(title) ?? fail(`The KV namespace ${title} is not listed yet. Run this again.`);
}

/** Uploads with a copy of the configuration, so that wrangler.toml stays as it is. Gives the site's first address. */
function upload(namespace: string): string | undefined {
  const { rawConfig } = experimental_readRawConfig({ config: "wrangler.toml" });
  // The copy lies beside the original, since its paths are relative.
  const copy = ".wrangler-deploy.json";
  const folder = mkdtempSync(join(tmpdir(), "gounki-deploy-"));
  const report = join(folder, "report.ndjson");
  process.on("exit", () => {
    for (const path of [copy, folder]) rmSync(path, { recursive: true, force: true });
  });
  writeFileSync(copy, JSON.stringify({ ...rawConfig, vars, kv_namespaces: [{ binding: "BACKUPS", id: namespace }] }));
  run("wrangler", ["deploy", "--config", copy, ...args], {
    env: { ...process.env, WRANGLER_OUTPUT_FILE_PATH: report },
  });
  const targets = readFileSync(report, "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).targets ?? []);
  return targets.find((target) => target.startsWith("https://"));
}

/** Sets the operator's token, and gives what to tell of it. */
function setOperatorToken(): string {
  const given = process.env.OPERATOR_TOKEN;
  const token = given || randomBytes(24).toString("hex");
  run("wrangler", ["secret", "put", "OPERATOR_TOKEN"], { input: token, stdio: ["pipe", 1, 2] });
  process.env.OPERATOR_TOKEN = token;
  if (given) return "OPERATOR_TOKEN is set to the one in your environment.";
  return `Your operator's token is shown only this once. Keep it like a password, since it opens every game:\n  OPERATOR_TOKEN=${token}`;
}

const customDomain = config.routes?.flatMap((route) =>
  typeof route === "object" && "custom_domain" in route && route.custom_domain ? `https://${route.pattern}` : [],
)[0];
if (customDomain) process.env.SITE_URL ||= customDomain;
await buildProduct();

if (args.includes("--dry-run")) run("wrangler", ["deploy", ...args]);
else {
  const uploadedTo = upload(setUpStorage());
  const site = process.env.SITE_URL ? new URL(process.env.SITE_URL).origin : uploadedTo;
  const secrets = list<{ name: string }>(["secret", "list"], "secrets").map(({ name }) => name);
  // Anyone may be able to read the logs of these services.
  const mayShowToken = process.env.OPERATOR_TOKEN || !(process.env.GITHUB_ACTIONS || process.env.GITLAB_CI);
  if (!secrets.includes("OPERATOR_TOKEN") && mayShowToken) {
    // It comes last, however this ends, so that it is neither missed nor lost.
    const news = setOperatorToken();
    secrets.push("OPERATOR_TOKEN");
    process.on("exit", () => console.log(`\n${news}`));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  }
  console.log(
    site ? `\nChecking ${site}` : "\nThe site's address is not known, so check it with: npm run check -- <site>",
  );
  const works = !site || (await checkSite(site, { isNew: true }));
  const unset = stillUnset({ ...config, vars }, secrets);
  if (unset.length > 0) console.log(`\nStill unset; docs/deploying.md says how to set each:\n  ${unset.join("\n  ")}`);
  if (!works) fail(`\nThe upload worked, but the check failed. To try it again: npm run check -- ${site}`);
}
