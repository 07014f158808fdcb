// The process that the crash test kills.
import { readFileSync } from "node:fs";
import { startServer } from "../../src/local/server.ts";

const { scriptPath, ...options } = JSON.parse(process.argv[2]!);
const { origin } = await startServer({ ...options, script: readFileSync(scriptPath, "utf8"), onLog: () => undefined });
console.log(`running at ${origin}`);
// It has its own process group, so it must notice by itself when the test is gone.
process.stdin.on("end", () => process.exit()).resume();
