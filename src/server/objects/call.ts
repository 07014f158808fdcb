// The one way to call a Durable Object, from the Worker or from another object.

import { ProblemError } from "../../game/problem.ts";
import type { Problem } from "../../text/problems.ts";
import { refusalIn } from "../problem.ts";

/** An exception loses its fields on the way out of an object, so a method that can refuse answers with this. */
export type Reply<Value> = { value: Value } | { problem: Problem };

/** Runs a method's work, and turns its refusal into a value that can travel. */
export async function reply<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: refusalIn(error) };
  }
}

type Unwrapped<Answer> = Answer extends { value: infer Value }
  ? Value
  : Answer extends { problem: unknown }
    ? never
    : Answer;

/** Gives the value in a `Reply`, or throws its problem. Any other answer passes as it is. */
export function unwrap<Answer>(answer: Answer): Unwrapped<Answer> {
  const { problem, value } = Object(answer) as { problem?: Problem; value?: unknown };
  if (problem) throw new ProblemError(problem.code, problem.facts, problem.cause);
  return ("value" in Object(answer) ? value : answer) as Unwrapped<Answer>;
}

/** A call that is harmless to repeat is tried again, if Cloudflare says that it may be. */
export const RETRY = { retry: true };

const RETRY_DELAYS = [100, 400];

/**
 * Calls an object, and throws its problem if it refuses.
 *
 * @example
 * const seat = await ask(env.ROOMS, id, (room) => room.seat(token), RETRY);
 */
export async function ask<Stub, Answer>(
  objects: { getByName(name: string): Stub },
  id: string,
  call: (object: Stub) => Answer,
  { retry } = { retry: false },
): Promise<Unwrapped<Awaited<Answer>>> {
  // Each attempt takes a new stub, since one that has thrown stays broken.
  const attempt = async (): Promise<Unwrapped<Awaited<Answer>>> => unwrap(await call(objects.getByName(id)));
  for (const delay of retry ? RETRY_DELAYS : []) {
    try {
      return await attempt();
    } catch (error) {
      const { retryable, overloaded } = error as { retryable?: boolean; overloaded?: boolean };
      if (!retryable || overloaded) throw error;
      await scheduler.wait(delay * (0.5 + Math.random() / 2));
    }
  }
  return attempt();
}

/** Lets a class answer to the names that an earlier release calls, since old and new objects meet during a deploy. */
export function keepOldNames<Methods>(
  { prototype }: { prototype: Methods },
  names: Record<string, keyof Methods>,
): void {
  for (const [old, name] of Object.entries(names)) Object.defineProperty(prototype, old, { value: prototype[name] });
}
