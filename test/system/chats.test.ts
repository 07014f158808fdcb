import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { guessFormat, plainForText } from "../../src/server/channels/chats.ts";
import { verdict } from "../support/client.ts";
import { receiver, serveSite } from "../support/site.ts";

const site = await serveSite();

test.each([
  ["https://discord.com/api/webhooks/1/x", "discord"],
  ["https://discord.com/api/webhooks/1/x/slack", "slack"],
  ["https://hooks.slack.com/services/T/B/x", "slack"],
  ["https://api.telegram.org/bot1:x/sendMessage?chat_id=2", "telegram"],
  ["https://ntfy.sh/topic", "text"],
  ["https://ntfy.example.org/topic", "text"],
  ["https://example.org/ntfy.sh", "standard"],
])("%s is taken for %s", (url, format) => expect(guessFormat(new URL(url))).toBe(format));

/** What chat apps pick out of plain text. */
const LIVE = /[@#$]\w|(^|\s)\/\w|:\/\/|\w[.。]\w|\]\(|<\w|\d{3}[ -]?\d{3}/;
const NOISY = [
  "@everyone",
  "#tag",
  "$USD",
  "/start",
  "tg://x",
  "evil.org",
  "evil。org",
  "10.1.2.3",
  "[a](b)",
  "<b>",
  "+1 212-555-0123",
];

test.each(NOISY)("%s is disarmed, and reads the same", (text) => {
  expect([LIVE.test(text), LIVE.test(plainForText(text))]).toEqual([true, false]);
  expect(plainForText(text).replaceAll("\u200b", "")).toBe(text);
});

test("a move can still be copied from plain text", () => {
  for (const move of ["b2-b3", "c3*c4,c5"]) expect(plainForText(move)).toBe(move);
});

/** Each service's own rules, and where it finds the text. */
const SERVICES = {
  discord: {
    path: "/api/webhooks/1/x",
    read: ({ text }) => JSON.parse(text).content,
    allows: ({ headers }, text) => /^DiscordBot \(\S+, \S+\)$/.test(headers["user-agent"]) && text.length <= 2000,
  },
  telegram: {
    path: "/bot1:x/sendMessage?chat_id=-42&parse_mode=HTML&text=hello",
    read: ({ text }) => JSON.parse(text).text,
    allows: ({ url, text: body }, text) =>
      JSON.parse(body).chat_id === "-42" && !/parse_mode|hello/.test(url + body) && text.length <= 4096,
  },
  text: {
    path: "/topic",
    read: ({ text }) => text,
    allows: ({ headers, bytes }, text) =>
      headers["content-type"].startsWith("text/plain") && text.endsWith(headers.click) && bytes.length <= 4096,
  },
};

test.each(Object.entries(SERVICES))("%s takes the longest notification", async (format, { path, read, allows }) => {
  const chat = await receiver();
  chat.answer = (request) => (allows(request, read(request)) ? 200 : 400);
  const table = await site.start({ name: "@everyone" });
  await table.as("black", "PUT", "/webhook", { url: chat.url + path, format, messages: true });
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "@。語".repeat(166) });
  await expect.poll(async () => (await table.seat("black")).webhook.last).toMatchObject({ ok: true });
  const [notification, , link] = read(chat.accepted[0]).split("\n");
  expect(notification).toMatch(/^@\u200beveryone vs René: @\u200beveryone played b2\\?-b3\. Your turn, René\.$/);
  expect(link.replace(/^<|>$/g, "")).toBe(`${site.origin}/g/${table.id}`);
});

test("a Telegram URL that names no chat is refused, with the form to use", async () => {
  const table = await site.start();
  const url = `${(await receiver()).url}/bot1:x/sendMessage`;
  const answer = await table.as("black", "PUT", "/webhook", { url, format: "telegram" });
  expect([verdict(answer), answer.body.detail]).toEqual(["400 invalid_request", expect.stringContaining("?chat_id=")]);
});

test("a corrected URL keeps the backlog and the secret, which it cannot be used to learn", async () => {
  const [wrong, right] = [await receiver(), await receiver()];
  Object.assign(wrong, { answer: () => 429, headers: { "retry-after": "3600" } });
  const table = await site.start();
  const save = (method, { url }) => table.as("black", method, "/webhook", { url });
  expect(verdict(await save("PATCH", right))).toBe("409 no_channel");
  const { secret } = (await save("PUT", wrong)).body;
  await table.play("b2-b3", "a7-a6");
  await expect.poll(async () => (await table.seat("black")).webhook.last?.ok).toBe(false);

  expect((await save("PUT", wrong)).body.secret).toBe(secret);
  expect((await save("PATCH", wrong)).body.webhook.last.ok).toBe(false);
  expect((await save("PATCH", right)).text).not.toContain(secret);
  await expect.poll(() => right.accepted.length).toBe(2);
  const events = right.accepted.map(({ text, headers }) => new Webhook(secret).verify(text, headers));
  expect([events.map(({ data }) => data.move), wrong.attempts.length]).toEqual([["b2-b3", "a7-a6"], 1]);
  expect((await save("PUT", right)).body.secret).not.toBe(secret);
});

test("a chat is told only that the opponent wrote, until its player asks for more", async () => {
  const [chat, table] = [await receiver(), await site.start()];
  await table.as("black", "PUT", "/webhook", { url: chat.url, format: "text" });
  await table.as("white", "POST", "/messages", { text: "first secret" });
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "second secret" });
  await expect.poll(() => chat.accepted.length).toBe(2);
  for (const { text } of chat.accepted)
    expect([text.includes("Zoé sent a message."), text.includes("secret")]).toEqual([true, false]);

  expect((await table.as("black", "PATCH", "/webhook", { messages: true })).body.webhook).toMatchObject({
    format: "text",
    messages: true,
  });
  await table.as("black", "PATCH", "/webhook", { url: `${chat.url}/corrected`, format: "text" });
  await table.as("white", "POST", "/messages", { text: "for the room" });
  await expect.poll(() => chat.accepted[2]?.text).toContain("for the room");
});
