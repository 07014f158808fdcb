// Every spelling of an inbox is one inbox, and a failing provider is left alone by the whole site.
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/game/limits.ts";
import { digest } from "../../src/server/secrets.ts";
import { verdict } from "../support/client.ts";
import { call, emptySite, ring, settled, skip, start } from "./harness.ts";
import { confirmAddress, newAddress, postbox } from "./postbox.ts";

beforeEach(() => emptySite());

const ask = async (address) => verdict(await (await start()).as("white", "PUT", "/email", { address }));
const unsubscribe = (token, game, scope) =>
  call("POST", `/api/mail/unsubscribe?${new URLSearchParams({ token, game, scope })}`);

test("Gmail's dots and its other domain share the day's confirmations", async () => {
  postbox();
  const answers = [];
  for (const address of [
    "jodoe@gmail.com",
    "jo.doe@gmail.com",
    "J.o.doe+x@googlemail.com",
    "jod.oe@gmail.com",
    "jo.doe@example.org",
  ])
    answers.push(await ask(address));
  expect(answers).toEqual(["202", "202", "202", "429 rate_limited", "202"]);
});

test("they share an opt-out too", async () => {
  const { sent } = postbox();
  const table = await start();
  await confirmAddress(table, "white", sent, { address: "jo.doe@gmail.com" });
  await unsubscribe(/unsubscribe=(\w+)/.exec(sent.at(-1).text)[1], table.id, "all");
  expect([await ask("jodoe@googlemail.com"), await ask("jodoe@example.org")]).toEqual(["403 address_blocked", "202"]);
});

test.each([
  ["j.o.doe@gmail.com", ["J.o.doe+x@gmail.com", "jodoe@gmail.com"]],
  ["jo.doe@googlemail.com", ["j.od.oe@gmail.com", "jo.doe@googlemail.com"]],
])(
  "an opt-out that an earlier release stored for %s holds for %j, and its link undoes it",
  async (stored, spellings) => {
    postbox();
    const [hash, secret] = [digest(stored), "s".repeat(32)];
    await env.DB.prepare("INSERT INTO addresses (hash, secret, blocked) VALUES (?, ?, 1)").bind(hash, secret).run();
    for (const address of spellings) expect(await ask(address)).toBe("403 address_blocked");
    await unsubscribe(hash + secret, (await start()).id, "none");
    for (const address of spellings) expect(await ask(address)).toBe("202");
  },
);

test("while the provider fails, one mail at a time tries it, and all go once it works", async () => {
  const { sent, send } = postbox();
  const working = send.getMockImplementation();
  send.mockClear().mockRejectedValue({ command: "DATA", responseCode: 554, response: "554 Transaction failed" });
  const tables = [];
  for (let count = 0; count < 5; count++) {
    tables.push(await start());
    await tables.at(-1).as("white", "PUT", "/email", { address: newAddress() });
    await settled(tables.at(-1));
  }
  const ringAll = () => Promise.all(tables.map((table) => ring(table).then(() => settled(table))));
  skip(MINUTE);
  await ringAll();
  expect(send).toHaveBeenCalledTimes(2);
  send.mockImplementation(working);
  for (const _ of [1, 2]) {
    skip(HOUR);
    await ringAll();
  }
  expect(sent).toHaveLength(5);
  for (const table of tables) expect((await table.seat("white")).email.enabled).toBe(true);
});
