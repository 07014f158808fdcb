import { execFile } from "node:child_process";

export const OPERATOR_TOKEN = "a-long-secret-for-the-operator";

/** Runs one of the operator's commands, and gives what it printed. */
export const run = (command, args, token = OPERATOR_TOKEN) =>
  new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      [`scripts/${command}.ts`, ...args],
      { env: { ...process.env, OPERATOR_TOKEN: token } },
      (error, stdout, stderr) => resolve(error ? `failed: ${stderr}${stdout}` : stdout),
    ),
  );
