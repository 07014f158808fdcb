import { spawn } from "node:child_process";
import { globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OBJECTS_A_PAGE } from "../../src/api/backup.ts";
import { startServer } from "../../src/local/server.ts";
import { makeClient, SHORT_GAME, verdict } from "../support/client.ts";
import { inbox } from "../support/local-mail.ts";
import { OPERATOR_TOKEN, run } from "../support/operator.ts";
import { receiver, serveSite, startSite, temporaryFolder } from "../support/site.ts";

const variables = { OPERATOR_TOKEN, MAIL_DAILY_LIMIT: "100" };
const [old, fresh] = [await serveSite(variables), await serveSite(variables)];

const once = () => ({ "idempotency-key": crypto.randomUUID() });

test("a running site is restored at another address, where every kind of link works", async () => {
  const file = join(temporaryFolder(), "site.backup");
  const { key } = (await old.call("POST", "/api/players", { body: { name: "Zoé" } })).body;
  const terms = { clock: { perMove: 600 } };
  const { challenge } = (await old.call("POST", "/api/challenges", { token: key, body: terms, headers: once() })).body;
  const playing = await old.create(terms, key);
  await playing.join();
  const mailbox = inbox(old.origin);
  await playing.as("white", "PUT", "/email", { address: mailbox.address });
  const token = /confirm=(\w+)/.exec((await mailbox.next()).text)[1];
  await old.call("POST", `${playing.path}/email/confirm`, { body: { token } });
  await mailbox.next();
  const hook = await receiver();
  hook.answer = () => 503;
  await playing.as("black", "PUT", "/webhook", { url: hook.url });
  await playing.as("black", "POST", "/messages", { text: "Bonne partie à toi" });
  const saved = await playing.play("b2-b3", "a7-a6");
  const turnMail = await mailbox.next();
  const finished = await old.start({ listed: true });
  const record = await finished.play(...SHORT_GAME);
  const removed = await old.start();
  await old.call("DELETE", removed.path, { token: OPERATOR_TOKEN });
  const waiting = await Promise.all(Array.from({ length: OBJECTS_A_PAGE }, () => old.create()));
  const pushKey = (await old.call("GET", "/api/push/key")).body;
  await expect.poll(async () => (await playing.seat("black")).webhook.last?.ok).toBe(false);

  const status = await run("status", [old.origin]);
  expect(status).toContain(`Games in progress: 1\nGames waiting for an opponent: ${OBJECTS_A_PAGE}\nPlayers: 1`);
  expect(status).toContain(`Failing deliveries: 1\n  game ${playing.id}, black:webhook`);
  expect(status).toMatch(
    /Backlog: [1-9]\nLast backup: none yet\nMail used today: 3 of 100\nMisconfigured:\n {2}CONTACT/,
  );

  expect(await run("backup", [old.origin, file], "short")).toMatch(/^failed: OPERATOR_TOKEN is too short/);
  expect(await run("backup", [old.origin, file])).toContain("opens every seat");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await playing.as("black", "DELETE", "/webhook");
  const lost = await playing.play("b3-b4", "a6-a5");

  const whole = readFileSync(file, "utf8");
  for (const damaged of [whole.replace("Bonne", "Bonny"), whole.slice(0, whole.lastIndexOf("{"))]) {
    writeFileSync(`${file}.bad`, damaged);
    expect(await run("restore", [fresh.origin, `${file}.bad`])).toMatch(/^failed: Nothing was restored.*damaged/);
  }
  expect((await fresh.call("GET", "/api/archive")).body.games).toEqual([]);

  await fresh.call("GET", "/api/push/key");
  hook.answer = () => 200;
  expect(await run("restore", [fresh.origin, file])).toMatch(/^Restored \S+ to \S+$/m);
  const read = async (path, token?) => (await fresh.call("GET", path, { token })).body;
  const game = await read(playing.path);
  expect(game.moves).toEqual(saved.moves);
  expect(game.version).toBeGreaterThan(lost.version);
  expect(Date.parse(game.deadline) - Date.parse(saved.deadline)).toBeGreaterThan(0);
  expect(Date.parse(game.deadline)).toBeLessThan(Date.now() + 600_000);
  expect((await read(`${playing.path}/seat`, playing.tokens.black)).messages).toHaveLength(1);
  expect(await read(finished.path)).toEqual(record);
  expect(await read("/api/archive")).toEqual((await old.call("GET", "/api/archive")).body);
  expect((await read(removed.path)).code).toBe("removed");
  expect(await read("/api/push/key")).toEqual(pushKey);
  expect((await read("/api/me/games", key)).games).toMatchObject([
    { version: game.version, seat: { token: playing.tokens.white } },
  ]);
  expect((await read(`/api/challenges/${challenge.id}`)).url).toBe(`${fresh.origin}/c/${challenge.id}`);
  const taken = await fresh.call("POST", `/api/challenges/${challenge.id}/accept`, { body: {}, headers: once() });
  expect(taken.body.seat.url).toContain(fresh.origin);
  for (const { path, invite } of waiting) {
    expect(verdict(await fresh.call("POST", `${path}/join`, { body: { invite } }))).toBe("200");
  }
  const unsubscribe = /#unsubscribe=(\S+)/.exec(turnMail.text)[1];
  expect(verdict(await fresh.call("GET", `/api/mail/subscription?token=${unsubscribe}`))).toBe("200");

  await inbox(fresh.origin, mailbox.address).reply(turnMail, "f2-f3");
  await expect.poll(() => hook.accepted.map(({ text }) => JSON.parse(text).data.move)).toEqual(["f2-f3"]);

  expect(await run("restore", [fresh.origin, file])).toContain("stay as they are");
  expect((await read(playing.path)).moves).toEqual([...saved.moves, "f2-f3"]);
});

