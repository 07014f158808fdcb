import { MINUTE } from "../game/limits.ts";

/** Stands in for the cron trigger, which Miniflare does not run by itself. */
export async function keepBeating(origin: string): Promise<void> {
  const beat = (): Promise<unknown> =>
    fetch(`${origin}/cdn-cgi/local/scheduled`)
      .then((response) => response.text())
      .catch((error: Error) => console.error(`The heartbeat failed: ${error.message}`));
  await beat();
  setInterval(beat, MINUTE).unref();
}
