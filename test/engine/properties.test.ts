import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as engine from "../../src/engine/index.ts";
import { makeMove } from "../../src/engine/move.ts";
import { makePosition } from "../../src/engine/position.ts";
import { BLACK } from "../../src/engine/stack.ts";
import { anyPosition, playChoices } from "../support/arbitrary.ts";

const { countPieces, formatMove, formatPosition, landingsOf, legalMoves, OUT, originOf, parseMove, play } = engine;
const forAll = (check) => fc.assert(fc.property(anyPosition, check), { numRuns: 300 });
const total = (position, color) => Object.values(countPieces(position, color)).reduce((a, b) => a + b);

test("positions and moves survive being written and read", async () => {
  await forAll((position) => {
    expect(engine.parsePosition(formatPosition(position))).toEqual(position);
    const moves = legalMoves(position);
    expect(moves.map((move) => parseMove(position, formatMove(position, move)))).toEqual(moves);
    expect(new Set(moves).size).toBe(moves.length);
  });
});

test("pieces are lost only by capture or by leaving the board", async () => {
  await forAll((position) => {
    const enemy = engine.opponent(position.turn);
    for (const move of legalMoves(position)) {
      const after = play(position, move);
      const captures = formatMove(position, move).includes("x");
      const captured = captures ? engine.heightOf(position.cells[landingsOf(move)[0]]) : 0;
      expect(total(after, enemy)).toBe(total(position, enemy) - captured);
      if (engine.isExit(move)) expect(total(after, position.turn)).toBeLessThan(total(position, position.turn));
      else expect(countPieces(after, position.turn)).toEqual(countPieces(position, position.turn));
      expect(Math.max(...after.cells.map(engine.heightOf))).toBeLessThanOrEqual(3);
    }
  });
});

test.each([
  ["left and right", 7, 0],
  ["the colours", 56, BLACK],
])("swapping %s swaps the moves", async (_, flip, recolor) => {
  const image = (cell) => (cell === OUT ? OUT : cell ^ flip);
  await forAll((position) => {
    const cells = position.cells.map((_, cell) => position.cells[image(cell)]).map((stack) => stack && stack ^ recolor);
    const swapped = makePosition(cells, recolor ? engine.opponent(position.turn) : position.turn);
    const expected = legalMoves(position).map((move) => makeMove(image(originOf(move)), landingsOf(move).map(image)));
    expect(legalMoves(swapped).sort()).toEqual(expected.sort());
  });
});

test("a side has a move exactly when it has a piece", async () => {
  await forAll((position) => {
    expect(legalMoves(position).length > 0).toBe(total(position, position.turn) > 0);
  });
});

test("any written move is either legal or refused with a cause", async () => {
  const cell = fc.nat(64).map(engine.formatCell);
  const text = fc.tuple(cell, fc.constantFrom("-", "*", "+"), fc.array(cell, { minLength: 1, maxLength: 4 }));
  await fc.assert(
    fc.property(anyPosition, text, (position, [from, mark, landings]) => {
      let move: number;
      try {
        move = parseMove(position, from + mark + landings.join(","));
      } catch (error) {
        expect(error).toBeInstanceOf(engine.GounkiError);
        expect(error.message).not.toContain("undefined");
        return;
      }
      expect(legalMoves(position)).toContain(move);
    }),
    { numRuns: 3000 },
  );
});

test("stored moves give the same position and record without being checked", () => {
  const choices = fc.array(fc.nat(1000), { maxLength: 60, size: "max" });
  const property = fc.property(anyPosition, choices, (position, chosen) => {
    fc.pre(legalMoves(position).length > 0);
    const root = engine.rootNode(position);
    const end = playChoices(root, chosen);
    const moves = engine.lineTo(end).flatMap(({ text }) => text || []);
    const start = formatPosition(position);
    const heading = { tags: { White: "Zoé" }, result: engine.outcomeAt(end) };
    expect(engine.positionAfter(start, moves)).toEqual(end.position);
    expect(engine.formatPlayed(heading, start, moves)).toBe(engine.formatRecord({ ...heading, root }));
  });
  return fc.assert(property, { numRuns: 300 });
});
