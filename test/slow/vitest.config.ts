import { defineConfig } from "vitest/config";
import { workerProject } from "../../vitest.config.ts";

export default defineConfig({
  test: {
    testTimeout: 300_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    maxWorkers: 2,
    silent: "passed-only",
    reporters: ["dot"],
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/slow/*.test.ts"],
          // Vite turns each use of an import into a getter, which slows a search badly.
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      workerProject("test/slow/server/*.test.ts"),
    ],
  },
});
