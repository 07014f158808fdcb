// The Worker with nothing else in its process.
import type { Env } from "../../../src/server/env.ts";
import { enter } from "./entrance.ts";
import { relayedEnv } from "./relay.ts";

export default {
  fetch: (request, env, context) => enter(request, relayedEnv(env, env.SITE), context),
} satisfies ExportedHandler<Env & { SITE: Fetcher }>;
