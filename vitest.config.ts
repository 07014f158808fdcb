import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";

const worker = cloudflareTest({
  wrangler: { configPath: "wrangler.toml" },
  miniflare: {
    bindings: {
      MIGRATIONS: await readD1Migrations("migrations"),
      MAIL_FROM: "play@gounki.example.org",
      OPERATOR_TOKEN: "operator-secret",
    },
    email: { send_email: [{ name: "EMAIL" }] },
  },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    // More than a CI machine's two cores, since many tests mostly wait.
    maxWorkers: 3,
    silent: "passed-only",
    reporters: ["dot"],
    projects: [
      { extends: true, test: { name: "unit", include: ["test/{engine,computer,game,text,picture,web}/**/*.test.ts"] } },
      {
        extends: true,
        plugins: [worker],
        test: { name: "worker", include: ["test/server/**/*.test.ts"], setupFiles: ["test/server/setup.ts"] },
      },
      { extends: true, test: { name: "system", include: ["test/system/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          globalSetup: ["test/browser/require-chromium.ts"],
        },
      },
    ],
  },
});
