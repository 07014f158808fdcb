// A player's past: their finished games, their earlier keys, and the players who were merged into them.
import { runInDurableObject } from "cloudflare:test";
import { beforeEach, expect, test, vi } from "vitest";
import { DAY, HOUR, MAX_GAMES_IN_PROGRESS } from "../../src/game/limits.ts";
import { MAX_CALLS } from "../../src/server/objects/rpc.ts";
import { Seats } from "../../src/server/room/seats.ts";
import { verdict } from "../support/client.ts";
import { call, create, documentsOf, emptySite, ring, settled, skip, start } from "./harness.ts";
import { newPlayer, once, postChallenge, takeChallengeOf } from "./people.ts";
import { rowsOf, settle } from "./whole-site.ts";

beforeEach(async () => {
  await emptySite();
  skip(HOUR);
});

const opens = async (table) => (await table.as("white", "GET", "/seat")).status === 200;
const replaceKey = async (player) => Object.assign(player, (await player.call("POST", "/key", undefined, once())).body);

async function finishedGame(player, opponent?) {
  const table = await player.start({}, opponent);
  await table.as("white", "POST", "/resign").then(() => settled(table));
  return table;
}

/** Until it is restored, no room can be told of anything by its player. */
const deafRooms = () =>
  vi.spyOn(Seats.prototype, "syncPlayer").mockRejectedValue(new Error("Nothing can be stored just now"));

test.each(["deleted", "merged"])("a replaced key's seat links end, though the player is %s at once", async (how) => {
  const [zoe, heir] = [await newPlayer(), await newPlayer()];
  const tables = await Promise.all(Array.from({ length: 50 }, () => create({}, zoe.key)));
  const deaf = deafRooms();
  await replaceKey(zoe);
  await (how === "deleted" ? zoe.call("DELETE", "") : heir.call("POST", "/merge", { key: zoe.key }));
  deaf.mockRestore();
  await settle();
  expect(await Promise.all(tables.map(opens))).not.toContain(true);
  expect((await heir.games()).filter(({ seat }) => seat)).toHaveLength(how === "merged" ? 50 : 0);
});

test("a finished game is not told of a new key, yet refuses the old link, and the list has the new one", async () => {
  const zoe = await newPlayer();
  const [used, listed] = [await finishedGame(zoe), await finishedGame(zoe)];
  await replaceKey(zoe);
  expect(await opens(used)).toBe(false);
  const { seat } = (await zoe.games()).find(({ id }) => id === listed.id);
  expect([await opens(listed), verdict(await call("GET", `${listed.path}/seat`, seat))]).toEqual([false, "200"]);
  expect((await documentsOf(zoe.stub)).seats).toEqual([]);
});

test("of two players who merge each other at once, one lives and has both games", async () => {
  for (let round = 0; round < 10; round++) {
    const both = [await newPlayer(), await newPlayer()];
    for (const player of both) await player.start();
    await Promise.all(both.map((player, index) => player.call("POST", "/merge", { key: both[1 - index].key })));
    const lists = await Promise.all(both.map((player) => player.games()));
    expect(lists.flatMap((games) => games?.length ?? [])).toEqual([2]);
  }
});

test("a merge carries over challenges, blocks both ways, and games whose rooms are erased", async () => {
  const [phone, laptop, pest, host] = await Promise.all(["Zoé", "Zoé", "Pest", "Host"].map(newPlayer));
  const [old, withHost] = [await finishedGame(phone, pest), await finishedGame(host, phone)];
  await phone.call("PUT", `/blocked/${old.id}`);
  await host.call("PUT", `/blocked/${withHost.id}`);
  skip(100 * DAY);
  await settle();
  const { id } = await postChallenge(phone, { maxGames: 1 });
  const accept = (taker) => call("POST", `/api/challenges/${id}/accept`, { token: taker?.key, body: {} });
  const { game, seat } = (await accept()).body;

  const { body } = await laptop.call("POST", "/merge", { key: phone.key });
  expect(body).toMatchObject({ challenges: [{ id, status: "full" }], blocked: [{ game: old.id }] });
  expect((await laptop.games()).map((listed) => listed.id).sort()).toEqual([game.id, old.id, withHost.id].sort());
  await call("POST", `/api/games/${game.id}/abort`, seat).then(() => settled(game));
  const answers = [await accept(pest), await takeChallengeOf(host, laptop), await accept()];
  expect(answers.map(verdict)).toEqual(["403 challenge_refused", "403 challenge_refused", "201"]);
});

