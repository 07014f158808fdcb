import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";

const worker = cloudflareTest({
  wrangler: { configPath: "wrangler.toml" },
  // Otherwise workerd prints a stack trace for each failure that a test causes on purpose.
  verbose: false,
  miniflare: {
    bindings: {
      MIGRATIONS: await readD1Migrations("migrations"),
      MAIL_FROM: "play@gounki.example.org",
      OPERATOR_TOKEN: "operator-secret",
    },
    email: { send_email: [{ name: "EMAIL" }] },
  },
});

const LIBRARIES = ["drizzle-orm", "drizzle-orm/d1", "drizzle-orm/sqlite-core", "zod"];

/** Tests that run inside workerd. The slow suite has some too. */
export const workerProject = (include: string) => ({
  extends: true as const,
  plugins: [worker],
  test: {
    name: "worker",
    include: [include],
    // Every answer is checked against the OpenAPI document, which must not be behind the contracts.
    globalSetup: ["scripts/build/openapi.ts"],
    setupFiles: ["test/server/setup.ts"],
    isolate: false,
    // These libraries load much faster as bundles than file by file.
    deps: { optimizer: { ssr: { enabled: true, include: LIBRARIES } } },
  },
});

export default defineConfig({
  assetsInclude: ["**/*.eml"],
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 50 } },
    // More than a CI machine's two cores, since many tests mostly wait.
    maxWorkers: 4,
    silent: "passed-only",
    reporters: ["dot"],
    projects: [
      {
        extends: true,
        test: {
          name: "pure",
          include: ["test/{engine,computer,game,tournament,text,picture}/**/*.test.ts"],
          isolate: false,
          // Node imports these by itself: Vite turns each use of an import into a getter, which slows a search badly.
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      { extends: true, test: { name: "web", include: ["test/web/**/*.test.ts"] } },
      workerProject("test/server/**/*.test.ts"),
      { extends: true, test: { name: "system", include: ["test/system/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          isolate: false,
          globalSetup: ["test/browser/setup.ts"],
        },
      },
    ],
  },
});
