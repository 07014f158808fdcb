// The process that the crash test kills. It loads while the one before it still serves, then waits for its options.
import { readFileSync } from "node:fs";
import { startServer } from "../../src/local/server.ts";

process.stdin.once("data", async (line) => {
  const { scriptPath, ...options } = JSON.parse(String(line));
  const { origin } = await startServer({
    ...options,
    script: readFileSync(scriptPath, "utf8"),
    onLog: () => undefined,
  });
  console.log(`running at ${origin}`);
});
// It has its own process group, so it must notice by itself when the test is gone.
process.stdin.on("end", () => process.exit());
