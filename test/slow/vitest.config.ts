import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/slow/*.test.ts"],
    testTimeout: 300_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 2,
    // Vite turns each use of an import into a getter, which slows a search badly.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    silent: "passed-only",
    reporters: ["dot"],
  },
});
