import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { playToTheEnd } from "../../scripts/play-bot.ts";
import { Site } from "../../src/bot/site.ts";
import { listen, serveSite, temporaryFolder } from "../support/site.ts";

const site = await serveSite();
const eventually = (read) => expect.poll(read, { timeout: 20_000 });

function startBot(folder, ...options) {
  const child = spawn(process.execPath, ["src/bot/cli.ts", ...options], { env: { ...process.env, DATA_DIR: folder } });
  const bot = {
    output: "",
    ended: once(child, "close"),
    kill: () => child.kill("SIGKILL"),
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
