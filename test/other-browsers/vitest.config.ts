import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/other-browsers/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 40_000, interval: 100 } },
    reporters: ["verbose"],
  },
});
