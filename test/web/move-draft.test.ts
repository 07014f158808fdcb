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
import { finishedMove, midway, nextSteps, tap } from "../../src/web/board/move-draft.ts";
import { anyPosition } from "../support/arbitrary.ts";

test("the steps on offer lead to every legal move and to no dead end", async () => {
  await fc.assert(
    fc.property(anyPosition, (position) => {
      const reached = [];
      const explore = (draft) => {
        const move = finishedMove(position, draft);
        const steps = nextSteps(position, draft);
        expect(move === undefined).toBe(steps.length > 0);
        if (move) reached.push(move);
        for (const cell of steps) explore(tap(position, draft, cell));
      };
      for (let from = 0; from < 64; from++) {
        for (let draft = tap(position, undefined, from); draft; draft = tap(position, { ...draft, steps: [] }, from)) {
          // The first step of a deployment never lands on its own cell, so a tap there always changes mode.
          explore(draft);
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
  const draft = ["d3", "d3", "e4", "h5", "a1"].reduce((so, name) => tap(position, so, parseCell(name)), undefined);
  expect(formatPosition(midway(position, draft.from, draft.steps).position)).toBe("7s/8/8/8/4R3/8/8/R7 w");
  expect(nextSteps(position, draft).map(formatCell).sort()).toEqual(["d4", "e5", "f4"]);
});
