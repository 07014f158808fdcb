import { applyD1Migrations, reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, vi } from "vitest";
import { forgetPushKeys } from "../../src/server/channels/push/keys.ts";
import { forgetReport } from "../../src/server/outage/report.ts";

// The files share one Worker, which is slow to load, and each begins on an empty site.
await reset();
forgetPushKeys();
forgetReport();
await applyD1Migrations(env.DB, env.MIGRATIONS);

// No test may reach the outside, even from a retry that outlives it.
globalThis.fetch = async () => new Response(null, { status: 410 });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
