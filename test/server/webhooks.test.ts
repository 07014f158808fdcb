import { runInDurableObject } from "cloudflare:test";
import { expect, test, vi } from "vitest";
import { longGame } from "../../bench/long-game.ts";
import { Delivery } from "../../src/api/delivery.ts";
import { DAY, HOUR, MINUTE } from "../../src/game/limits.ts";
import { isAllowedDestination } from "../../src/server/channels/post.ts";
import { webhookBody } from "../../src/server/channels/webhook.ts";
import { isLocal } from "../../src/server/env.ts";
import { describeError } from "../../src/server/log.ts";
import { withRetries } from "../../src/server/objects/rpc.ts";
import { MAX_BACKLOG } from "../../src/server/room/tasks.ts";
import { table as pureTable } from "../game/table.ts";
import { verdict } from "../support/client.ts";
import {
  alarmOf,
  archived,
  call,
  create,
  evict,
  expectNoSecrets,
  outboxOf,
  outside,
  ring,
  roomOf,
  settled,
  skip,
  socketTo,
  start,
  until,
  wake,
} from "./harness.ts";

const HOOK = { url: "https://bot.example.org/secret-path" };

test.each([
  ...[
    "127.0.0.1",
    "127.1",
    "2130706433",
    "0x7f000001",
    "0177.0.0.1",
    "１２７.０.０.１",
    "10.0.0.1.",
    "8.8.8.8",
    "[::1]",
    "[::ffff:10.0.0.1]",
  ],
  ...[
    "localhost",
    "LOCALHOST.",
    "localhost..",
    "a.localhost",
    "printer.local",
    "db.internal",
    "router.home.arpa",
    "intranet",
  ],
  ...["user@example.org", "user:pass@example.org", "example.org@127.0.0.1"],
])("https://%s/ is no destination", (host) => {
  expect(isAllowedDestination(`https://${host}/`, false)).toBe(false);
});

test("a destination is public https, or loopback on a local site", () => {
  const urls = [
    "https://example.org:8443/x",
    "http://example.org/",
    "http://127.0.0.1:9/",
    "http://10.0.0.1/",
    "file:///x",
    "x",
  ];
  expect(urls.map((url) => isAllowedDestination(url, false))).toEqual([true, false, false, false, false, false]);
  expect(urls.map((url) => isAllowedDestination(url, true))).toEqual([true, false, true, false, false, false]);
  expect([isLocal({ LOCAL_ONLY: "true" }, "https://example.org"), isLocal({}, "http://127.0.0.1")]).toEqual([
    false,
    false,
  ]);
});

test("webhooks and push pass the same guard", async () => {
  const table = await start();
  const url = "http://127.0.0.1/";
  expect(verdict(await table.as("white", "PUT", "/webhook", { url }))).toBe("422 bad_destination");
  expect(verdict(await table.as("white", "PUT", "/push", { endpoint: url, keys: { p256dh: "", auth: "" } }))).toBe(
    "422 bad_destination",
  );
});

test("a bot gets each event as documented, with the game as it then stood and no secret", async () => {
  const sent = outside();
  const table = await create({ clock: { perMove: DAY / 1000 } });
  await table.as("white", "PUT", "/webhook", HOOK);
  await table.join();
  await table.as("black", "PUT", "/conditionals", { lines: [["b2-b3", "a7-a6"]], ply: 0 });
  await table.play("b2-b3");
  await table.agree("white", "takeback");
  skip(13 * HOUR);
  await ring(table);
  await settled(table);
  await table.as("black", "POST", "/resign");
  await settled(table);
  expect(sent.map(({ json: { type, data } }) => `${type} ${data.game.ply} ${data.yourTurn}`)).toEqual([
    "game.joined 0 true",
    "game.moved 1 false",
    "game.moved 2 true",
    "game.offer 2 true",
    "game.takeback 0 true",
    "game.reminder 0 true",
    "game.finished 0 false",
  ]);
  for (const { json, redirect } of sent) expect([Delivery.parse(json), redirect]).toEqual([json, "manual"]);
  expectNoSecrets(sent, table);
});

test("a body stays under 20 KB at ply 1,000", () => {
  const moves = longGame();
  const it = pureTable().play(...moves.slice(0, -2));
  it.do("white", "move", { move: moves.at(-2), ...it.seen(), message: "€".repeat(500) }).play(moves.at(-1));
  for (const event of it.events.slice(-3)) {
    expect(
      new TextEncoder().encode(
        JSON.stringify(
          webhookBody({ format: "standard", lang: "en" }, { kind: "event", event, color: "white" }, "https://x"),
        ),
      ).length,
    ).toBeLessThan(20_000);
  }
});

