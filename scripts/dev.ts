// Runs `npm start` afresh at each change. A new process is needed because the build itself imports from src.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { listLanguages } from "./list-languages.js";

const SOURCES = [
  "{src,scripts/build}/**/*.*",
  "migrations/*.sql",
  "public/{puzzles.json,*.webmanifest}",
  "wrangler.toml",
];
const POLL_MILLISECONDS = 300;

/** Polling sees new folders and editors that save by renaming, on every system, and loses no save during a build. */
const sourceDates = (): string =>
  globSync(SOURCES)
    .map((path) => `${path} ${statSync(path, { throwIfNoEntry: false })?.mtimeMs}`)
    .sort()
    .join("\n");

function serve(): ChildProcess {
  const args = [...process.execArgv, "scripts/start.ts", ...process.argv.slice(2)];
  return spawn(process.execPath, args, { stdio: "inherit" }).on("exit", (code) => {
    if (code === 1) console.error("Not serving. Save a file to try again, or stop with Ctrl-C.");
  });
}

async function stop(server: ChildProcess): Promise<void> {
  if (server.kill()) await once(server, "exit");
}

let served = sourceDates();
let server = serve();

process.on("exit", () => server.kill());
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

for (;;) {
  await setTimeout(POLL_MILLISECONDS);
  listLanguages(".");
  const saved = sourceDates();
  if (saved === served) continue;
  served = saved;
  console.log("\nRebuilding…");
  await stop(server);
  server = serve();
}
