import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, vi } from "vitest";

await applyD1Migrations(env.DB, env.MIGRATIONS);

// No test may reach the outside, even from a retry that outlives it.
globalThis.fetch = async () => new Response(null, { status: 410 });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
