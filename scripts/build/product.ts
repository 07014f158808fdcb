import { buildIcons } from "./icons.ts";
import buildOpenApi from "./openapi.ts";
import { buildPuzzles } from "./puzzles.ts";
import { buildReference } from "./reference.ts";
import { buildServiceWorker } from "./service-worker.ts";
import { buildWeb } from "./web.ts";
import { buildWorker } from "./worker.ts";

/** Everything that serving the site needs. */
export async function buildProduct(): Promise<void> {
  buildOpenApi();
  buildReference();
  buildPuzzles();
  await Promise.all([buildWeb(), buildIcons(), buildWorker()]);
  await buildServiceWorker();
}
