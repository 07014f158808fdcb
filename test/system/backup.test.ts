import { execFile } from "node:child_process";
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OBJECTS_A_PAGE } from "../../src/api/backup.ts";
import { SHORT_GAME, verdict } from "../support/client.ts";
import { inbox } from "../support/local-mail.ts";
import { receiver, serveSite, startSite, temporaryFolder } from "../support/site.ts";

const OPERATOR_TOKEN = "a-long-secret-for-the-operator";
const variables = { OPERATOR_TOKEN, MAIL_DAILY_LIMIT: "100" };
const [old, fresh] = [await serveSite(variables), await serveSite(variables)];

const run = (command, args, token = OPERATOR_TOKEN) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [`scripts/${command}.ts`, ...args],
      { env: { ...process.env, OPERATOR_TOKEN: token } },
      (error, stdout, stderr) => resolve(error ? `failed: ${stderr}` : stdout),
    ),
  );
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
  expect(status).toMatch(/Backlog: [1-9]\nMail used today: 3 of 100\nMisconfigured:\n {2}CONTACT/);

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
  expect(await run("restore", [fresh.origin, file])).toContain("It had 0 already");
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

  expect(await run("restore", [fresh.origin, file])).toContain("Restored 0 of");
  expect((await read(playing.path)).moves).toEqual([...saved.moves, "f2-f3"]);
});

test.each(globSync("test/fixtures/backup-*.jsonl"))("the command restores %s whole", async (file) => {
  const { games } = JSON.parse(readFileSync(file.replace(/backup(.*)jsonl/, "stored$1json"), "utf8"));
  const site = await startSite(variables);
  onTestFinished(site.stop);
  expect(await run("restore", [site.origin, file])).toContain("It had 0 already");
  const { id, tokens } = games.playing;
  await site.call("DELETE", `/api/games/${id}/webhook`, { token: tokens[0] });
  const move = await site.call("POST", `/api/games/${id}/moves`, { token: tokens[0], body: { move: "b3-b4", ply: 2 } });
  expect(move.body.moves).toEqual(["b2-b3", "a7-a6", "b3-b4", "a6-a5"]);
});
