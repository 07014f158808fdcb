import { expect, test } from "vitest";
import { verdict } from "../support/client.ts";
import { dump, evict, start } from "./harness.ts";

const change = (type, line) => ({ id: crypto.randomUUID(), type, line: line.split(" ") });
const save = (table, changes, turn = {}) => table.as("black", "PATCH", "/explored", { changes, ply: 0, ...turn });
const linesOf = async (table, color = "black") =>
  (await table.as(color, "GET", "/explored")).body.lines.map((line) => line.join(" "));

test("explored lines are private, are never played, and follow the game through a move and a takeback", async () => {
  const table = await start();
  await save(table, [change("add", "B2-B3 a7-a6"), change("add", "d2-d3 c7-c6")]);
  await evict(table);
  expect([await linesOf(table), await linesOf(table, "white")]).toEqual([["b2-b3 a7-a6", "d2-d3 c7-c6"], []]);
  const stored = (await dump(table))["explored black"];
  expect((await table.play("b2-b3")).moves).toEqual(["b2-b3"]);
  expect([await linesOf(table), (await dump(table))["explored black"]]).toEqual([["a7-a6"], stored]);

  await save(table, [change("add", "b2-b3 g7-g6"), change("add", "h2-h3 g7-g6"), change("remove", "b2-b3")]);
  expect(await linesOf(table)).toEqual(["a7-a6", "g7-g6"]);
  await table.agree("white", "takeback");
  expect(await linesOf(table)).toEqual(["b2-b3 a7-a6", "b2-b3 g7-g6"]);
  expect(verdict(await save(table, [change("add", "f2-f3")]))).toBe("409 stale");
});

test("a repeated save brings nothing back, and one that changes nothing or is refused writes nothing", async () => {
  const table = await start();
  await save(table, [change("remove", "b2-b3")]);
  expect(await dump(table)).not.toHaveProperty("explored black");
  const first = [change("add", "b2-b3 a7-a6")];
  await save(table, first);
  await save(table, [change("remove", "b2-b3 a7-a6")]);
  const stored = await dump(table);
  await save(table, [...first, change("add", "b2-b3")]);
  expect(verdict(await save(table, [change("add", "f2-f3"), change("add", "b2-b7")]))).toBe("422 illegal_move");
  expect([await linesOf(table), await dump(table)]).toEqual([["b2-b3"], stored]);
});

test("the explored lines of a seat with no player go with its link", async () => {
  const table = await start();
  await save(table, [change("add", "b2-b3")]);
  await table.as("black", "POST", "/seat/token", undefined, { "idempotency-key": crypto.randomUUID() });
  expect((await dump(table))["explored black"]).toMatchObject({ lines: [], revision: 2 });
  expect(verdict(await table.as("black", "GET", "/explored"))).toBe("401 unauthorized");
});

test("two conditional lines removed at once are both gone, and the others stay", async () => {
  const table = await start();
  const edit = (body) => table.as("black", "PATCH", "/conditionals", { ply: 0, ...body });
  const lines = ["b2-b3", "f2-f3", "d2-d3"].map((move) => [move, "a7-a6"]);
  await edit({ add: lines });
  await Promise.all([edit({ remove: [lines[0]] }), edit({ remove: [["F2-F3"]] })]);
  expect(verdict(await edit({ add: [["d2-d3", "e7-e6"]] }))).toBe("422 lines_conflict");
  expect((await table.seat("black")).conditionals).toEqual([lines[2]]);
  expect((await table.play("b2-b3")).moves).toEqual(["b2-b3"]);
});

test("conditional lines cannot be added past their limit", async () => {
  const table = await start();
  const moves = ["b2-b3", "d2-d3", "f2-f3", "h2-h3", "a2-b3", "c2-d3"];
  const lines = moves.flatMap((first) =>
    moves.flatMap((second) => (first.endsWith(second.slice(-2)) ? [] : [[first, "a7-a6", second, "g7-g6"]])),
  );
  const add = async (some) => verdict(await table.as("black", "PATCH", "/conditionals", { add: some, ply: 0 }));
  expect([await add(lines.slice(0, 20)), await add([lines[20]])]).toEqual(["200", "409 too_many_lines"]);
});
