import { resolve } from "node:path";
import { mailSettingProblems } from "../server/channels/email/settings.ts";
import { keepBeating } from "./heartbeat.ts";
import { preventOrphans } from "./orphans.ts";
import { startServer } from "./server.ts";

const USAGE = `Serves Gounki on 127.0.0.1. To run a bot instead, see "gounki bot --help".
It takes no arguments, only these variables:
  PORT=8787         the port, or 0 for any free one
  DATA_DIR=.data    where games are kept
  RATE_LIMITS=off   for benchmarks
  EXPLORER=on       shows all stored data and sent mail at /cdn-cgi/local/explorer
  OPERATOR_TOKEN    the secret that allows takedowns, backups and the status
  CONTACT           an address or URL where visitors can report something
  SMTP_URL          a server to send mail through, as smtp://127.0.0.1:1025
  MAIL_FROM         the address that mail comes from
  MAIL_REPLIES=off  mails do not invite a reply
  MAIL_DAILY_LIMIT  how many mails may go in a day`;

const WORKER_VARIABLES = [
  "OPERATOR_TOKEN",
  "CONTACT",
  "SMTP_URL",
  "MAIL_FROM",
  "MAIL_REPLIES",
  "MAIL_DAILY_LIMIT",
  "ALLOWANCE_FACTOR",
];

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

if (process.argv.length > 2) {
  if (!["--help", "-h"].includes(process.argv[2]!)) fail(USAGE);
  console.log(USAGE);
  process.exit(0);
}

const { PORT, DATA_DIR, RATE_LIMITS, EXPLORER } = process.env;
const port = Number(PORT || 8787);
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail(`PORT must be a number from 0 to 65535, not "${PORT}".`);
const dataDir = resolve(DATA_DIR || ".data");

const variables: Record<string, string> = {};
for (const name of WORKER_VARIABLES) if (process.env[name]) variables[name] = process.env[name];
const problems = mailSettingProblems(variables);
if (problems.length > 0) fail(problems.join("\n"));

preventOrphans();
const { origin } = await startServer({
  port,
  dataDir,
  rateLimits: RATE_LIMITS !== "off",
  explorer: EXPLORER === "on",
  variables,
}).catch((error: Error) =>
  fail(
    /already in use/i.test(error.message)
      ? `Port ${port} is in use. Choose another with PORT=.`
      : `Gounki could not start: ${error.message}`,
  ),
);

// Miniflare stops workerd on SIGINT and SIGTERM; a closed terminal should do the same.
process.on("SIGHUP", () => process.exit(0));
await keepBeating(origin);
console.log(`Gounki is running at ${origin}\nGames are kept in ${dataDir}. Ctrl-C stops it.`);
