import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { basename } from "node:path";

/**
 * If this process alone is killed, workerd would serve on, from a folder that is no longer locked. So a shell
 * waits for our end of a pipe to close, and then stops it. Windows ends a process's children by itself.
 */
export function preventOrphans(): void {
  if (process.platform === "win32") return;
  // Miniflare does not tell which process it starts.
  subscribe("child_process", (message) => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (!basename(child.spawnfile).startsWith("workerd")) return;
      const guard = spawn("/bin/sh", ["-c", `read line; kill -9 ${child.pid}`], {
        stdio: ["pipe", "ignore", "ignore"],
      });
      child.once("exit", () => guard.kill());
    });
  });
}
