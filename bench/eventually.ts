import { setTimeout as sleep } from "node:timers/promises";

const GIVE_UP_AFTER = 90_000;

/** Waits for something that must happen. */
export async function eventually<Value>(what: string, look: () => Promise<Value> | Value): Promise<NonNullable<Value>> {
  for (const end = Date.now() + GIVE_UP_AFTER; Date.now() < end; await sleep(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
