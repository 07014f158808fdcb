import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { convertV4MiniflareOptions, Log, LogLevel, Miniflare } from "miniflare";
import { lockFolder } from "./lock.ts";
import { migrate } from "./migrate.ts";

export const ROOT = dirname(createRequire(import.meta.url).resolve("gounki/package.json"));

export interface ServerOptions {
  /** 0 for any free port. */
  port: number;
  dataDir: string;
  rateLimits: boolean;
  /** Variables on top of the local ones. */
  variables?: Record<string, string>;
  /** Lets `miniflare` read a room's storage. */
  inspect?: boolean;
  /** Miniflare's view of sent mail and stored data. Any page on this machine can read every secret through it. */
  explorer?: boolean;
  /** Another build of the Worker. */
  script?: string;
  /** Takes the Worker's log in place of the terminal. */
  onLog?: (line: string) => void;
}

export interface Server {
  origin: string;
  miniflare: Miniflare;
}

interface Bindings {
  compatibilityDate: string;
  compatibilityFlags: string[];
  ratelimits: Record<string, never>;
  assets: object;
}

/** What the build took from wrangler.toml. */
export const readBindings = (): Bindings => JSON.parse(readFileSync(join(ROOT, "dist/bindings.json"), "utf8"));

/** Runs the built Worker on workerd. It has its data folder to itself until `miniflare` is disposed of. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const unlock = lockFolder(options.dataDir);
  try {
    await migrate(options.dataDir, join(ROOT, "migrations"), readBindings().compatibilityDate);
    const server = await serve(options);
    const dispose = server.miniflare.dispose.bind(server.miniflare);
    server.miniflare.dispose = () => dispose().finally(unlock);
    return server;
  } catch (error) {
    unlock();
    throw error;
  }
}

async function serve({
  port,
  dataDir,
  rateLimits,
  variables,
  inspect,
  explorer = false,
  script,
  onLog,
}: ServerOptions): Promise<Server> {
  const { ratelimits, assets, ...worker } = readBindings();
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      // Miniflare's stand-in for Cloudflare's asset router would add half to the cost of a move, so the
      // API goes round it. Everything else meets the assets first, as it does when deployed.
      workers: [
        {
          name: "site",
          modules: true,
          compatibilityDate: worker.compatibilityDate,
          script: "export default { fetch: (request, env) => env.WORKER.fetch(request) }",
          assets: { ...assets, directory: join(ROOT, "public") },
          serviceBindings: { WORKER: "gounki" },
        },
        {
          ...worker,
          name: "gounki",
          routes: ["*/api/*", "*/cdn-cgi/*"],
          modules: true,
          script: script ?? readFileSync(join(ROOT, "dist/worker.js"), "utf8"),
          serviceBindings: { ASSETS: "site" },
          ratelimits: rateLimits ? ratelimits : {},
          bindings: { LOCAL_ONLY: "true", MAIL_FROM: "play@gounki.localhost", ...variables },
          email: { send_email: [{ name: "EMAIL" }] },
        },
      ],
      host: "127.0.0.1",
      port,
      cf: false,
      resourcePersistencePath: dataDir,
      log: new Log(onLog ? LogLevel.NONE : LogLevel.INFO, { prefix: "local" }),
      logRequests: false,
      handleStructuredLogs: ({ message }: { message: string }) => (onLog ?? console.log)(message),
      // These two take incoming mail, and list the mail that was sent.
      unsafeTriggerHandlers: true,
      unsafeLocalExplorer: explorer,
      unsafeInspectDurableObjects: inspect,
    }),
  );
  try {
    const { origin } = await miniflare.ready;
    return { origin, miniflare };
  } catch (error) {
    await miniflare.dispose().catch(() => undefined);
    throw error;
  }
}
