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

const LIBRARIES = ["drizzle-orm", "drizzle-orm/d1", "drizzle-orm/sqlite-core", "zod", "zod/locales"];

export default defineConfig({
  assetsInclude: ["**/*.eml"],
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 20 } },
    // More than a CI machine's two cores, since many tests mostly wait.
    maxWorkers: 3,
    silent: "passed-only",
    reporters: ["dot"],
    projects: [
      {
        extends: true,
        test: {
          name: "engine",
          include: ["test/{engine,computer}/**/*.test.ts"],
          isolate: false,
          // Node imports these by itself: Vite turns each use of an import into a getter, which slows a search badly.
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      { extends: true, test: { name: "unit", include: ["test/{game,text,picture,web}/**/*.test.ts"] } },
      {
        extends: true,
        plugins: [worker],
        test: {
          name: "worker",
          include: ["test/server/**/*.test.ts"],
          // Every answer is checked against the OpenAPI document, which must not be behind the contracts.
          globalSetup: ["scripts/build/openapi.ts"],
          setupFiles: ["test/server/setup.ts"],
          // Each test file loads the Worker anew, and these libraries load much faster as bundles than file by file.
          deps: { optimizer: { ssr: { enabled: true, include: LIBRARIES } } },
        },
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
