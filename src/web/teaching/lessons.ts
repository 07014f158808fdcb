import { isDeployment, landingsOf, type Move, originOf, type Position } from "../../engine/index.ts";
import { trailOf } from "../../picture/drawing.ts";

import type { NameIn } from "../../text/say.ts";

export interface Lesson {
  /** It names the lesson's rule, and its group of sentences. */
  name: NameIn<"rules">;
  position: string;
  solution: string;
  /** Its task names the cells to go to, so they are pointed out from the start. */
  namesCells?: true;
}

export const LESSONS: readonly Lesson[] = [
  { name: "round", position: "7s/8/8/8/8/3R4/8/8 w", solution: "d3-e4", namesCells: true },
  { name: "square", position: "7s/8/8/8/8/3S4/8/8 w", solution: "d3-c3", namesCells: true },
  { name: "capture", position: "8/8/8/3s(rs)3/3R4/8/8/8 w", solution: "d4xe5" },
  { name: "stacking", position: "7s/8/8/8/8/3S4/2R5/8 w", solution: "c2-d3+" },
  { name: "range", position: "8/8/8/2s1r3/8/2(RRS)5/8/8 w", solution: "c3xe5" },
  { name: "deployment", position: "7s/8/8/8/8/3(RS)4/8/8 w", solution: "d3*e4,e5", namesCells: true },
  { name: "bounce", position: "7r/8/8/1s6/8/1(RR)6/8/8 w", solution: "b3xb5" },
  { name: "exit", position: "4S3/8/8/8/8/8/8/1r6 w", solution: "e8-OUT" },
  { name: "dash", position: "8/2sr4/3(RRS)4/8/8/8/8/1r6 w", solution: "d6*e7,f8,OUT" },
];

/** Whether `tried` stops on a cell that `wanted` passes through, as when a learner taps a move out step by step. */
export const isOnTheWay = (position: Position, tried: Move, wanted: Move): boolean =>
  !isDeployment(tried) &&
  !isDeployment(wanted) &&
  originOf(tried) === originOf(wanted) &&
  trailOf(position, wanted).path.slice(1, -1).includes(landingsOf(tried)[0]!);
