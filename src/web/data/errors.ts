// What can go wrong on a page. An error holds no finished sentence, so that it follows a switch of language.
import type { ProblemBody } from "../../api/index.ts";
import { type Facts, GounkiError } from "../../engine/index.ts";
import type { Cause } from "../../game/problem.ts";
import { describeCause, describeProblem, type ProblemCode } from "../../text/problems.ts";
import { capitalise, type Key, type Say } from "../../text/say.ts";

/** The server's refusal. Its code is `unreachable` if there was no answer, or none from our server. */
export class ApiError extends Error {
  readonly problem: Partial<ProblemBody> & { code: string; restsUntil?: number };

  constructor(problem: ApiError["problem"]) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

/** Something that the page itself has to tell the player. */
export class PageError extends Error {
  readonly key: Key;
  readonly facts: Facts;

  constructor(key: Key, facts: Facts = {}) {
    super(key);
    this.key = key;
    this.facts = facts;
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.problem.code);

/** Whether a request that failed so may have been carried out, or may yet be if it is sent again. */
export const mayWorkLater = (error: unknown): boolean =>
  hasCode(error, "unreachable", "internal", "unavailable", "rate_limited");

export const describeRest = (say: Say, until: number): string =>
  say("site.resting", {
    time: new Date(until).toLocaleString(say.lang, { weekday: "long", hour: "numeric", minute: "2-digit" }),
  });

/** A newer server may have a code that this page does not know, and then its own words are shown. */
function describeRefusal(say: Say, { problem, message }: ApiError): string {
  const { code, facts, line, move = "" } = problem;
  if (code === "unreachable")
    return problem.restsUntil ? describeRest(say, problem.restsUntil) : say("site.unreachable");
  if (!facts) return message;
  const cause = problem.cause && ({ code: problem.cause, facts, place: line ? { line, move } : undefined } as Cause);
  return describeProblem(say, { code: code as ProblemCode, facts, cause: cause || undefined }) || message;
}

export function describeError(say: Say, error: unknown): string {
  if (error instanceof ApiError) return describeRefusal(say, error);
  if (error instanceof PageError) return say(error.key, error.facts);
  if (error instanceof GounkiError) return `${capitalise(describeCause(say, error))}.`;
  // A TypeError is a file that did not arrive, which the browser would report by its address.
  return error instanceof TypeError ? say("site.unloaded") : (error as Error).message;
}
