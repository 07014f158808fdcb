import { runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { call, evict, roomOf, settled, start } from "./harness.ts";

const takeDown = async (id) => (await call("DELETE", `/api/games/${id}`, { token: "operator-secret" })).body;

test.each(["its room", "the archive alone"])("a takedown from %s names its neighbours, each time", async (where) => {
  const table = await start();
  await table.as("white", "POST", "/resign");
  await table.agree("white", "rematch");
  await settled(table);
  const { rematch } = await table.read();
  if (where !== "its room") {
    await runInDurableObject(roomOf(table), (_, { storage }) => storage.deleteAll());
    await evict(table);
  }
  const first = { removed: table.id, previous: null, rematch };
  const second = { removed: rematch, previous: table.id, rematch: null };
  for (const answer of [first, first, second, second]) expect(await takeDown(answer.removed)).toEqual(answer);
});
