import { afterEach, vi } from "vitest";
import { emptySite } from "./harness.ts";

// The files share one Worker, which is slow to load.
await emptySite();

// No test may reach the outside, even from a retry that outlives it.
globalThis.fetch = async () => new Response(null, { status: 410 });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
