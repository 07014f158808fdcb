import { exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import { verdict } from "../support/client.ts";
import { ORIGIN } from "./harness.ts";
import { newPlayer, once } from "./people.ts";

const upgrade = (key) =>
  exports.default.fetch(`${ORIGIN}/api/me/live`, { headers: { upgrade: "websocket", authorization: `Bearer ${key}` } });

async function listenAs({ key }) {
  const { webSocket } = await upgrade(key);
  const heard = [];
  webSocket.addEventListener("message", ({ data }) => void heard.push(JSON.parse(data).playing));
  webSocket.addEventListener("close", ({ code }) => void heard.push(code));
  webSocket.accept();
  return heard;
}

test("a player's socket lists their games in progress, at once and when one begins or ends", async () => {
  const player = await newPlayer();
  const heard = await listenAs(player);
  const table = await player.start();
  await expect.poll(() => [heard[0], heard.at(-1)]).toEqual([[], [table.id]]);
  await table.as("white", "POST", "/abort");
  await expect.poll(() => heard.at(-1)).toEqual([]);
  expect(verdict(await player.call("GET", "/live"))).toBe("426 upgrade_required");
});

test.each([
  ["POST", "/key"],
  ["DELETE", ""],
])("%s /api/me%s closes the socket, and the old key opens no other", async (method, path) => {
  const player = await newPlayer();
  const heard = await listenAs(player);
  await player.call(method, path, undefined, once());
  await expect.poll(() => heard).toEqual([[], 4401]);
  expect((await upgrade(player.key)).status).toBe(401);
});

test("an eleventh socket takes the place of another", async () => {
  const player = await newPlayer();
  const all = [];
  for (let count = 0; count < 11; count++) all.push(await listenAs(player));
  await expect.poll(() => all.filter((heard) => heard.includes(4409)).length).toBe(1);
  expect(all.at(-1)).not.toContain(4409);
});
