import { expect, test } from "vitest";
import { levelsPlayed, resume, withLevel, withMoves } from "../../src/web/local/game.ts";

const seen = { color: "white", level: 1, moves: ["b2-b3"] };
const replied = ["b2-b3", "a7-a6"];

test.each([
  ["nothing", {}, replied],
  ["the level", { level: 4 }, replied],
  ["the moves", { moves: ["b2-b3", "c7-c6"] }, ["b2-b3", "c7-c6"]],
  ["the side", { color: "black" }, ["b2-b3"]],
])("a move keeps what another tab changed: %s", (_, changes, moves) => {
  expect(withMoves({ ...seen, ...changes }, seen, replied)).toEqual({ ...seen, ...changes, moves });
});

test("a stored game is resumed only if it can be played through", () => {
  expect([seen, { ...seen, moves: ["b2-b5"] }, undefined].map((stored) => resume(stored).moves)).toEqual([
    ["b2-b3"],
    [],
    [],
  ]);
});

test("a record names the levels that played, not the one chosen since", () => {
  const to = (game, moves) => withMoves(game, game, moves);
  const raised = withLevel(to(seen, replied), 4);
  const playedOn = to(raised, [...replied, "d2-d3", "c7-c6"]);
  const replayed = to(to(playedOn, []), replied);
  expect([raised, playedOn, replayed].map(levelsPlayed)).toEqual([[1], [1, 4], [4]]);
});
