import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { readyOrigin } from "../../scripts/ready.ts";
import { makeClient } from "../support/client.ts";
import { listen, temporaryFolder } from "../support/site.ts";

function isAlive(group: number) {
  // A process that has ended still answers signals until its parent collects it, so its state is read.
  const { stdout } = spawnSync("ps", ["-A", "-o", "pgid=,stat="], { encoding: "utf8" });
  return new RegExp(`^ *${group} +[^Z]`, "m").test(stdout);
}

async function npmRun(script, variables) {
  const child = spawn("npm", ["run", script], {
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
  return { origin, child, ctrlC, ...makeClient(origin) };
}

test("npm start keeps games over a restart, obeys a takedown, and leaves no process after Ctrl-C", async () => {
  const variables = { PORT: "0", DATA_DIR: temporaryFolder(), OPERATOR_TOKEN: "secret", CONTACT: "zoe@example.org" };
  const first = await npmRun("start", variables);
  const table = await first.start();
  const game = await table.play("b2-b3");
  await first.ctrlC();

  const second = await npmRun("start", variables);
  expect((await second.call("GET", table.path)).body).toEqual(game);
  const takedown = (...words) =>
    once(
      spawn("npm", ["run", "takedown", "--", ...words], { env: { ...process.env, ...variables }, stdio: "ignore" }),
      "exit",
    );
  expect([await takedown(`${second.origin}/g/${table.id}`), (await second.call("GET", table.path)).status]).toEqual([
    [0, null],
    410,
  ]);

  const { key } = (await second.call("POST", "/api/players", { body: {} })).body;
  const post = () => second.call("POST", "/api/challenges", { token: key, body: { clock: { perMove: 600 } } });
  expect([await takedown((await post()).body.challenge.url, "--bar"), (await post()).body.code]).toEqual([
    [0, null],
    "barred",
  ]);
  expect((await second.call("GET", "/api/contact")).body.contact).toBe(variables.CONTACT);
  await second.ctrlC();
});

test("npm run dev serves the same games again after a save, and leaves no process after Ctrl-C", async () => {
  const dev = await npmRun("dev", { PORT: "0", DATA_DIR: temporaryFolder() });
  const table = await dev.start();
  const game = await table.play("b2-b3");

  const restarted = readyOrigin(dev.child);
  // Only the file's date changes, since other tests are reading it.
  utimesSync("src/local/cli.ts", new Date(), new Date());
  expect((await makeClient(await restarted).call("GET", table.path)).body).toEqual(game);
  await dev.ctrlC();
});

test("a port in use is named as the cause", async () => {
  const { port } = new URL(await listen(() => undefined));
  const env = { ...process.env, PORT: port, DATA_DIR: temporaryFolder() };
  const { status, stderr } = spawnSync(process.execPath, ["src/local/cli.ts"], { env, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is in use`)]);
});
