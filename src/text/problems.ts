// Why a move or a request was refused, in words.
import type { Facts } from "../engine/index.ts";
import type { Cause } from "../game/problem.ts";
import type { NameIn, Say } from "./say.ts";

/** The sentence `bad_key` is no code of its own: it words `unauthorized` when a player's key failed. */
export type ProblemCode = Exclude<NameIn<"problems">, "bad_key">;

/** What is wrong with an invalid request. */
export type Fault = Exclude<NameIn<"invalid">, "field">;

/** A refused request as plain data, which can cross from a room to the Worker, and from there to a page. */
export interface Problem {
  code: ProblemCode;
  /** Those of an invalid request have its `fault`, and the `field` that it lies in. */
  facts: Facts;
  cause?: Cause;
}

/** An engine error in words, without a capital or a full stop. */
export function describeCause(say: Say, { code, facts, place }: Cause): string {
  const cause = say(`causes.${code}`, facts);
  return place ? say("causes.inRecord", { ...place, cause }) : cause;
}

function describeFault(say: Say, facts: Facts): string {
  const cause = say(`invalid.${facts.fault as Fault}`, facts);
  return facts.field ? say("invalid.field", { field: facts.field, cause }) : cause;
}

export function describeProblem(say: Say, { code, facts, cause }: Problem): string {
  if (code === "unauthorized" && facts.secret === "key") return say("problems.bad_key");
  const why = cause ? describeCause(say, cause) : facts.fault && describeFault(say, facts);
  return say(`problems.${code}`, why ? { ...facts, cause: why } : facts);
}
