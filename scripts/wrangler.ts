// npm run wrangler -- <arguments>: the project's own wrangler, on a Node that can run it.
import { run } from "./run.ts";

run("wrangler", process.argv.slice(2));