test.each(globSync("test/fixtures/backup-*.jsonl"))("the command restores %s whole", async (file) => {
  const { games } = JSON.parse(readFileSync(file.replace(/backup(.*)jsonl/, "stored$1json"), "utf8"));
  const site = await startSite(variables);
  onTestFinished(site.stop);
  expect(await run("restore", [site.origin, file])).toMatch(/^Restored \S+ to \S+$/m);
  const { id, tokens } = games.playing;
  await site.call("DELETE", `/api/games/${id}/webhook`, { token: tokens[0] });
  const move = await site.call("POST", `/api/games/${id}/moves`, { token: tokens[0], body: { move: "b3-b4", ply: 2 } });
  expect(move.body.moves).toEqual(["b2-b3", "a7-a6", "b3-b4", "a6-a5"]);
});

test("the objects are deleted, the site's own backup is downloaded, a restore is killed and taken up, and play goes on", async () => {
  const [dataDir, file] = [temporaryFolder(), join(temporaryFolder(), "stored.backup")];
  async function serve() {
    const { origin, miniflare } = await startServer({
      port: 0,
      dataDir,
      rateLimits: false,
      variables,
      onLog: () => undefined,
    });
    return {
      origin,
      stop: () => miniflare.dispose(),
      beat: () => fetch(`${origin}/cdn-cgi/local/scheduled`),
      ...makeClient(origin),
    };
  }
  const first = await serve();
  const { key } = (await first.call("POST", "/api/players", { body: {} })).body;
  const table = await first.create({ clock: { perMove: 86_400 } }, key);
  await table.join();
  await table.play("b2-b3", "a7-a6");
  for (let count = 0; count < 3 * OBJECTS_A_PAGE; count++) await first.create();
  expect(await run("backup", [first.origin, file, "--stored"])).toMatch(/^failed: .* has not finished a backup/);
  await first.beat();
  expect(await run("status", [first.origin])).toMatch(/Last backup: 0 h old, \d+ KB\n/);
  await first.stop();

  rmSync(join(dataDir, "do"), { recursive: true });
  const site = await serve();
  onTestFinished(site.stop);
  await site.beat();
  expect(await run("status", [site.origin])).toContain("from before the site lost its objects");
  expect(await run("backup", [site.origin, file, "--stored"])).toContain("Wrote");

  const restoring = spawn(process.execPath, ["scripts/restore.ts", site.origin, file], {
    env: { ...process.env, OPERATOR_TOKEN },
  });
  for await (const chunk of restoring.stdout) if (String(chunk).includes(": players")) restoring.kill("SIGKILL");
  expect(verdict(await site.call("GET", "/api/me", { token: key }))).toBe("503 restoring");
  expect(await run("status", [site.origin])).toContain("CLOSED since");
  expect(await run("restore", [site.origin, file])).toContain("Going on from where");
  const moved = await site.call("POST", `${table.path}/moves`, { token: key, body: { move: "b3-b4", ply: 2 } });
  expect(moved.body.moves).toEqual(["b2-b3", "a7-a6", "b3-b4"]);
  expect(await run("status", [site.origin])).toContain(`waiting for an opponent: ${3 * OBJECTS_A_PAGE}`);
  expect(await run("restore", [site.origin, "--abandon"])).toContain("is open");
  expect((await site.call("GET", table.path)).body.ply).toBe(3);
});
