import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { readyOrigin } from "../../scripts/ready.ts";
import { makeClient } from "../support/client.ts";
import { listen, temporaryFolder } from "../support/site.ts";

function isAlive(group: number) {
  // A process that has ended still answers signals until its parent collects it, so its state is read.
  const { stdout } = spawnSync("ps", ["-A", "-o", "pgid=,stat="], { encoding: "utf8" });
  return new RegExp(`^ *${group} +[^Z]`, "m").test(stdout);
}

async function npmStart(variables) {
  const child = spawn("npm", ["start"], {
    env: { ...process.env, ...variables },
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void (isAlive(child.pid) && process.kill(-child.pid, "SIGKILL")));
  const origin = await readyOrigin(child);
  expect(isAlive(child.pid)).toBe(true);
  async function ctrlC() {
    process.kill(-child.pid, "SIGINT");
    await expect.poll(() => isAlive(child.pid)).toBe(false);
    await expect(fetch(origin)).rejects.toThrow();
  }
  return { origin, ctrlC, ...makeClient(origin) };
}

test("npm start keeps games over a restart, obeys a takedown, and leaves no process after Ctrl-C", async () => {
  const variables = { PORT: "0", DATA_DIR: temporaryFolder(), OPERATOR_TOKEN: "secret" };
  const first = await npmStart(variables);
  const table = await first.start();
  const game = await table.play("b2-b3");
  await first.ctrlC();

  const second = await npmStart(variables);
  expect((await second.call("GET", table.path)).body).toEqual(game);
  const takedown = spawn("npm", ["run", "takedown", "--", `${second.origin}/g/${table.id}`], {
    env: { ...process.env, ...variables },
    stdio: "ignore",
  });
  expect([await once(takedown, "exit"), (await second.call("GET", table.path)).status]).toEqual([[0, null], 410]);
  await second.ctrlC();
});

test("a port in use is named as the cause", async () => {
  const { port } = new URL(await listen(() => undefined));
  const env = { ...process.env, PORT: port, DATA_DIR: temporaryFolder() };
  const { status, stderr } = spawnSync(process.execPath, ["src/local/cli.ts"], { env, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
});
