import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    testTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "unit", include: ["test/{engine,computer,game,text,picture,web}/**/*.test.ts"] } },
    ],
  },
});
