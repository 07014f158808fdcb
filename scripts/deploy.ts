// npm run deploy: database, migrations, Worker. Run it again to upgrade. Arguments go to `wrangler deploy`.
import { spawnSync } from "node:child_process";
import { unstable_readConfig } from "wrangler";
import { buildProduct } from "./build/product.ts";
import { adviceFor, problemsOf } from "./deploy-checks.ts";
import { fail, run } from "./run.ts";

const args = process.argv.slice(2);
const config = unstable_readConfig({ config: "wrangler.toml" });
const problems = problemsOf(config, args);
if (problems.length > 0) fail(problems.join("\n"));
await buildProduct();

if (!args.includes("--dry-run")) {
  const name = config.d1_databases[0]!.database_name!;
  const listing = spawnSync("wrangler", ["d1", "list", "--json"], {
    encoding: "utf8",
    shell: process.platform === "win32",
  });
  const output = listing.stdout + listing.stderr;
  if (listing.status !== 0) fail(`${output}\n${adviceFor(output)}`);
  const databases: { name: string }[] = JSON.parse(listing.stdout);
  if (!databases.some((database) => database.name === name)) {
    run("wrangler", ["d1", "create", name, "--no-update-config"]);
  }
  // Tables first, so that new code never meets old ones. With no terminal to ask on, wrangler goes ahead.
  run("wrangler", ["d1", "migrations", "apply", name, "--remote"], { stdio: ["ignore", 1, 2] });
}
run("wrangler", ["deploy", ...args]);
