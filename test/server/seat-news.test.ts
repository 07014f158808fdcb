// A seat is told what it has missed.
import { expect, test } from "vitest";
import { call, evict, settled, skip, start } from "./harness.ts";
import { newPlayer } from "./people.ts";
import { settle } from "./whole-site.ts";

test("unread messages are counted in the seat and the list, and the sender cannot tell when they are read", async () => {
  const zoe = await newPlayer();
  const table = await zoe.start();
  const listed = async () => (await zoe.call("GET", "/games")).body.games[0].unread;
  for (const text of ["one", "two"]) {
    await table.as("black", "POST", "/messages", { text });
    skip(60_000);
  }
  await settle();
  const [{ unread, messages }, sender] = [await table.seat("white"), await table.seat("black")];
  expect([unread, await listed(), sender.unread]).toEqual([2, 2, 0]);
  expect((await table.as("white", "PUT", "/seat/read", { until: messages[0].at })).body.unread).toBe(1);
  await settle();
  expect([await listed(), await table.seat("black")]).toEqual([1, sender]);
});

test("unread messages follow their reader into a rematch", async () => {
  const table = await start();
  await table.as("black", "POST", "/resign");
  await table.as("black", "POST", "/messages", { text: "Well played" });
  await table.agree("black", "rematch");
  await settled(table);
  const next = async (color) => {
    const { id, token } = (await table.seat(color)).rematch;
    return (await call("GET", `/api/games/${id}/seat`, { token })).body;
  };
  expect(await next("white")).toMatchObject({
    color: "black",
    unread: 1,
    messages: [{ by: "white", text: "Well played" }],
  });
  expect([(await next("black")).messages, (await table.seat("white")).unread]).toEqual([[], 0]);
});

test("a declined draw and the conditional moves stay news until the seat moves by hand", async () => {
  const table = await start();
  await table.play("b2-b3");
  await table.as("white", "PUT", "/conditionals", { ply: 1, lines: [["a7-a6", "b3-b4", "h7-g6", "b4-b5"]] });
  const { offer } = (await table.as("white", "POST", "/offers", { kind: "draw" })).body;
  await table.as("black", "POST", `/offers/${offer.id}/decline`);
  await table.as("black", "POST", "/moves", { move: "a7-a6", ply: 1 });
  await table.as("black", "POST", "/moves", { move: "h7-g6", ply: 3 });
  await table.as("black", "POST", "/moves", { move: "c7-c6", ply: 5 });
  await evict(table);
  expect((await table.seat("white")).news).toEqual({ offers: { draw: "declined" }, played: ["b3-b4", "b4-b5"] });
  expect((await table.seat("black")).news).toBeUndefined();
  await table.as("white", "POST", "/moves", { move: "d2-d3", ply: 6 });
  expect((await table.seat("white")).news).toBeUndefined();
});

test("a seat is told that a takeback dropped its lines, and who aborted", async () => {
  const table = await start();
  await table.play("b2-b3");
  await table.as("white", "PUT", "/conditionals", { ply: 1, lines: [["a7-a6", "b3-b4"]] });
  await table.agree("white", "takeback");
  expect((await table.seat("white")).news).toMatchObject({ linesDropped: true });
  await table.as("white", "POST", "/abort");
  expect((await table.seat("black")).news).toEqual({ abortedBy: "white" });
});