test("a reminder that could not go out is dropped once the player has moved", async () => {
  let status = 503;
  const sent = outside(() => new Response(null, { status }));
  const table = await start({ clock: { perMove: DAY / 1000 } });
  await table.as("white", "PUT", "/webhook", HOOK);
  await wake(table);
  status = 200;
  await table.play("b2-b3");
  await settled(table);
  await wake(table);
  expect(sent.map(({ json }) => json.type)).toEqual(["game.reminder", "game.moved"]);
});

test("retries start within 10 s, heed Retry-After, keep their id, and in the end disable", async () => {
  let headers = {};
  const sent = outside(() => new Response("private answer", { status: 503, headers }));
  const table = await start();
  await table.as("white", "PUT", "/webhook", HOOK);
  skip(0);
  await table.play("b2-b3");
  await settled(table);
  expect((await alarmOf(table)) - Date.now()).toBeLessThan(10_000);
  headers = { "retry-after": "7200" };
  await wake(table);
  expect((await outboxOf(table))[0].due - Date.now()).toBe(2 * HOUR);
  expect((await table.seat("white")).webhook).toMatchObject({
    enabled: true,
    last: { ok: false, failure: { status: 503 } },
  });

  for (let rings = 0; rings < 40 && (await outboxOf(table)).length > 0; rings++) await wake(table);
  expect([sent.length, new Set(sent.map((request) => request.headers.get("webhook-id"))).size]).toEqual([14, 1]);
  const seat = await table.seat("white");
  expect(seat.webhook.enabled).toBe(false);
  expect(JSON.stringify(seat)).not.toMatch(/private answer|secret-path|whsec/);
});

test("Discord's retry_after is heeded too", async () => {
  outside(() => Response.json({ retry_after: 90.5 }, { status: 429 }));
  const table = await start();
  await table.as("black", "PUT", "/webhook", { ...HOOK, format: "discord" });
  skip(HOUR);
  await table.play("b2-b3");
  await settled(table);
  expect((await outboxOf(table))[0].due - Date.now()).toBe(90_500);
});

test("410 disables a webhook until it is turned back on", async () => {
  let status = 410;
  const sent = outside(() => new Response(null, { status }));
  const table = await start();
  await table.as("white", "PUT", "/webhook", HOOK);
  for (const move of ["b2-b3", "a7-a6"]) await table.play(move).then(() => settled(table));
  expect([sent.length, (await table.seat("white")).webhook.enabled]).toEqual([1, false]);
  status = 204;
  await table.as("white", "POST", "/webhook/enable");
  await table.as("white", "POST", "/webhook/test");
  await settled(table);
  expect([sent[1].json.type, (await table.seat("white")).webhook]).toMatchObject([
    "game.test",
    { enabled: true, last: { ok: true } },
  ]);
});

test("what a webhook misses while off is counted, and neither a test nor a new PUT resets the count", async () => {
  let status = 410;
  outside(() => new Response(null, { status }));
  const table = await start();
  await table.as("white", "PUT", "/webhook", HOOK);
  for (const move of ["b2-b3", "a7-a6", "b3-b4"]) await table.play(move).then(() => settled(table));
  for (let count = 0; count < 20; count++) await table.as("white", "POST", "/webhook/test").then(() => settled(table));
  expect(verdict(await table.as("white", "POST", "/webhook/test"))).toBe("429 rate_limited");
  status = 204;
  expect((await table.as("white", "POST", "/webhook/enable")).body.webhook).toMatchObject({
    enabled: true,
    dropped: 3,
  });
  await table.as("white", "PUT", "/webhook", HOOK);
  expect((await table.seat("white")).webhook.dropped).toBe(3);
});

test("a notification that went stale while its chat room was down is counted", async () => {
  let status = 503;
  outside(() => new Response(null, { status }));
  const table = await start();
  await table.as("black", "PUT", "/webhook", { ...HOOK, format: "discord" });
  skip(HOUR);
  await table.play("b2-b3").then(() => settled(table));
  await table.play("a7-a6");
  status = 204;
  await wake(table);
  expect((await table.seat("black")).webhook.dropped).toBe(1);
});

