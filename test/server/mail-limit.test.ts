import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { sendLetter } from "../../src/server/channels/email/mailer.ts";
import { removeMailTrouble } from "../../src/server/db/settings.ts";
import { MAX_ATTEMPTS } from "../../src/server/objects/outbox.ts";
import { settled, start, wake } from "./harness.ts";
import { confirmAddress, newAddress, postbox } from "./postbox.ts";

let day = Math.ceil(Date.now() / DAY);

/** Begins a day on which nothing has been sent, at noon. */
function limitTo(limit) {
  day += 10;
  vi.setSystemTime(day * DAY + 12 * HOUR);
  env.MAIL_DAILY_LIMIT = limit;
  onTestFinished(() => {
    env.MAIL_DAILY_LIMIT = undefined;
  });
}

const letter = (priority) =>
  sendLetter(env, {
    address: newAddress(),
    priority,
    oneClickUrl: (token) => `https://gounki.example.org/stop?token=${token}`,
    write: () => ({ subject: "Hello", text: "Hello", html: "Hello" }),
  });

const deliveredOfTen = async (priority) =>
  (await Promise.all(Array.from({ length: 10 }, () => letter(priority)))).filter(({ ok }) => ok).length;

const coded = (code) => Object.assign(new Error("refused"), { code });

test("confirmations get half of a day's mails, urgent ones the last quarter, and failures none", async () => {
  const { send } = postbox();
  limitTo("8");
  send.mockRejectedValueOnce(new Error("down"));
  expect((await letter("confirmation")).ok).toBe(false);
  await removeMailTrouble(env.DB);
  const delivered = [];
  for (const priority of ["confirmation", "ordinary", "urgent"]) delivered.push(await deliveredOfTen(priority));
  expect(delivered).toEqual([4, 2, 2]);
  expect((await letter("ordinary")).wait - (await letter("urgent")).wait).toBeGreaterThan(MINUTE);
  vi.setSystemTime((day + 1) * DAY);
  expect(await deliveredOfTen("urgent")).toBe(8);
});

test("a turn goes before a mail that waits, and the next day brings only what is still true", async () => {
  const { sent } = postbox();
  limitTo("2");
  const table = await start();
  await confirmAddress(table, "black", sent);
  await table.as("black", "POST", "/email/test");
  await settled(table);
  expect((await table.seat("black")).email).toMatchObject({
    enabled: true,
    last: { failure: { cause: "mail_limit" } },
  });
  for (const moves of [["b2-b3"], ["a7-a6", "b3-b4"], ["a6-a5", "h2-h3"]]) {
    await table.play(...moves);
    await settled(table);
  }
  const headlines = () => sent.map(({ text }) => text.split(".")[0]);
  expect(headlines()).toEqual(["Your turn"]);
  await wake(table);
  expect(headlines()).toEqual(["Your turn", "This is a test: notifications work", "Your turn"]);
});

test("a turn that met an outage does not wait behind mail that is due tomorrow", async () => {
  const { sent, send } = postbox();
  limitTo("2");
  const table = await start();
  await confirmAddress(table, "black", sent);
  await table.as("black", "POST", "/email/test").then(() => settled(table));
  send.mockRejectedValueOnce(coded("E_SENDER_NOT_VERIFIED"));
  await table.play("b2-b3").then(() => settled(table));
  await wake(table);
  expect([sent.map(({ text }) => text.split(".")[0]), Math.floor(Date.now() / DAY)]).toEqual([["Your turn"], day]);
});

test.each([
  ["E_RECIPIENT_SUPPRESSED", { failure: { cause: "mail_refused" }, final: true }],
  ["E_DAILY_LIMIT_EXCEEDED", { failure: { cause: "mail_limit" }, postponed: true, wait: HOUR }],
  ["E_SENDER_NOT_VERIFIED", { failure: { cause: "mail" }, postponed: true }],
])("Cloudflare's %s", async (code, result) => {
  postbox().send.mockRejectedValueOnce(coded(code));
  expect(await letter("urgent")).toMatchObject(result);
});

test("the operator's mistake turns no channel off, however often it is met", async () => {
  const { sent, send } = postbox();
  const table = await start();
  await confirmAddress(table, "black", sent);
  for (let count = 0; count <= MAX_ATTEMPTS; count++) send.mockRejectedValueOnce(coded("E_SENDER_NOT_VERIFIED"));
  await table.play("b2-b3");
  await settled(table);
  for (let count = 0; count < 4 * MAX_ATTEMPTS && sent.length === 0; count++) await wake(table);
  expect([sent.length, (await table.seat("black")).email.enabled]).toEqual([1, true]);
});
