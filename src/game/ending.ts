import { COLORS, type Color, opponent } from "../engine/index.ts";
import { endPause, endTurn } from "./clock.ts";
import { hasMoved, isCrowdsTurn, isPlaying, type Result, turnOf } from "./match.ts";
import { closeOffer } from "./open-offer.ts";
import { refuse } from "./problem.ts";
import type { EventFacts, Step } from "./step.ts";

export const ABORTED: Result = { winner: null, reason: "aborted" };

export function finish(step: Step, result: Result, ...causes: EventFacts[]): void {
  const { match } = step;
  endTurn(step, false);

  match.result = result;
  match.finishedAt = step.now;
  closeOffer(step, "lapsed");
  match.recent = "";
  match.crowd &&= { ...match.crowd, proposed: [], ballots: [] };
  for (const color of COLORS) {
    endPause(step, color);
    if (match.seats[color]) step.seat(color).lines = [];
  }
  step.publish(...causes, { type: "game.finished" });
}

export function resign(step: Step, color: Color): void {
  const { result } = step.match;
  if (result?.reason === "resignation" && result.winner !== color) return;
  step.requireUnfinished();
  finish(step, isPlaying(step.match) ? { winner: opponent(color), reason: "resignation" } : ABORTED);
}

export function abort(step: Step, by: Color): void {
  if (step.match.result?.reason === "aborted") return;
  step.requireUnfinished();
  step.requireAllowed("abort");
  const isDeserted = isCrowdsTurn(step.match) && step.match.crowd!.ballots.length === 0;
  if (step.match.moves.length >= 2 && !isDeserted) refuse("abort_too_late");
  if (isPlaying(step.match)) for (const color of COLORS) step.tell(color, { abortedBy: by });
  finish(step, ABORTED);
}

export function timeOut(step: Step): void {
  const late = turnOf(step.match);
  const loses = hasMoved(step.match, late) || !step.match.rules.abort;
  finish(step, loses ? { winner: opponent(late), reason: "timeout" } : { ...ABORTED, late });
}

/** Why an entrant's game ends early: they left, or were removed, or were removed from an edition where that voids it. */
export type Forfeit = "left" | "removed" | "void";

export function forfeit(step: Step, color: Color, why: Forfeit): void {
  const lost: Result = { winner: opponent(color), reason: "resignation" };
  finish(step, why === "left" ? lost : { ...(why === "void" ? ABORTED : lost), removed: color });
}
