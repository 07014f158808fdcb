import type { ChildProcess } from "node:child_process";

/** The address that a starting server prints. */
export const readyOrigin = (server: ChildProcess): Promise<string> =>
  new Promise((resolve, reject) => {
    server.on("exit", (code) => reject(new Error(`The server ended with ${code} before it was ready`)));
    server.stdout!.on("data", (chunk) => {
      const origin = /running at (http:\S+)/.exec(String(chunk))?.[1];
      if (origin) resolve(origin);
    });
  });
