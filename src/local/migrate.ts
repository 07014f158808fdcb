import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";

type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

/** Applies each new migration in one transaction, and notes it in the table that wrangler uses. */
async function apply(database: Database, folder: string, names: string[]): Promise<void> {
  await database.exec(
    "CREATE TABLE IF NOT EXISTS d1_migrations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL)",
  );
  const applied: unknown[] = (await database.prepare("SELECT name FROM d1_migrations").raw()).flat();
  for (const name of names) {
    if (applied.includes(name)) continue;
    const statements = readFileSync(join(folder, name), "utf8").split("--> statement-breakpoint");
    await database.batch([
      ...statements.map((statement) => database.prepare(statement)),
      database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ]);
  }
}

/** Brings D1 up to date in a runtime of its own, so that no request or alarm meets a table that is not there yet. */
export async function migrate(dataDir: string, folder: string, compatibilityDate: string): Promise<void> {
  const names = readdirSync(folder)
    .filter((name) => name.endsWith(".sql"))
    .sort();
  // It spares most starts that runtime. It lies beside the database, so that they are copied or deleted together.
  const note = join(dataDir, "d1", "migrated");
  if (existsSync(note) && readFileSync(note, "utf8") === names.join("\n")) return;

  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      modules: true,
      script: "export default {}",
      compatibilityDate,
      d1Databases: ["DB"],
      host: "127.0.0.1",
      port: 0,
      cf: false,
      resourcePersistencePath: dataDir,
    }),
  );
  try {
    await apply(await miniflare.getD1Database("DB"), folder, names);
  } finally {
    await miniflare.dispose();
  }
  writeFileSync(note, names.join("\n"));
}
