import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { nextDigestTime } from "../../src/server/channels/email/subscription.ts";
import { headsOf } from "../../src/server/objects/outbox.ts";
import { mailLinksTo } from "../../src/server/subscribers/addresses.ts";
import { verdict } from "../support/client.ts";
import { call, outside, settled, skip, socketTo, start, until } from "./harness.ts";
import { newPlayer, once } from "./people.ts";
import { confirmAddress, newAddress, postbox, replyTo } from "./postbox.ts";

/** Waits until these games, and then their player, have nothing that is due. */
async function quiet(player, ...tables) {
  for (const table of tables) await settled(table);
  await until(async () => {
    const queues = await runInDurableObject(player.stub, (_, { storage: { sql } }) => {
      return JSON.parse(sql.exec("SELECT json FROM documents WHERE name = 'state'").one().json).queues;
    });
    const isQuiet = headsOf(queues).every(({ due }) => due > Date.now());
    if (!isQuiet) await runDurableObjectAlarm(player.stub);
    return isQuiet;
  });
}

/** A player with a confirmed address, and games in which it is their turn. `first` is what confirming sent. */
async function reader(games = 0, settings = {}, terms = {}) {
  const { sent } = postbox();
  const player = await newPlayer();
  const tables = [];
  while (tables.length < games) tables.push(await player.start(terms));
  await quiet(player, ...tables);
  const address = newAddress();
  expect((await player.call("PUT", "/email", { address, ...settings })).status).toBe(202);
  await quiet(player);
  const confirmation = sent.pop();
  const token = /confirm=(\w+)/.exec(confirmation.text)[1];
  const { proof } = (await call("POST", "/api/mail/confirm", { body: { token } })).body;
  await quiet(player);
  async function mails(...more) {
    await quiet(player, ...tables, ...more);
    return sent.splice(0);
  }
  const email = async () => (await player.call("GET", "")).body.email;
  return { player, tables, address, proof, sent, confirmation, first: sent.splice(0), mails, email };
}

/** Enters a new address, and gives the mail that it gets. */
async function askToMove({ player, mails }) {
  const address = newAddress();
  expect((await player.call("PUT", "/email", { address })).status).toBe(202);
  return { address, mail: (await mails())[0] };
}
const confirmBy = ({ text }) => call("POST", "/api/mail/confirm", { body: { token: /confirm=(\w+)/.exec(text)[1] } });

