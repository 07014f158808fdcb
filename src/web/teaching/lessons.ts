import { isDeployment, landingsOf, type Move, originOf, type Position, START } from "../../engine/index.ts";
import { trailOf } from "../../picture/drawing.ts";

import type { NameIn } from "../../text/say.ts";

export interface Lesson {
  /** It names what the lesson teaches, and its group of sentences. */
  name: NameIn<"rules"> | NameIn<"tips">;
  position: string;
  solution: string;
  /** The written moves that are right, if the solution is not the only one. */
  answers?: RegExp;
  /** Its task names the cells to go to, so they are pointed out from the start. */
  namesCells?: true;
}

export const RULE_LESSONS: readonly (Lesson & { name: NameIn<"rules"> })[] = [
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

/** `npm run bench -- computer` measures the habits that these teach. */
export const TIP_LESSONS: readonly (Lesson & { name: NameIn<"tips"> })[] = [
  { name: "race", position: "8/8/8/S7/8/3(RR)3s/8/8 w", solution: "d3-f5", answers: /^d3-[bf]5$/ },
  { name: "speed", position: "8/8/8/8/1SS4s/8/8/8 w", solution: "b4-c4+", answers: /\+$/ },
  { name: "guard", position: "r7/8/8/8/1R6/5s2/8/2S5 w", solution: "c1-d1" },
  { name: "reach", position: "8/8/8/8/8/5(rrs)2/2s3R1/1S1R4 w", solution: "g2xf3" },
  { name: "opening", position: START, solution: "b2-c2+", answers: /\+$/ },
];

export const LESSONS: readonly Lesson[] = [...RULE_LESSONS, ...TIP_LESSONS];

export const isAnswer = ({ solution, answers }: Lesson, written: string): boolean =>
  answers?.test(written) ?? written === solution;

/** Whether `tried` stops on a cell that `wanted` passes through, as when a learner taps a move out step by step. */
export const isOnTheWay = (position: Position, tried: Move, wanted: Move): boolean =>
  !isDeployment(tried) &&
  !isDeployment(wanted) &&
  originOf(tried) === originOf(wanted) &&
  trailOf(position, wanted).path.slice(1, -1).includes(landingsOf(tried)[0]!);
