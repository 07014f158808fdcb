import { expect, test } from "vitest";
import { verdict } from "../support/client.ts";
import { call, create, evict, outside, settled, start, until } from "./harness.ts";
import { DAILY, newPlayer, once } from "./people.ts";
import { newAddress, postbox } from "./postbox.ts";

test.each([
  ["POST", "/resign", undefined],
  ["POST", "/abort", undefined],
  ["POST", "/offers", { kind: "draw" }],
  ["PUT", "/pause", { seconds: 3600 }],
  ["POST", "/messages", { text: "Hello" }],
  ["PUT", "/webhook", { url: "https://hooks.example.org/a" }],
])(
  "%s %s is done once for one key, and answered the same again, even by a room that has slept",
  async (method, path, body) => {
    const [table, headers] = [await start(DAILY), once()];
    const first = await table.as("white", method, path, body, headers);
    const { version } = await table.read();
    await settled(table);
    await evict(table);
    const second = await table.as("white", method, path, body, headers);
    expect([second.status, second.body, (await table.read()).version]).toEqual([200, first.body, version]);
  },
);

test("a replaced invite is not replaced again, and an answered offer is not gone", async () => {
  const [waiting, playing, headers] = [await create(), await start(), once()];
  const replace = async () => (await waiting.as("white", "POST", "/invite", undefined, headers)).body.invite;
  expect(await replace()).toEqual(await replace());
  const { offer } = (await playing.as("white", "POST", "/offers", { kind: "draw" })).body;
  const decline = async (sent) =>
    verdict(await playing.as("black", "POST", `/offers/${offer.id}/decline`, undefined, sent));
  expect([await decline(headers), await decline(headers), await decline(once())]).toEqual([
    "200",
    "200",
    "409 offer_gone",
  ]);
});

test("a client that sends one key, of any form, with every request loses none of them", async () => {
  const [table, headers] = [await start(), { "idempotency-key": "always the same" }];
  await table.as("white", "POST", "/moves", { move: "b2-b3", ply: 0 }, headers);
  await table.as("black", "POST", "/moves", { move: "a7-a6", ply: 1 }, headers);
  await table.as("black", "POST", "/resign", undefined, headers);
  expect(await table.read()).toMatchObject({ ply: 2, result: { winner: "white" } });
});

test("a repeat that comes late undoes nothing", async () => {
  const [player, headers] = [await newPlayer(), once()];
  await player.call("PUT", "/pause", {}, headers);
  await player.call("DELETE", "/pause");
  expect((await player.call("PUT", "/pause", {}, headers)).body.vacation).toBeNull();
});

test("deleting a player is answered again only to the same request", async () => {
  const [player, headers] = [await newPlayer(), once()];
  const remove = async (sent) => (await player.call("DELETE", "", undefined, sent)).status;
  expect([await remove(headers), await remove(headers), await remove(once())]).toEqual([200, 200, 401]);
});

test("a test is sent once", async () => {
  const [table, headers] = [await start(), once()];
  const requests = outside();
  await table.as("white", "PUT", "/webhook", { url: "https://hooks.example.org/once" });
  for (const _attempt of [1, 2]) await table.as("white", "POST", "/webhook/test", undefined, headers);
  await settled(table);
  expect(requests.filter(({ url }) => url.endsWith("/once"))).toHaveLength(1);
});

test("a confirmation is mailed once for each key, and a mailed link opens again for the request that used it", async () => {
  const { sent } = postbox();
  const [player, address, headers] = [await newPlayer(), newAddress(), once()];
  const twice = async (send) => [(await send()).status, (await send()).status];
  expect(await twice(() => player.call("PUT", "/email", { address }, headers))).toEqual([202, 202]);
  await until(() => sent.length === 1);
  expect(await twice(() => player.call("POST", "/email/resend", undefined, headers))).toEqual([200, 200]);
  await until(() => sent.length === 2);
  await call("POST", "/api/mail/confirm", { body: { token: /confirm=(\w+)/.exec(sent[1].text)[1] } });
  await call("POST", "/api/mail/link", { body: { address } });
  const [, token] = await until(() => /recover=(\w+)/.exec(sent.at(-1).text));
  const recover = (key) => call("POST", "/api/mail/recover", { body: { token }, headers: key });
  expect([...(await twice(() => recover(headers))), (await recover(once())).status]).toEqual([200, 200, 403]);
  expect(sent).toHaveLength(3);
});
