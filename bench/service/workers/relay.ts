// Lets a Worker in one process use the objects, D1 and files of another, so that the CPU time of each can be told apart.
import type { Env } from "../../../src/server/env.ts";
import { wrapBindings } from "./objects.ts";

type Step = [method: string, ...values: unknown[]];

/** Each step is called on what the one before gave, as in `DB.prepare(…).bind(…).all()`. */
interface Call {
  binding: keyof Env;
  steps: Step[];
}

/** These stand for what JSON cannot hold. The bytes travel as the body. */
const MISSING = "(undefined)";
const BYTES = "(bytes)";

function follow(binding: unknown, steps: Step[]): unknown {
  let target = binding;
  for (const [method, ...given] of steps) {
    // Each statement of a batch arrives as the steps that make it.
    const values = method === "batch" ? [(given[0] as Step[][]).map((one) => follow(binding, one))] : given;
    target = (target as Record<string, (...values: unknown[]) => unknown>)[method]!(...values);
  }
  return target;
}

export async function answerRelay(request: Request, env: Env): Promise<Response> {
  const bytes = await request.bytes();
  const { binding, steps }: Call = JSON.parse(decodeURI(request.headers.get("x-call")!), (_, value) =>
    value === MISSING ? undefined : value === BYTES ? bytes : value,
  );
  const value = await follow(env[binding], steps);
  return value instanceof Response ? value : Response.json({ value });
}

async function send(site: Fetcher, call: Call): Promise<unknown> {
  let body: Uint8Array | undefined;
  const json = JSON.stringify(call, (_, value) => {
    if (!(value instanceof Uint8Array)) return value === undefined ? MISSING : value;
    body = value;
    return BYTES;
  });
  const headers = { "x-call": encodeURI(json), ...(json.includes('"websocket"') && { upgrade: "websocket" }) };
  const answer = await site.fetch("http://127.0.0.1/api/meter/relay", { method: body ? "POST" : "GET", headers, body });
  return call.steps.at(-1)![0] === "fetch" ? answer : (await answer.json<{ value: unknown }>()).value;
}

export function relayedEnv(env: Env, site: Fetcher): Env {
  const remote = (binding: keyof Env, before: Step[] = []): never =>
    new Proxy({} as never, {
      get:
        (_, method: string) =>
        (...values: unknown[]) => {
          if (method === "toJSON") return before;
          const steps: Step[] = [...before, [method, ...values]];
          const isLast = !["getByName", "prepare", "bind"].includes(method);
          return isLast ? send(site, { binding, steps }) : remote(binding, steps);
        },
    });
  return {
    ...wrapBindings(env, remote),
    ASSETS: remote("ASSETS"),
    DB: remote("DB"),
    BACKUPS: { get: async () => new ArrayBuffer(1_000_000) } as never,
    LIMITER: { limit: async () => ({ success: true }) },
  };
}