test("a deleted player's name leaves even the challenges that they no longer keep", async () => {
  const zoe = await newPlayer();
  for (let count = 0; count < 8; count++) {
    await call("DELETE", `/api/challenges/${(await postChallenge(zoe)).id}`, { token: zoe.key });
  }
  await zoe.call("DELETE", "");
  expect((await rowsOf("challenges")).map(({ challenge }) => JSON.parse(challenge).name)).toEqual(Array(8).fill(""));
});

test("an erased game stays in the list, and its token is not given", async () => {
  const zoe = await newPlayer();
  const table = await finishedGame(zoe);
  skip(91 * DAY);
  expect(await zoe.games()).toMatchObject([{ lost: false, seat: null }]);
  await ring(table);
  expect(await zoe.games()).toMatchObject([{ lost: false, seat: null }]);
});

test("seats are taken in with all their rematches", async () => {
  async function withTwoRematches() {
    const table = await start();
    let [id, tokens] = [table.id, Object.values(table.tokens)];
    for (let count = 0; count < 2; count++) {
      const path = `/api/games/${id}`;
      await call("POST", `${path}/resign`, { token: tokens[0] });
      for (const token of tokens) await call("POST", `${path}/offers`, { token, body: { kind: "rematch" } });
      await settled({ id });
      const seats = await Promise.all(tokens.map(async (token) => (await call("GET", `${path}/seat`, { token })).body));
      [id, tokens] = [seats[0].rematch.id, seats.map(({ rematch }) => rematch.token)];
    }
    return { id: table.id, token: table.tokens.white };
  }
  const zoe = await newPlayer();
  const { taken, refused } = await zoe.takeIn(...(await Promise.all(Array.from({ length: 20 }, withTwoRematches))));
  expect([taken.length, refused, (await zoe.call("GET", "")).body.gamesInProgress]).toEqual([60, [], 20]);
});

test("a player at the limit of games can neither offer nor accept a rematch, and can decline one", async () => {
  const zoe = await newPlayer();
  const table = await finishedGame(zoe);
  await runInDurableObject(zoe.stub, (player) => {
    for (let id = 0; id < MAX_GAMES_IN_PROGRESS; id++)
      player.games.syncSeat("", { id: `${id}`, color: "white", isPlayed: true });
  });
  const offer = (color) => table.as(color, "POST", "/offers", { kind: "rematch" });
  const own = await offer("white");
  const answer = (how) => table.as("white", "POST", `/offers/${offered.id}/${how}`);
  const offered = (await offer("black")).body.offer;
  const answers = [own, await answer("accept"), await answer("decline")];
  expect(answers.map(verdict)).toEqual(["409 too_many_games", "409 too_many_games", "200"]);
});

test("the rematches that one request cannot reach are taken in after its answer", async () => {
  const player = await newPlayer();
  // Each game leads to a rematch, until there is one more than a request may call.
  const attach = vi.spyOn(Seats.prototype, "attach").mockImplementation(async (token) => {
    const next = Number(token) + 1;
    const rematch = next <= MAX_CALLS ? { id: String(next % 2).repeat(16), token: String(next) } : null;
    return { color: "white", addsGame: false, rematch };
  });
  await player.takeIn({ id: "0".repeat(16), token: "0" });
  expect([attach.mock.calls.length, (await player.call("GET", "")).body.pending]).toEqual([MAX_CALLS, true]);
  await settle();
  expect([attach.mock.calls.length, (await player.call("GET", "")).body.pending]).toEqual([MAX_CALLS + 1, false]);
});
