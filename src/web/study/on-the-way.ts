import { isDeployment, landingsOf, type Move, originOf, type Position } from "../../engine/index.ts";
import { trailOf } from "../../picture/drawing.ts";

/** Whether `tried` stops on a cell that `wanted` passes through, as when a learner taps a move out step by step. */
export const isOnTheWay = (position: Position, tried: Move, wanted: Move): boolean =>
  !isDeployment(tried) &&
  !isDeployment(wanted) &&
  originOf(tried) === originOf(wanted) &&
  trailOf(position, wanted).path.slice(1, -1).includes(landingsOf(tried)[0]!);