const gamesIn = (mail) => [...mail.text.matchAll(/\/g\/(\w+)#seat/g)].map(([, id]) => id);
const idsOf = (tables) => tables.map(({ id }) => id).sort();
const oneClick = (mail) => /org(.*)>/.exec(mail.headers["List-Unsubscribe"])[1];
const subscription = async (mail) => (await call("GET", oneClick(mail).replace("unsubscribe", "subscription"))).body;

test("each game's mail has its own seat, and no mail leads to the player or another game", async () => {
  const { player, tables, first, confirmation } = await reader(2);
  expect(first.flatMap(gamesIn).sort()).toEqual(idsOf(tables));
  expect(JSON.stringify([confirmation, first])).not.toContain(player.key.slice(3, 19));
  const mail = JSON.stringify(first.find(({ text }) => text.includes(tables[0].id)));
  expect(mail).toContain(tables[0].tokens.white);
  expect(mail).not.toContain(tables[1].id);
});

test("many waiting turns make one list, and saving the settings again sends nothing", async () => {
  const { player, tables, first, address, mails } = await reader(4);
  expect(first.map((mail) => gamesIn(mail).sort())).toEqual([idsOf(tables)]);
  await player.call("PUT", "/email", { address });
  expect(await mails()).toEqual([]);
  await player.call("POST", "/email/test");
  expect((await mails()).map(({ subject }) => subject)).toEqual(["Gounki: a test"]);
});

test("a proof works both ways, and an address on both the seat and the player gets one mail", async () => {
  const { player, tables, address, proof, mails, sent } = await reader(1);
  await tables[0].play("b2-b3");
  expect((await tables[0].as("white", "PUT", "/email", { address, proof })).status).toBe(200);
  await tables[0].play("a7-a6");
  expect(await mails()).toHaveLength(1);
  const known = await confirmAddress(await start(), "black", sent);
  expect((await player.call("PUT", "/email", known)).status).toBe(200);
});

test("a reply from the player's address plays or is answered, and a stranger's is refused", async () => {
  const { tables, first, mails } = await reader(1);
  expect(await replyTo(first[0], "b2-b3", { from: "other@example.org" })).toBeDefined();
  await replyTo(first[0], "b2-b3?");
  const [question] = await mails();
  expect(question.text).toContain("Did you mean b2-b3?");
  await replyTo(question, "yes");
  expect((await tables[0].read()).moves).toEqual(["b2-b3"]);
});

test("each game's messages are mailed once", async () => {
  const { tables, mails } = await reader(2);
  const quoted = [];
  for (const [round, moves] of [
    ["b2-b3", "a7-a6"],
    ["b3-b4", "a6-a5"],
  ].entries()) {
    for (const [game, table] of tables.entries()) {
      await table.as("black", "POST", "/messages", { text: `note ${game}${round}` });
      await table.play(...moves);
      quoted.push((await mails()).flatMap(({ text }) => text.match(/note \d+/g)));
    }
  }
  expect(quoted).toEqual([["note 00"], ["note 10"], ["note 01"], ["note 11"]]);
});

test("two games' mails that are on their way together both count their messages", async () => {
  const { player, tables, address, mails } = await reader(2);
  const [watched, other] = tables;
  const socket = await socketTo(watched, watched.tokens.white);
  for (const table of tables) await table.as("black", "POST", "/messages", { text: "old note" });
  await watched.play("b2-b3", "a7-a6");
  await quiet(player, watched);

  // The held mail has a queue of its own, so the other can set out beside it.
  const { send } = postbox();
  const slow = [];
  send.mockImplementation(async (mail) => {
    if (mail.to !== address) return;
    slow.push(mail);
    while (slow.length < 2) await scheduler.wait(2);
  });
  skip(6 * MINUTE);
  await runDurableObjectAlarm(player.stub);
  await other.play("b2-b3", "a7-a6");
  await until(() => slow.length === 2);
  await mails();
  for (const table of tables) await table.play("b3-b4", "a6-a5");
  await mails();
  skip(6 * MINUTE);
  await mails();
  expect([slow.map(({ text }) => text.includes("old note")), socket.closed]).toEqual([
    [true, true, false, false],
    undefined,
  ]);
});

test("unsubscribing stops one game's mail, until the player asks for it again", async () => {
  const { player, tables, first, mails, email } = await reader(2);
  const mail = first.find(({ text }) => text.includes(tables[0].id));
  expect((await subscription(mail)).subscribed).toBe(true);
  await call("POST", oneClick(mail));
  expect([(await subscription(mail)).subscribed, (await email()).stopped]).toEqual([false, [tables[0].id]]);
  for (const table of tables) await table.play("b2-b3", "a7-a6");
  expect((await mails()).flatMap(gamesIn)).toEqual([tables[1].id]);
  await player.call("DELETE", `/email/stopped?game=${tables[1].id}`);
  expect([await mails(), (await email()).stopped]).toEqual([[], [tables[0].id]]);
  await player.call("DELETE", "/email/stopped");
  expect((await mails()).flatMap(gamesIn)).toEqual([tables[0].id]);
  await tables[0].play("b3-b4", "a6-a5");
  expect((await mails()).flatMap(gamesIn)).toEqual([tables[0].id]);
});

test("blocking the address pauses the player's mail, and allowing it tells of the turn that waits", async () => {
  const { player, tables, first, mails, email } = await reader(1);
  await call("POST", `${oneClick(first[0])}&scope=all`);
  expect(await email()).toMatchObject({ enabled: false, last: { failure: { cause: "unsubscribed" } } });
  expect(verdict(await player.call("POST", "/email/enable"))).toBe("403 address_blocked");
  await tables[0].play("b2-b3", "a7-a6");
  expect(await mails()).toEqual([]);
  await call("POST", `${oneClick(first[0])}&scope=none`);
  expect((await mails()).flatMap(gamesIn)).toEqual([tables[0].id]);
});

test("the digest comes each morning that a game waits, leaves out muted games, and can be stopped", async () => {
  vi.setSystemTime(nextDigestTime(Date.now(), "UTC") + HOUR);
  const { player, tables, mails, email } = await reader(3, { mode: "digest" });
  await player.call("PUT", `/muted/${tables[2].id}`);
  await tables[0].play("b2-b3", "a7-a6");
  await tables[1].play("b2-b3");
  expect(await mails()).toEqual([]);
  skip(DAY);
  const [digest, ...others] = await mails();
  expect([gamesIn(digest), others]).toEqual([[tables[0].id], []]);

  await tables[0].play("b3-b4");
  await settled(tables[0]);
  skip(DAY);
  expect(await mails()).toEqual([]);
  await tables[1].play("a7-a6");
  await settled(tables[1]);
  skip(DAY);
  expect((await mails()).map(gamesIn)).toEqual([[tables[1].id]]);

  await call("POST", oneClick(digest));
  skip(DAY);
  expect([await mails(), (await email()).enabled, (await subscription(digest)).subscribed]).toEqual([[], false, false]);
  await player.call("POST", "/email/enable");
  expect(await mails()).toHaveLength(1);
  skip(DAY);
  expect(await mails()).toHaveLength(1);
});

test.each([
  ["digest", 3600, 1],
  ["digest", 3 * 86_400, 0],
  ["reminders", 3600, 0],
])("in the mode %s, a turn of %i seconds gets %i mail", async (mode, perMove, count) => {
  const { tables, mails } = await reader(1, { mode }, { clock: { perMove } });
  await tables[0].play("b2-b3", "a7-a6");
  expect(await mails()).toHaveLength(count);
});

test.each([
  ["2026-06-01T03:00Z", "UTC", "2026-06-01T08:00Z"],
  ["2026-06-01T07:00Z", "UTC", "2026-06-02T08:00Z"],
  ["2026-06-01T12:00:30Z", "Asia/Kolkata", "2026-06-02T02:30Z"],
  ["2026-03-28T07:00Z", "Europe/Paris", "2026-03-29T06:00Z"],
  ["2026-10-24T06:00Z", "Europe/Paris", "2026-10-25T07:00Z"],
])("after %s, the next digest in %s is at %s", (now, zone, due) => {
  expect(nextDigestTime(Date.parse(now), zone)).toBe(Date.parse(due));
});

const askForLink = (address) => call("POST", "/api/mail/link", { body: { address } });
const recover = (token) => call("POST", "/api/mail/recover", { body: { token } });

async function mailedToken({ address, sent }) {
  await askForLink(address);
  return /recover=(\w+)/.exec((await until(() => sent.pop())).text)[1];
}

test("a mailed link gives the key once, and an unknown address gets the same answer", async () => {
  const me = await reader();
  const token = await mailedToken(me);
  expect(token).not.toContain(me.player.key.slice(3, 19));
  const answers = await Promise.all([recover(token), recover(token)]);
  expect(answers.map(({ body }) => body.key ?? body.code).sort()).toEqual(["bad_link", me.player.key]);
  const [unknown, known] = [await askForLink(newAddress()), await askForLink(me.address)];
  expect([unknown.status, unknown.text]).toEqual([known.status, known.text]);
});

test.each([
  ["half an hour", () => skip(31 * MINUTE)],
  ["a new key", (player) => player.call("POST", "/key", undefined, once())],
  ["removing the address", (player) => player.call("DELETE", "/email")],
  ["confirming another address", async (_, me) => confirmBy((await askToMove(me)).mail)],
])("a mailed link is dead after %s", async (_, end) => {
  const me = await reader();
  const token = await mailedToken(me);
  await end(me.player, me);
  expect((await recover(token)).body.code).toBe("bad_link");
});

test("an inbox gets five links a day, and one that is unconfirmed gets none", async () => {
  const { player, address, mails } = await reader();
  for (let count = 0; count < 7; count++) await mailLinksTo(env, address);
  expect(await mails()).toHaveLength(5);
  const other = newAddress();
  await player.call("PUT", "/email", { address: other });
  await mailLinksTo(env, other);
  expect((await mails()).map(({ subject }) => subject)).toEqual(["Confirm your address for Gounki"]);
});

test("the confirmed address serves until the new one is confirmed, and outlasts a typo", async () => {
  const me = await reader(1);
  const { player, tables, mails, email } = me;
  const typo = await askToMove(me);
  await tables[0].play("b2-b3", "a7-a6");
  expect([typo.mail.to, (await mails())[0].to]).toEqual([typo.address, me.address]);
  expect(await email()).toMatchObject({ address: me.address, confirmed: true, next: { address: typo.address } });
  await player.call("PUT", "/email", { address: me.address });
  expect([(await email()).next, (await confirmBy(typo.mail)).body.code]).toEqual([undefined, "bad_link"]);

  const moved = await askToMove(me);
  expect((await confirmBy(moved.mail)).body.address).toBe(moved.address);
  expect((await mails()).map(({ to }) => to)).toEqual([moved.address]);
  await mailLinksTo(env, me.address);
  await mailLinksTo(env, moved.address);
  expect((await mails()).map(({ to }) => to)).toEqual([moved.address]);
});

test("a new address that is refused says so, and the old one stays on", async () => {
  const me = await reader();
  env.EMAIL.send.mockRejectedValueOnce({ code: "E_RECIPIENT_SUPPRESSED" });
  await askToMove(me);
  expect(await me.email()).toMatchObject({ enabled: true, last: { ok: true }, next: { failed: true } });
});

test("a muted game's unsubscribe page does not say that its mail is on", async () => {
  const { player, tables, first } = await reader(1);
  await player.call("PUT", `/muted/${tables[0].id}`, {});
  expect((await subscription(first[0])).subscribed).toBe(false);
});

test("a webhook that hangs holds up no mail", async () => {
  const { player, tables, sent } = await reader(1);
  const hanging = Promise.withResolvers();
  outside(() => hanging.promise.then(() => new Response()));
  await player.call("PUT", "/webhook", { url: "https://hanging.example.org/" });
  await tables[0].play("b2-b3", "a7-a6");
  await until(() => sent.length > 0);
  hanging.resolve();
  expect(sent[0].text).toContain("from a7 to a6");
});