test.each([
  [{ retryable: true }, true, 3],
  [{ retryable: true }, false, 1],
  [{ retryable: true, overloaded: true }, true, 1],
  [{}, true, 1],
])(
  "a call to a room that fails with %j, repeatable %s, is made %i times, ever more slowly",
  async (marks, repeatable, times) => {
    const pauses = [];
    vi.spyOn(scheduler, "wait").mockImplementation(async (pause) => void pauses.push(pause));
    const call = vi.fn().mockRejectedValue(Object.assign(new Error("lost"), marks));
    await expect(withRetries(call, { retry: repeatable })).rejects.toThrow("lost");
    expect(call).toHaveBeenCalledTimes(times);
    expect(pauses.map((pause, index) => pause > (pauses[index - 1] ?? 0))).toEqual(Array(times - 1).fill(true));
  },
);

test("a backlog is bounded, and says what it lost", async () => {
  outside(() => new Response(null, { status: 503 }));
  const table = await start();
  await table.as("white", "PUT", "/webhook", HOOK);
  skip(HOUR);
  await table.play(...longGame().slice(0, MAX_BACKLOG + 5));
  expect([(await outboxOf(table)).length, (await table.seat("white")).webhook.dropped]).toEqual([MAX_BACKLOG, 5]);
});

test("a move reads no more rows for a long backlog and many messages", async () => {
  outside(() => new Response(null, { status: 503 }));
  const table = await start();
  for (const color of ["white", "black"]) await table.as(color, "PUT", "/webhook", HOOK);
  skip(HOUR);
  for (let count = 0; count < 30; count++) await table.as("white", "POST", "/messages", { text: "hello" });
  await settled(table);
  await socketTo(table, table.tokens.black);
  await evict(table);
  const cursors = [];
  await runInDurableObject(roomOf(table), (_, { storage: { sql } }) => {
    const exec = sql.exec.bind(sql);
    sql.exec = (...query) => cursors[cursors.push(exec(...query)) - 1];
  });
  await table.play("b2-b3");
  const read = await runInDurableObject(roomOf(table), () => cursors.reduce((sum, { rowsRead }) => sum + rowsRead, 0));
  expect([cursors.length > 0, read <= 5]).toEqual([true, true]);
});

test("a destination that hangs holds up neither the other, nor the clock, nor the archive", async () => {
  let hanging = true;
  const sent = outside(async ({ url }) => {
    while (hanging && url.includes("slow")) await scheduler.wait(5);
    return new Response();
  });
  const table = await start({ clock: { perMove: 60 } });
  await table.as("white", "PUT", "/webhook", { url: "https://slow.example.org/" });
  await table.as("black", "PUT", "/webhook", HOOK);
  await table.play("b2-b3", "a7-a6");
  skip(HOUR);
  await ring(table);
  await until(async () => (await archived(table)).length === 1 && sent.length === 4);
  expect(sent.filter(({ url }) => url.includes("slow"))).toHaveLength(1);
  hanging = false;
  await settled(table);
});

test.each([
  [
    "https://discord.com/api/webhooks/1/abc",
    "content",
    "@\u200beveryone \\<@\u200b1\\> \\*\\*b\\*\\* vs René: @\u200beveryone \\<@\u200b1\\> \\*\\*b\\*\\* played b2\\-b3. Your turn, René.",
    { allowed_mentions: { parse: [] } },
  ],
  [
    "https://hooks.slack.com/services/T/B/x",
    "text",
    "@\u200beveryone &lt;@\u200b1&gt; **b** vs René: @\u200beveryone &lt;@\u200b1&gt; **b** played b2-b3. Your turn, René.",
    { mrkdwn: false },
  ],
])("%s gets only what needs the player, as harmless text", async (url, field, line, guards) => {
  const sent = outside();
  const table = await start({ name: "@everyone <@1> **b**" });
  await table.as("black", "PUT", "/webhook", { url });
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0, message: "<!channel>\n[x](https://evil.org)" });
  await settled(table);
  await table.play("a7-a6");
  await settled(table);
  expect(sent).toMatchObject([{ url: field === "content" ? `${url}?wait=true` : url, json: guards }]);
  const [first, quote, link] = sent[0].json[field].split("\n");
  expect([first, link.replace(/^<|>$/g, "")]).toEqual([line, `https://gounki.example.org/g/${table.id}`]);
  expect(quote).not.toMatch(/[^\\]<!channel|:\/\/|evil\.org/);
});

test("a logged error holds no address, URL or token", () => {
  const error = new Error("zoe@example.org at https://x.org/abc with 0123456789abcdefghjkmnpqrstvwxyz");
  expect(describeError(error)).toBe("Error: … at … with …");
});

