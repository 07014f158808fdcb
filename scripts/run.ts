import { type SpawnSyncOptions, spawnSync } from "node:child_process";

export function fail(message: string, status = 1): never {
  console.error(message);
  process.exit(status);
}

/** Runs a program in the foreground, and ends this process if it fails. */
export function run(command: string, args: readonly string[], options: SpawnSyncOptions = {}): void {
  const shell = process.platform === "win32";
  const { status, error } = spawnSync(command, args, { stdio: "inherit", shell, ...options });
  if (status !== 0) fail(`${command} ${args.join(" ")} failed${error ? `: ${error.message}` : ""}`, status ?? 1);
}
