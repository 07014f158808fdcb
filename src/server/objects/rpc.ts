/**
 * The one way to call a Durable Object, from the Worker or from another object. Every call goes through `handle`,
 * so that a refusal reaches the caller as the `ProblemError` that the method threw.
 *
 * @example
 * const seat = await remote<Room>(env.ROOMS, id, RETRY).seats.read({ secret: token });
 */
import { DurableObject } from "cloudflare:workers";
import { ProblemError } from "../../game/problem.ts";
import type { Problem } from "../../text/problems.ts";
import type { Env } from "../env.ts";
import { refusalIn, unavailable } from "../problem.ts";

/** Cloudflare allows a request or an alarm 1,000 calls to objects and D1. One piece of work makes at most this many. */
export const MAX_CALLS = 600;

/** Cloudflare would log a thrown refusal as a crash, so it travels as a value. */
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; problem: Problem };

export async function replyOf<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, problem: refusalIn(error) };
  }
}

/** Gives a reply's value, or throws its problem. */
export function unwrap<Value>(reply: Reply<Value>): Value {
  if (reply.ok) return reply.value;
  const { code, facts, cause } = reply.problem;
  throw new ProblemError(code, facts, cause);
}

export abstract class RemoteObject extends DurableObject<Env> {
  /** Calls a method of this object, such as `["read"]`, or of one of its parts, such as `["seats", "read"]`. */
  async handle(path: string[], args: unknown[], _isInternal?: boolean): Promise<Reply> {
    const owner = path.slice(0, -1).reduce((parent, name) => Reflect.get(Object(parent), name), this);
    const method = Reflect.get(Object(owner), path.at(-1)!);
    // During a deploy, the caller may be of another release.
    if (!method) throw unavailable();
    return replyOf(() => method.apply(owner, args));
  }
}

/** An object as its callers see it: every method answers with a promise. */
export type Remote<Target> = {
  [Name in keyof Target]: Target[Name] extends (...args: infer Args) => infer Answer
    ? (...args: Args) => Promise<Awaited<Answer>>
    : Remote<Target[Name]>;
};

export interface CallOptions {
  retry?: boolean;
  /** The call is made for the site itself and not for a visitor, so it is taken while a restore has the site closed. */
  isInternal?: boolean;
  /** Where the object is placed, if this call is its first. */
  locationHint?: DurableObjectLocationHint;
}

export const INTERNAL: CallOptions = { isInternal: true };

/** A call that is harmless to repeat is tried again, if Cloudflare says that it may be. */
export const RETRY: CallOptions = { retry: true };

const RETRY_DELAYS = [100, 400];

/** Each attempt must take a new stub, since one that has thrown stays broken. */
export async function withRetries<Value>(attempt: () => Promise<Value>, options?: CallOptions): Promise<Value> {
  for (const delay of options?.retry ? RETRY_DELAYS : []) {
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

/** The object with this id. Nothing is sent until one of its methods is called. */
export function remote<Target>(objects: DurableObjectNamespace, id: string, options?: CallOptions): Remote<Target> {
  const stub = (): RemoteObject =>
    objects.getByName(id, { locationHint: options?.locationHint }) as unknown as RemoteObject;
  function memberAt(path: string[]): unknown {
    const call = (...args: unknown[]): Promise<unknown> =>
      withRetries(() => stub().handle(path, args, options?.isInternal), options).then(unwrap);
    // With a `then`, it would pass for a promise when an async function returns it.
    return new Proxy(call, { get: (_, name: string) => (name === "then" ? undefined : memberAt([...path, name])) });
  }
  return memberAt([]) as Remote<Target>;
}

/** One of the objects that the whole site shares. They are placed where the operator has asked. */
export const shared = <Target>(
  env: Env,
  objects: DurableObjectNamespace,
  name: string,
  options?: CallOptions,
): Remote<Target> => remote(objects, name, { ...options, locationHint: env.LOCATION });

/** An object never moves. One that stores nothing can, by taking a name for each location. */
export const nameAt = ({ LOCATION }: Env, name: string): string => (LOCATION ? `${name} ${LOCATION}` : name);
