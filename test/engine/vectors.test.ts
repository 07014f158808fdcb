import { expect, test } from "vitest";
import * as engine from "../../src/engine/index.ts";
import games from "../vectors/games.json" with { type: "json" };
import illegal from "../vectors/illegal-moves.json" with { type: "json" };
import legal from "../vectors/legal-moves.json" with { type: "json" };
import counts from "../vectors/perft.json" with { type: "json" };

const { formatMove, outcome, parseMove, parsePosition } = engine;

test("every position has exactly its legal moves", () => {
  for (const vector of legal) {
    const position = parsePosition(vector.position);
    const written = engine.legalMoves(position).map((move) => formatMove(position, move));
    expect(written.sort(), vector.position).toEqual(vector.moves);
  }
});

const IN_OUR_WORDS = {
  "the piece belongs to the opponent": "the piece on e6 belongs to the opponent",
  "one square gives a range of one": "each square gives a range of one, and this stack has 1",
  "the stack would hold four": "the stack on e5 would hold 4, and three is the limit",
  "the stack on e5 would hold four": "the stack on e5 would hold 4, and three is the limit",
};

test.each(illegal)("$move is refused because $why", ({ position, move, why }) => {
  const attempt = () => parseMove(parsePosition(position), move);
  expect(attempt).toThrow(engine.GounkiError);
  expect(attempt).toThrow(IN_OUR_WORDS[why] ?? why);
});

test.each(counts)("perft from $position", (vector) => {
  const position = parsePosition(vector.position);
  expect(vector.counts.map((_, index) => engine.perft(position, index + 1))).toEqual(vector.counts);
});

test("every game ends in its position and result, and no sooner", () => {
  for (const game of games) {
    const nodes = engine.replay(engine.START, game.moves);
    const moves = nodes.slice(1).map(({ move }) => move);
    expect(nodes.slice(1).map(({ text }) => text)).toEqual(game.moves);
    expect(engine.formatPosition(nodes.at(-1).position)).toBe(game.position);
    expect(outcome(nodes[0].position, moves)).toEqual({ winner: game.winner, reason: game.reason });
    expect(outcome(nodes[0].position, moves.slice(0, -1))).toBeNull();
  }
});