test("a backlog's progress is stored while another channel hangs", async () => {
  const [slow, hanging] = [Promise.withResolvers(), Promise.withResolvers()];
  const sent = outside(({ url }) => (url.includes("slow") ? slow : hanging).promise.then(() => new Response()));
  const table = await start();
  await table.as("white", "PUT", "/webhook", { url: "https://hanging.example.org/" });
  await table.as("black", "PUT", "/webhook", { url: "https://slow.example.org/" });
  await table.play(...longGame().slice(0, 25));
  slow.resolve();
  await until(() => sent.filter(({ url }) => url.includes("slow")).length === 25);
  const stored = (await outboxOf(table)).filter(({ task }) => task.to === "black");
  hanging.resolve();
  await settled(table);
  expect(stored.length).toBeLessThan(10);
});

test.each([
  ["a chat waits minutes", "https://ntfy.sh/topic", true],
  ["a program is soon tried again", "https://bot.example.org/", false],
])("after a 429 that names no time, %s", async (_, url, isLong) => {
  outside(() => new Response(null, { status: 429 }));
  const table = await start();
  await table.as("black", "PUT", "/webhook", { url });
  await table.play("b2-b3");
  await settled(table);
  const [{ due }] = await outboxOf(table);
  expect(due - Date.now() > 4 * MINUTE).toBe(isLong);
});

test("one request sends at most 40 of a backlog, and the alarm goes on with the rest", async () => {
  const held = Promise.withResolvers();
  const sent = outside(() => held.promise.then(() => new Response()));
  const table = await start();
  await table.as("black", "PUT", "/webhook", HOOK);
  await table.play(...longGame().slice(0, 60));
  const sentAtAlarms = [];
  await runInDurableObject(roomOf(table), ({ store: { runner } }) => {
    const wake = runner.wake.bind(runner);
    runner.wake = (work) => sentAtAlarms.push(sent.length) && wake(work);
  });
  held.resolve();
  await settled(table);
  expect([sentAtAlarms[0], sent.length]).toEqual([41, 60]);
});

test("a chat is told who plays, whose turn it is, and who won", async () => {
  const sent = outside();
  const table = await start();
  await table.as("black", "PUT", "/webhook", { url: "https://ntfy.sh/club", timeZone: "Etc/Unknown" });
  await table.play("b2-b3");
  await settled(table);
  await table.as("white", "POST", "/resign");
  await settled(table);
  expect(sent.map(({ text }) => text.replace(/\nhttp.*/, ""))).toEqual([
    "Zoé vs René: Zoé played b2-b3. Your turn, René.",
    "Black wins by resignation. René beat Zoé.",
  ]);
});

test("a program gets a ready sentence, link and picture, and each chat gets that picture attached", async () => {
  const sent = outside();
  const urls = [
    "https://flows.example.org/hook",
    "https://discord.com/api/webhooks/1/abc",
    "https://hooks.slack.com/services/T/B/x",
    "https://api.telegram.org/bot1:a/sendMessage?chat_id=2",
    "https://ntfy.sh/club",
  ];
  const tables = [];
  for (const url of urls) {
    const table = await start();
    await table.as("black", "PUT", "/webhook", { url });
    await table.play("b2-b3");
    await settled(table);
    tables.push(table);
  }
  const [program, discord, slack, telegram, ntfy] = sent;
  const { text, url, image } = program.json.data;
  expect([text, url]).toEqual([ntfy.text.split("\n")[0], `https://gounki.example.org/g/${tables[0].id}`]);
  expect([
    discord.json.embeds[0].image.url,
    slack.json.blocks.at(-1).image_url,
    telegram.json.link_preview_options.url,
    ntfy.headers.get("attach"),
  ]).toEqual(Array(4).fill(image));

  await tables[0].play("a7-a6");
  await settled(tables[0]);
  const { pathname, search } = new URL(image);
  const atThatTime = await call("GET", `/g/${tables[0].id}.png?ply=1&orientation=black`);
  expect((await call("GET", pathname + search)).bytes).toEqual(atThatTime.bytes);
});

test("if Slack cannot fetch the picture, the sentence still arrives", async () => {
  const sent = outside(async (request) => new Response("", { status: (await request.json()).blocks ? 400 : 200 }));
  const table = await start();
  await table.as("black", "PUT", "/webhook", { url: "https://hooks.slack.com/services/T/B/x" });
  await table.play("b2-b3");
  await settled(table);
  expect([
    sent.filter(({ json }) => json?.text?.includes(table.id)).length,
    (await table.seat("black")).webhook.last.ok,
  ]).toEqual([2, true]);
});
