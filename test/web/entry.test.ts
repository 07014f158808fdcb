import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatCell,
  formatPosition,
  isDeployment,
  isExit,
  landingsOf,
  legalMoves,
  originOf,
  parseCell,
  parsePosition,
  play,
} from "../../src/engine/index.ts";
import { finishedMove, midway, nextSteps, tap } from "../../src/web/board/entry.ts";
import { anyPosition } from "../support/arbitrary.ts";

test("the steps on offer lead to every legal move and to no dead end", async () => {
  await fc.assert(
    fc.property(anyPosition, (position) => {
      const reached = [];
      const explore = (entry) => {
        const move = finishedMove(position, entry);
        const steps = nextSteps(position, entry);
        expect(move === undefined).toBe(steps.length > 0);
        if (move) reached.push(move);
        for (const cell of steps) explore(tap(position, entry, cell));
      };
      for (let from = 0; from < 64; from++) {
        for (let entry = tap(position, undefined, from); entry; entry = tap(position, { ...entry, steps: [] }, from)) {
          // The first step of a deployment never lands on its own cell, so a tap there always changes mode.
          explore(entry);
        }
      }
      expect(reached.sort()).toEqual(legalMoves(position).sort());
    }),
    { numRuns: 40 },
  );
});

test("the pieces shown along the way add up to the engine's result", async () => {
  await fc.assert(
    fc.property(anyPosition, (position) => {
      for (const move of legalMoves(position).filter((legal) => isDeployment(legal) && !isExit(legal))) {
        expect(midway(position, originOf(move), landingsOf(move))).toMatchObject({
          position: { cells: play(position, move).cells },
          carried: 0,
        });
      }
    }),
  );
});

test("a stray tap does not lose a deployment under way", () => {
  const position = parsePosition("7s/8/8/8/8/3(RS)4/8/R7 w");
  const entry = ["d3", "d3", "e4", "h5", "a1"].reduce((so, name) => tap(position, so, parseCell(name)), undefined);
  expect(formatPosition(midway(position, entry.from, entry.steps).position)).toBe("7s/8/8/8/4R3/8/8/R7 w");
  expect(nextSteps(position, entry).map(formatCell).sort()).toEqual(["d4", "e5", "f4"]);
});
