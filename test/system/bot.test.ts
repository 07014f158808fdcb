import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { playToTheEnd } from "../../scripts/play-bot.ts";
import { Site } from "../../src/bot/site.ts";
import { listen, serveSite, temporaryFolder } from "../support/site.ts";

const OPERATOR_TOKEN = "a-secret-for-the-operator";
const site = await serveSite({ OPERATOR_TOKEN });
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

function startBot(folder, ...options) {
  const child = spawn(process.execPath, ["bin/gounki.js", "bot", ...options], {
    env: { ...process.env, DATA_DIR: folder },
    detached: true,
  });
  const bot = {
    output: "",
    ended: once(child, "close"),
    // The command starts the bot as a process of its own, in the same group.
    kill: () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid, "SIGKILL"),
    async challenge() {
      await eventually(() => bot.output).toContain("/c/");
      return `/api/challenges/${/\/c\/(\w+)/.exec(bot.output)[1]}`;
    },
  };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (bot.output += chunk));
  onTestFinished(() => void bot.kill());
  return bot;
}

const keyFile = (folder) => join(folder, "bot", readdirSync(join(folder, "bot"))[0]);

test("the bot answers offers, plays a whole game and a rematch, and carries on after a kill", async () => {
  const folder = temporaryFolder();
  const first = startBot(folder, site.origin, "--level", "2");
  const challenge = await first.challenge();
  expect((await site.call("GET", challenge)).body).toMatchObject({ name: "Computer 2", bot: true, public: true });
  expect(statSync(keyFile(folder)).mode & 0o777).toBe(0o600);

  const joined = (await site.call("POST", `${challenge}/accept`, { body: { name: "Zoé" } })).body;
  const path = `/api/games/${joined.game.id}`;
  const read = async () => (await site.call("GET", path, { headers: { "cache-control": "no-cache" } })).body;
  const offer = (kind) => site.call("POST", `${path}/offers`, { token: joined.seat.token, body: { kind } });
  await eventually(async () => (await read()).turn).toBe(joined.seat.color);
  await offer("draw");
  await eventually(async () => (await read()).lastOffer?.outcome).toBe("declined");

  first.kill();
  await first.ended;
  const second = startBot(folder, site.origin, "--level", "2");
  expect(await second.challenge()).toBe(challenge);
  await playToTheEnd(site.origin, joined);
  expect((await site.call("GET", `/g/${joined.game.id}`)).text).toContain("Computer 2 (bot)");

  await offer("rematch");
  await eventually(async () => (await read()).rematch).toBeTruthy();
  const { rematch } = await read();
  await eventually(() => second.output).toContain(`/g/${rematch}`);
}, 90_000);

test("a closed challenge is posted again, and a replaced key stops the bot with advice", async () => {
  const folder = temporaryFolder();
  const first = startBot(folder, site.origin);
  const closed = await first.challenge();
  first.kill();
  const token = readFileSync(keyFile(folder), "utf8").trim();
  await site.call("DELETE", closed, { token });

  const second = startBot(folder, site.origin, "--name", "Hal");
  expect((await site.call("GET", await second.challenge())).body).toMatchObject({ name: "Hal", status: "open" });
  await site.call("POST", "/api/me/key", { token, headers: { "idempotency-key": crypto.randomUUID() } });
  expect((await second.ended)[0]).toBe(1);
  expect(second.output).toContain("Put the present key there");
}, 90_000);

test("the bot accepts an invitation, and stops for good once the operator has removed its challenge", async () => {
  const folder = temporaryFolder();
  const bot = startBot(folder, site.origin);
  const challenge = await bot.challenge();
  const token = (await site.call("POST", "/api/players", { body: {} })).body.key;
  const { game, seat } = (await site.call("POST", `${challenge}/accept`, { token, body: {} })).body;
  const [opponent] = (await site.call("GET", "/api/me/opponents", { token })).body.opponents;
  await site.call("POST", "/api/challenges", { token, body: { opponent: opponent.id, clock: null, color: "white" } });
  const listed = async () => (await site.call("GET", "/api/me/games", { token })).body.games;
  await eventually(async () => (await listed()).find(({ clock }) => !clock)?.players.black).toEqual({
    name: "Computer 3",
    bot: true,
  });

  await site.call("POST", `${challenge}/takedown`, { token: OPERATOR_TOKEN, body: {} });
  await site.call("POST", `/api/games/${game.id}/resign`, { token: seat.token });
  for (const run of [() => bot, () => startBot(folder, site.origin)]) {
    const stopping = run();
    expect([(await stopping.ended)[0], stopping.output]).toEqual([1, expect.stringContaining("operator removed")]);
  }
}, 90_000);

test("a request outlasts a dropped connection, and waits as long as a 429 asks, under one retry key", async () => {
  const seen = [];
  const origin = await listen((request, response) => {
    seen.push({ key: request.headers["idempotency-key"], at: Date.now() });
    if (seen.length === 1) response.writeHead(429, { "retry-after": "2" }).end();
    else if (seen.length === 2) request.socket.destroy();
    else response.writeHead(200, { "content-type": "application/json" }).end("7");
  });
  expect(await new Site(origin).call("POST", "/")).toBe(7);
  expect(new Set(seen.map(({ key }) => key)).size).toBe(1);
  expect(seen[1].at - seen[0].at).toBeGreaterThanOrEqual(2000);
}, 30_000);

test.each([
  [[], "Give one site"],
  [[site.origin, "--level", "6"], "from 1 to 5"],
])("bad arguments are explained (%#)", async (options, advice) => {
  const bot = startBot(temporaryFolder(), ...options);
  expect([(await bot.ended)[0], bot.output]).toEqual([1, expect.stringContaining(advice)]);
});
