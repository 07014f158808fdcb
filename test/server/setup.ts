import { env } from "cloudflare:workers";
import { afterEach, vi } from "vitest";
import { removeMailTrouble } from "../../src/server/db/settings.ts";
import { emptySite } from "./harness.ts";

// The files share one Worker, which is slow to load.
await emptySite();

// No test may reach the outside, even from a retry that outlives it.
globalThis.fetch = async () => new Response(null, { status: 410 });

afterEach(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  await removeMailTrouble(env.DB).catch(() => undefined);
});
