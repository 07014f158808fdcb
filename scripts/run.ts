import { type SpawnSyncOptions, spawnSync } from "node:child_process";

/** Runs a program in the foreground, and ends this process if it fails. */
export function run(command: string, args: readonly string[], options: SpawnSyncOptions = {}): void {
  const shell = process.platform === "win32";
  const { status, error } = spawnSync(command, args, { stdio: "inherit", shell, ...options });
  if (status === 0) return;
  console.error(`${command} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`);
  process.exit(status ?? 1);
}
