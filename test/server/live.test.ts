import { runInDurableObject } from "cloudflare:test";
import { describe, expect, test, vi } from "vitest";
import { MAX_SOCKETS, SOCKETS_A_SEAT, SPARE_SOCKETS } from "../../src/server/room/sockets.ts";
import { verdict } from "../support/client.ts";
import { call, dump, evict, roomOf, settled, skip, socketTo, start, until } from "./harness.ts";

test("a socket gets the game at once and after each change, through hibernation", async () => {
  const table = await start();
  const socket = await socketTo(table);
  await evict(table);
  socket.send("ping");
  await until(() => socket.messages.includes("pong"));
  await table.play("b2-b3");
  await expect.poll(() => socket.messages.map((message) => message.game?.ply ?? message)).toEqual([0, "pong", 1]);
});

test("a client's close is answered, and frees its place", async () => {
  const table = await start();
  (await socketTo(table)).close();
  await expect.poll(() => runInDurableObject(roomOf(table), (_, state) => state.getWebSockets().length)).toBe(0);
});

test("private news reaches only the seats that it concerns", async () => {
  const table = await start();
  const [white, black, spectator] = [
    await socketTo(table, table.tokens.white),
    await socketTo(table, table.tokens.black),
    await socketTo(table),
  ];
  await evict(table);
  await table.as("black", "PUT", "/conditionals", { lines: [["d2-d3", "a7-a6"]], ply: 0 });
  await table.as("black", "POST", "/messages", { text: "hello" });
  await table.play("b2-b3");
  const types = ({ messages }) => messages.map(({ type }) => type).join(" ");
  await expect
    .poll(() => [white, black, spectator].map(types))
    .toEqual(["game seat seat game", "game seat seat seat game seat", "game game"]);
  expect(white.messages[2].seat).toMatchObject({ conditionals: [], messages: [{ by: "black", text: "hello" }] });
});

test.each([
  ['{"type":"auth","token":"wrong"}', 4401],
  ["null", 1008],
  [new Uint8Array(3), 1008],
  ["x".repeat(257), 1009],
])("a bad message closes the socket (%#)", async (message, code) => {
  const socket = await socketTo(await start());
  socket.send(message);
  await expect.poll(() => socket.closed).toBe(code);
});

test("in a full room a seat gets a socket and keeps it, while spectators give way", async () => {
  const table = await start();
  expect(verdict(await call("GET", `${table.path}/live`))).toBe("426 upgrade_required");
  // Both ends are kept, since a pair that is collected closes and frees its place.
  const pairs = [];
  await runInDurableObject(roomOf(table), (_, state) => {
    while (pairs.length < MAX_SOCKETS) state.acceptWebSocket(pairs[pairs.push(new WebSocketPair()) - 1][1]);
  });
  const seat = await socketTo(table, table.tokens.black);
  const first = await socketTo(table);
  skip(1000);
  for (let count = 0; count < SPARE_SOCKETS; count++) await socketTo(table);
  await expect.poll(() => first.closed).toBe(1013);
  await table.play("b2-b3");
  await expect.poll(() => seat.messages.some(({ game }) => game?.ply === 1)).toBe(true);
  expect(pairs).toHaveLength(MAX_SOCKETS);
});

test("a seat's oldest socket gives way to one too many", async () => {
  const table = await start();
  const sockets = [await socketTo(table, table.tokens.white)];
  skip(1000);
  while (sockets.length <= SOCKETS_A_SEAT) sockets.push(await socketTo(table, table.tokens.white));
  await expect.poll(() => sockets.map(({ closed }) => closed)).toEqual([1013, ...Array(SOCKETS_A_SEAT)]);
});

/** A seat's socket as a page opens it. */
async function pageOf(table, color, visible) {
  const socket = await socketTo(table);
  const show = (isVisible) =>
    socket.send(JSON.stringify({ type: "auth", token: table.tokens[color], visible: isVisible }));
  const seesOpponent = () => socket.messages.findLast(({ type }) => type === "presence")?.opponent;
  show(visible);
  await until(() => seesOpponent() !== undefined);
  return { ...socket, show, seesOpponent };
}

test("a page is told whether the opponent is there, which writes nothing and reaches no other socket", async () => {
  const table = await start();
  const [program, spectator] = [await socketTo(table, table.tokens.white), await socketTo(table)];
  await settled(table);
  const stored = await dump(table);
  const white = await pageOf(table, "white", true);
  expect(white.seesOpponent()).toBe(false);
  const black = await pageOf(table, "black", true);
  await expect.poll(white.seesOpponent).toBe(true);
  black.show(false);
  await expect.poll(white.seesOpponent).toBe(false);
  black.show(true);
  await expect.poll(white.seesOpponent).toBe(true);
  black.close();
  await expect.poll(white.seesOpponent).toBe(false);
  expect(await dump(table)).toEqual(stored);
  expect([...program.messages, ...spectator.messages].map(({ type }) => type)).toEqual(["game", "seat", "game"]);
});

test("a quick game's clocks start when both pages are in view, or by a move while the other's is", async () => {
  const terms = { quick: true, clock: { bank: 300, increment: 3 } };
  const [table, other] = [await start(terms), await start(terms)];
  const white = await pageOf(table, "white", false);
  await pageOf(table, "black", true);
  expect((await table.read()).deadline).toBeNull();
  white.show(true);
  await expect.poll(async () => (await table.read()).deadline).not.toBeNull();

  await pageOf(other, "black", true);
  await other.play("b2-b3");
  expect((await other.read()).deadline).not.toBeNull();
});

describe("a quick game's clock", () => {
  async function running() {
    const table = await start({ quick: true, clock: { bank: 30, increment: 0 } });
    vi.setSystemTime(Date.now());
    const sockets = [await socketTo(table, table.tokens.white), await socketTo(table, table.tokens.black)];
    await until(async () => (await table.read()).deadline);
    return { table, sockets };
  }

  test("gets its turn back after a restart, once", async () => {
    const { table } = await running();
    await runInDurableObject(roomOf(table), (_, context) => context.abort()).catch(() => undefined);
    skip(40_000);
    expect(Date.parse((await table.read()).deadline) - Date.now()).toBe(30_000);
    await evict(table);
    skip(40_000);
    expect((await table.read()).result).not.toBeNull();
  });

  test.each([true, false])(
    "gets nothing back when its room merely sleeps (the players have left: %s)",
    async (haveLeft) => {
      const { table, sockets } = await running();
      await evict(table);
      if (haveLeft) {
        for (const socket of sockets) socket.close();
        await until(async () => !(await dump(table)).state.hasSockets);
        await evict(table);
      }
      skip(10_000);
      expect(Date.parse((await table.read()).deadline) - Date.now()).toBe(20_000);
    },
  );
});
