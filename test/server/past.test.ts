// What is kept of a player's thinking and of their past: notes, progress, totals and filters.
import { expect, test } from "vitest";
import { timeOfMove } from "../../src/game/view.ts";
import { verdict } from "../support/client.ts";
import { asOperator, evict, settled, skip, start } from "./harness.ts";
import { acquainted, finish, meet, newPlayer, opponentsOf } from "./people.ts";

const score = (won, drawn, lost) => ({ won, drawn, lost });
const totalsOf = async (player) => (await player.call("GET", "/totals")).body;

test("a note is its seat's alone, outlives the game's end, and is kept as it was typed", async () => {
  const table = await start();
  const text = `  <b>Plan</b>\n${"\u0001".repeat(4986)}`;
  expect((await table.seat("white")).note).toBe("");
  expect((await table.as("white", "PUT", "/note", { text })).body.note).toBe(text);
  expect(verdict(await table.as("white", "PUT", "/note", { text: `${text}x` }))).toBe("400 invalid_request");
  await finish(table, "black");
  await evict(table);
  expect([(await table.seat("white")).note, (await table.seat("black")).note]).toEqual([text, ""]);
  expect(JSON.stringify(await table.read())).not.toContain("Plan");
});

test("a note that was begun from an older one does not replace a newer, but a repeat is harmless", async () => {
  const table = await start();
  const write = async (text, revision) => verdict(await table.as("white", "PUT", "/note", { text, revision }));
  expect([await write("phone", 0), await write("phone", 0), await write("desk", 0)]).toEqual([
    "200",
    "200",
    "409 note_changed",
  ]);
  expect(await table.seat("white")).toMatchObject({ note: "phone", noteRevision: 1 });
  expect(await write("both", 1)).toBe("200");
});

test("each move has its time, which a takeback takes with it", async () => {
  const table = await start();
  await table.play("b2-b3");
  skip(60_000);
  await table.play("a7-a6", "d2-d3");
  const game = await table.agree("white", "takeback");
  expect(game.moveTimes).toHaveLength(2);
  expect(timeOfMove(game, 2) - timeOfMove(game, 1)).toBeGreaterThanOrEqual(59_000);
  // A game that began in an earlier release has times only for its later moves.
  const older = { ...game, moveTimes: game.moveTimes.slice(1) };
  expect([0, 1, 2].map((ply) => timeOfMove(older, ply))).toEqual([undefined, undefined, timeOfMove(game, 2)]);
});

test("progress is joined across devices and across a merge", async () => {
  const [zoe, twin] = [await newPlayer(), await newPlayer()];
  const join = async (player, puzzles, lessons) => (await player.call("POST", "/progress", { puzzles, lessons })).body;
  await join(zoe, [1, 2], ["rounds"]);
  await join(twin, [7], ["squares"]);
  expect(await join(zoe, [2, 3], [])).toEqual({ puzzles: [1, 2, 3], lessons: ["rounds"] });
  await zoe.call("POST", "/merge", { key: twin.key });
  expect(await join(zoe, [], [])).toEqual({ puzzles: [1, 2, 3, 7], lessons: ["rounds", "squares"] });
  expect((await zoe.call("GET", "/games?challenges=true")).body.progress).toBe(6);
});

test("finished games are narrowed by colour, outcome and opponent, a page at a time", async () => {
  const { zoe, sam, samId, table: won } = await acquainted();
  function later(table) {
    skip(1000);
    return table;
  }
  const lostAsBlack = await finish(later(await meet(sam, zoe)), "black");
  const wonAgainstGuest = await finish(later(await zoe.start()), "black");
  const drawn = later(await meet(zoe, sam));
  await drawn.play("b2-b3", "a7-a6");
  await drawn.agree("white", "draw");
  await settled(drawn);
  const going = await meet(sam, zoe);
  const listed = async (query) => (await zoe.games(`?${query}`)).map(({ id }) => id);
  const ids = (...tables) => tables.map(({ id }) => id);
  expect(await listed("outcome=won")).toEqual(ids(wonAgainstGuest, won));
  expect(await listed("color=black")).toEqual(ids(going, lostAsBlack));
  expect(await listed("color=white&status=finished")).toEqual(ids(drawn, wonAgainstGuest, won));
  expect(await listed(`outcome=won&opponent=${samId}`)).toEqual(ids(won));
  expect(await listed("outcome=drawn&color=black")).toEqual([]);
  const { next } = (await zoe.call("GET", "/games?color=white&limit=2")).body;
  expect(await listed(`color=white&cursor=${next}`)).toEqual(ids(won));
  expect((await zoe.call("GET", `/export?opponent=${samId}`)).text.match(/\[Event/g)).toHaveLength(3);

  const all = { white: score(2, 1, 0), black: score(0, 0, 1) };
  expect(await totalsOf(zoe)).toEqual({ ...all, months: [{ month: new Date().toISOString().slice(0, 7), ...all }] });
});

test("totals follow a month's end, a merge, an opponent's deletion and a takedown", async () => {
  const { zoe, sam, table } = await acquainted();
  const twin = await newPlayer();
  skip(32 * 86_400_000);
  await finish(await meet(sam, twin), "black");
  await zoe.call("POST", "/merge", { key: twin.key });
  const months = [{ black: score(0, 0, 1) }, { white: score(1, 0, 0) }];
  await expect.poll(() => totalsOf(zoe)).toMatchObject({ white: score(1, 0, 0), black: score(0, 0, 1), months });
  await sam.call("DELETE", "");
  await expect.poll(() => opponentsOf(zoe)).toEqual([]);
  expect(await totalsOf(zoe)).toMatchObject({ white: score(1, 0, 0), black: score(0, 0, 1), months });
  expect(await zoe.games("?outcome=won")).toHaveLength(1);
  await asOperator("DELETE", table.path);
  expect(await totalsOf(zoe)).toMatchObject({ white: score(0, 0, 0), months: [months[0]] });
});
