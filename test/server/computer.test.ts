import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAY, MAX_COMPUTER_GAMES } from "../../src/game/limits.ts";
import { addToAllowance } from "../../src/server/db/settings.ts";
import { verdict } from "../support/client.ts";
import { call, evict, outside, ring, settled, skip, until } from "./harness.ts";
import { DAILY, newPlayer } from "./people.ts";
import { confirmAddress, postbox, replyTo } from "./postbox.ts";

const ask = (terms = {}, key?, headers?) =>
  call("POST", "/api/games", { token: key, headers, body: { name: "Zoé", color: "white", computer: 2, ...terms } });

async function against(terms = {}, key?) {
  const { body } = await ask(terms, key);
  const path = `/api/games/${body.game.id}`;
  const table = {
    ...body,
    id: body.game.id,
    path,
    as: (_, method, route, sent?) => call(method, path + route, { token: body.seat.token, body: sent }),
    read: () => settled(table).then(async () => (await call("GET", path)).body),
    async move() {
      const { legalMoves, ply, takebacks } = await table.read();
      await table.as("", "POST", "/moves", { move: legalMoves[0], ply, takebacks });
      return table.read();
    },
  };
  return table;
}

test.each([1, 2, 3, 4])(
  "level %i plays a whole game, which is in its player's list and not in the archive",
  async (computer) => {
    const player = await newPlayer();
    const table = await against({ computer, color: "black", listed: true }, player.key);
    expect([table.invite, table.game.players.white]).toEqual([null, { name: "Computer", bot: true, computer }]);
    let game = await table.read();
    expect(game.ply).toBe(1);
    while (!game.result) game = await table.move();
    expect(await player.games()).toMatchObject([{ id: table.id, result: game.result }]);
    expect((await call("GET", "/api/archive")).text).not.toContain(table.id);
    expect((await call("GET", `${table.path}/record`)).text).toContain(`[White "Computer, level ${computer}"]`);
  },
);

test("it declines a draw, agrees to a takeback and a rematch, and takes no messages", async () => {
  const table = await against();
  await table.move();
  const offer = (kind) => table.as("", "POST", "/offers", { kind }).then(table.read);
  expect((await offer("draw")).lastOffer.outcome).toBe("declined");
  expect(await offer("takeback")).toMatchObject({ ply: 0, takebacks: 1 });
  expect(verdict(await table.as("", "POST", "/messages", { text: "hello" }))).toBe("409 not_allowed");
  await table.as("", "POST", "/resign");
  const { rematch } = await offer("rematch");
  const next = await until(async () => {
    const { body } = await call("GET", `/api/games/${rematch}`);
    return body.ply === 1 && body;
  });
  expect(next.players.white.computer).toBe(2);
});

test("only the person has a clock, and a restart loses no move of the computer's", async () => {
  const table = await against(DAILY);
  const { body } = await table.as("", "POST", "/moves", { move: "b2-b3", ply: 0 });
  await evict(table);
  expect([body.turn, body.deadline, (await table.read()).ply]).toEqual(["black", null, 2]);
  await ring(table, skip(2 * DAY));
  expect((await table.read()).result).toEqual({ winner: "black", reason: "timeout" });
});

test("its moves reach a webhook and an inbox, and can be answered by mail", async () => {
  const [hooks, { sent }] = [outside(), postbox()];
  const table = await against();
  await table.as("", "PUT", "/webhook", { url: "https://flows.example.org/" });
  await confirmAddress(table, "white", sent);
  await replyTo(sent.pop(), "b2-b3");
  await table.read();
  expect(hooks.at(-1).json.data).toMatchObject({ by: "black", yourTurn: true });
  expect(sent[0].text).toMatch(/^Your turn\. Computer, level 2 /);
  await replyTo(sent[0], `h2-h3\n\n${sent[0].text}`);
  expect((await table.read()).ply).toBe(4);
});

test("a player has only so many such games at a time, rematches included", async () => {
  const player = await newPlayer();
  const ended = await against({}, player.key);
  await ended.as("", "POST", "/resign");
  await settled(ended);
  for (let game = 0; game < MAX_COMPUTER_GAMES; game++) await against({}, player.key);
  expect(verdict(await ask({}, player.key))).toBe("409 too_many_computer_games");
  expect(verdict(await ended.as("", "POST", "/offers", { kind: "rematch" }))).toBe("409 too_many_computer_games");
  expect((await ask({ computer: undefined }, player.key)).status).toBe(201);
});

test("a network begins only so many in a day", async () => {
  const headers = { "cf-connecting-ip": "203.0.113.36" };
  const statuses = [];
  // The first batch that the isolate reports shows it what the others have counted.
  await addToAllowance(env.DB, "computer 203.0.113.36", 175);
  for (let game = 0; game < 26; game++) statuses.push((await ask({}, undefined, headers)).status);
  expect(statuses).toEqual([...Array(25).fill(201), 429]);
  expect((await ask({ computer: undefined }, undefined, headers)).status).toBe(201);
});
