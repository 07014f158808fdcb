// What can go wrong on a page. An error holds no finished sentence, so that it follows a switch of language.
import type { ProblemBody } from "../../api/index.ts";
import { type Facts, GounkiError } from "../../engine/index.ts";
import type { Cause } from "../../game/problem.ts";
import { describeCause, describeProblem, type ProblemCode } from "../../text/problems.ts";
import { capitalise, type Key, type Say } from "../../text/say.ts";

/** Each kind words itself, so that a page which never calls the server carries none of its refusals. */
abstract class WordedError extends Error {
  abstract describe(say: Say): string;
}

/** The server's refusal. Its code is `unreachable` if there was no answer, or none from our server. */
export class ApiError extends WordedError {
  readonly problem: Partial<ProblemBody> & { code: string; restsUntil?: number };

  constructor(problem: ApiError["problem"]) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }

  /** A newer server may have a code that this page does not know, and then its own words are shown. */
  describe(say: Say): string {
    const { code, facts = {}, line, move = "", restsUntil, cause: causeCode } = this.problem;
    if (code === "unreachable") return restsUntil ? describeRest(say, restsUntil) : say("site.unreachable");
    const cause = causeCode
      ? ({ code: causeCode, facts, place: line ? { line, move } : undefined } as Cause)
      : undefined;
    return describeProblem(say, { code: code as ProblemCode, facts, cause }) || this.message;
  }
}

/** Something that the page itself has to tell the player. */
export class PageError extends WordedError {
  readonly key: Key;
  readonly facts: Facts;

  constructor(key: Key, facts: Facts = {}) {
    super(key);
    this.key = key;
    this.facts = facts;
  }

  describe(say: Say): string {
    return say(this.key, this.facts);
  }
}

/** The visitor has chosen not to go on, so there is nothing to tell them. */
export class Cancelled extends WordedError {
  describe(): string {
    return "";
  }
}

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof ApiError && codes.includes(error.problem.code);

/** Whether a request that failed so may have been carried out, or may yet be if it is sent again. */
export const mayWorkLater = (error: unknown): boolean =>
  hasCode(error, "unreachable", "internal", "unavailable", "restoring", "rate_limited");

const describeRest = (say: Say, until: number): string =>
  say("site.resting", {
    time: new Date(until).toLocaleString(say.lang, { weekday: "long", hour: "numeric", minute: "2-digit" }),
  });

export function describeError(say: Say, error: unknown): string {
  if (error instanceof WordedError) return error.describe(say);
  if (error instanceof GounkiError) return `${capitalise(describeCause(say, error))}.`;
  // A TypeError is a file that did not arrive, which the browser would report by its address.
  return error instanceof TypeError ? say("site.unloaded") : (error as Error).message;
}
