import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { utimesSync } from "node:fs";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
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
  const organiser = (await second.call("POST", "/api/players", { body: {} })).body.key;
  const terms = { name: "Club", clock: { perMove: 86_400 } };
  const organise = () => second.call("POST", "/api/tournaments", { token: organiser, body: terms });
  const { url } = (await organise()).body.tournament;
  expect([await takedown(url, "--bar"), (await organise()).status]).toEqual([[0, null], 403]);
  expect([await takedown(url, "--unbar"), (await organise()).status]).toEqual([[0, null], 201]);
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

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function serve(env, stderr = "ignore") {
  const child = spawn(process.execPath, ["src/local/cli.ts"], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", stderr],
  });
  onTestFinished(() => void (isAlive(child.pid) && process.kill(-child.pid, "SIGKILL")));
  return child;
}

test("a first start answers only once it is ready, refuses a second server, and leaves no lock when killed", async () => {
  const env = { ...process.env, PORT: `${await freePort()}`, DATA_DIR: temporaryFolder() };
  const origin = `http://127.0.0.1:${env.PORT}`;
  const first = serve(env);
  const firstAnswer = await vi.waitFor(() => fetch(`${origin}/api/challenges`), { timeout: 30_000, interval: 5 });
  expect(firstAnswer.status).toBe(200);
  expect((await fetch(`${origin}/rules`)).headers.get("strict-transport-security")).toBeNull();
  const table = await makeClient(origin).start();

  const second = serve({ ...env, PORT: "0" }, "pipe");
  const [complaint, [status]] = await Promise.all([text(second.stderr), once(second, "exit")]);
  expect([status, complaint]).toEqual([1, expect.stringContaining(`another server is using ${env.DATA_DIR}`)]);
  const game = await table.play("b2-b3");

  // Node alone is killed, and workerd must follow it.
  first.kill("SIGKILL");
  await expect.poll(() => isAlive(first.pid)).toBe(false);
  expect((await makeClient(await readyOrigin(serve(env))).call("GET", table.path)).body).toEqual(game);
});

test("a takedown names the rest of a chain of rematches, and removes it later, past games that are gone", async () => {
  const env = { ...process.env, PORT: "0", DATA_DIR: temporaryFolder(), OPERATOR_TOKEN: "secret".repeat(8) };
  const origin = await readyOrigin(serve(env));
  const { call, start } = makeClient(origin);
  const table = await start();
  const ids = [table.id];
  let tokens = [table.tokens.white, table.tokens.black];
  while (ids.length < 4) {
    const path = `/api/games/${ids.at(-1)}`;
    await call("POST", `${path}/resign`, { token: tokens[0] });
    const { offer } = (await call("POST", `${path}/offers`, { token: tokens[0], body: { kind: "rematch" } })).body;
    await call("POST", `${path}/offers/${offer.id}/accept`, { token: tokens[1] });
    const next = (token) =>
      vi.waitUntil(async () => (await call("GET", `${path}/seat`, { token })).body.rematch, 20_000);
    const seats = await Promise.all(tokens.map(next));
    ids.push(seats[0].id);
    tokens = seats.map(({ token }) => token);
  }
  async function takedown(id, ...flags) {
    const words = ["scripts/takedown.ts", `${origin}/g/${id}`, ...flags];
    return (await promisify(execFile)(process.execPath, words, { env })).stdout.match(/(?<=\/g\/)\w+/g);
  }
  const statuses = () => Promise.all(ids.map(async (id) => (await call("GET", `/api/games/${id}`)).status));

  expect(await takedown(ids[2])).toEqual([ids[0], ids[1], ids[3]]);
  expect(await takedown(ids[1])).toEqual([ids[0], ids[3]]);
  expect(await statuses()).toEqual([200, 410, 410, 200]);
  await takedown(ids[1], "--chain");
  expect(await statuses()).toEqual([410, 410, 410, 410]);
});
