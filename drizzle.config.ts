import { defineConfig } from "drizzle-kit";

export default defineConfig({ dialect: "sqlite", schema: "src/server/archive/schema.ts", out: "migrations" });
