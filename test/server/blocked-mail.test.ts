import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import worker from "../../src/server/index.ts";
import { makeClient, verdict } from "../support/client.ts";
import { call, IN_THE_WORKER, ORIGIN, settled, start } from "./harness.ts";
import { confirmAddress, postbox } from "./postbox.ts";

/** Black reads mail in every game, and stops it all from the first, where it is their turn. */
async function stopAll(otherGames) {
  const { sent } = postbox();
  const first = await start();
  const known = await confirmAddress(first, "black", sent);
  const others = [];
  while (others.length < otherGames) {
    others.push(await start());
    await others.at(-1).as("black", "PUT", "/email", known);
  }
  await first.play("b2-b3");
  await settled(first);
  const link = /org(.*)>/.exec(sent.pop().headers["List-Unsubscribe"])[1];
  const subscription = async () => (await call("GET", link.replace("unsubscribe", "subscription"))).body;
  expect(await subscription()).toEqual({ blocked: false, subscribed: true, more: false });
  await call("POST", `${link}&scope=all`);
  return { sent, first, others, known, link, subscription };
}

const PAUSED = { enabled: false, last: { failure: { cause: "unsubscribed" } } };

test("another game finds out that its address is blocked, and cannot be turned back on", async () => {
  const { others, known, subscription } = await stopAll(4);
  expect((await subscription()).blocked).toBe(true);
  expect((await others[0].as("black", "POST", "/email/check")).body.email).toMatchObject(PAUSED);
  const refusals = [
    await others[1].as("black", "POST", "/email/enable"),
    await others[2].as("black", "POST", "/email/test"),
    await others[3].as("black", "PUT", "/email", known),
  ];
  expect(refusals.map(verdict)).toEqual(Array(3).fill("403 address_blocked"));
  for (const table of others) expect((await table.seat("black")).email).toMatchObject(PAUSED);
});

test("allowing mail resumes every game, with a mail for each turn that waits, and counts what was missed", async () => {
  const { sent, first, others, link, subscription } = await stopAll(3);
  const [moved, looked, untouched] = others;
  await moved.play("b2-b3");
  await settled(moved);
  await moved.play("a7-a6", "b3-b4");
  await looked.as("black", "POST", "/email/check");
  expect((await call("POST", `${link}&scope=none`)).body).toEqual({ scope: "none", more: false });
  const emails = [];
  for (const table of [first, moved, looked, untouched]) {
    await settled(table);
    emails.push((await table.seat("black")).email);
  }
  expect(emails).toMatchObject([0, 2, 0, 0].map((dropped) => ({ enabled: true, dropped })));
  expect(sent.map(({ text }) => /\/g\/(\w+)#seat/.exec(text)[1]).sort()).toEqual([first.id, moved.id].sort());
  expect(await subscription()).toEqual({ blocked: false, subscribed: true, more: false });
});

test("many games resume at once, and one whose room fails is kept for later", async () => {
  const { first, others, link, subscription } = await stopAll(24);
  for (const table of others) await table.as("black", "POST", "/email/check");
  function getByName(id) {
    if (id === first.id) throw new Error("down");
    return env.ROOMS.getByName(id);
  }
  const flaky = makeClient(ORIGIN, async (request) =>
    worker.fetch(request, { ...env, ...IN_THE_WORKER, ROOMS: { getByName } }),
  );
  expect((await flaky.call("POST", `${link}&scope=none`)).body.more).toBe(true);
  for (const table of others) expect((await table.seat("black")).email.enabled).toBe(true);
  expect(await subscription()).toMatchObject({ blocked: false, more: true });
  expect((await call("POST", `${link}&scope=none`)).body.more).toBe(false);
  for (const table of [first, ...others]) expect((await table.seat("black")).email.enabled).toBe(true);
});

test("a rematch that began while mail was blocked gets mail once it is allowed", async () => {
  const { first, link } = await stopAll(0);
  await first.as("white", "POST", "/resign");
  await first.agree("white", "rematch");
  await settled(first);
  const { id, token } = (await first.seat("black")).rematch;
  await settled({ id });
  await call("POST", `${link}&scope=none`);
  expect((await call("GET", `/api/games/${id}/seat`, { token })).body.email.enabled).toBe(true);
});

test("a browser that opens a cut link is sent to the page", async () => {
  const { status, headers } = await call("GET", "/api/mail/unsubscribe?token=abc", {
    headers: { accept: "text/html" },
  });
  expect([status, headers.get("location")]).toEqual([303, `${ORIGIN}/mail#unsubscribe=&game=`]);
});
