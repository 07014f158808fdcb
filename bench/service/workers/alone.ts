// The Worker with nothing else in its process.
import type { Env } from "../../../src/server/env.ts";
import { enter } from "./entrance.ts";
import { relayedEnv } from "./relay.ts";

/** What the measuring itself costs a request that makes so many calls. */
async function relayOnly({ DB }: Env, calls: number): Promise<Response> {
  for (let call = 0; call < calls; call++) await DB.prepare("SELECT 1").raw();
  return new Response();
}

export default {
  fetch(request, bindings, context): Promise<Response> {
    const env = relayedEnv(bindings, bindings.SITE);
    const calls = /\/relay-only\/(\d)/.exec(request.url)?.[1];
    return calls ? relayOnly(env, Number(calls)) : enter(request, env, context);
  },
} satisfies ExportedHandler<Env & { SITE: Fetcher }>;
