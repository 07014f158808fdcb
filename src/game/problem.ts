import type { ErrorCode, Facts, Place } from "../engine/index.ts";
import { GounkiError } from "../engine/index.ts";

export type GameProblemCode =
  | "unauthorized"
  | "bad_invite"
  | "seat_taken"
  | "invite_expired"
  | "key_reused"
  | "key_expired"
  | "stale"
  | "not_your_turn"
  | "game_over"
  | "illegal_move"
  | "not_started"
  | "not_finished"
  | "abort_too_late"
  | "not_allowed"
  | "no_clock"
  | "no_vacation"
  | "offer_gone"
  | "offer_pending"
  | "offer_limit"
  | "nothing_to_take_back"
  | "rematch_exists"
  | "bad_line"
  | "lines_conflict"
  | "too_many_lines"
  | "message_limit"
  | "no_votes"
  | "too_many_votes"
  | "vote_full";

/** The engine's reason for a problem, as plain data. */
export interface Cause {
  code: ErrorCode;
  facts: Facts;
  place?: Place;
}

/** A command that the rules do not allow. text/problems.ts puts it in words. */
export class ProblemError<Code extends string = GameProblemCode> extends Error {
  readonly code: Code;
  readonly facts: Facts;
  override readonly cause: Cause | undefined;

  constructor(code: Code, facts: Facts = {}, cause?: Cause) {
    super(code);
    this.code = code;
    this.facts = facts;
    this.cause = cause;
  }
}

/** Runs a call to the engine, and turns its error into a problem. */
export function orRefuse<Value>(code: string, facts: Facts, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof GounkiError)) throw error;
    throw new ProblemError(code, facts, { code: error.code, facts: error.facts, place: error.place });
  }
}

export function refuse(code: GameProblemCode, facts: Facts = {}): never {
  throw new ProblemError(code, facts);
}
