// A site is closed while a restore is under way, so that nobody meets half of it.

import { MINUTE, SECOND } from "../game/limits.ts";
import { findRestore } from "./db/restore.ts";
import { isQuotaSpent, refuse } from "./problem.ts";

/** A request that slips in so soon meets the site as it was before the restore, which is harmless. */
const TRUSTED_FOR = 5 * SECOND;

let foundOpenAt = -Infinity;

export function forgetThatSiteIsOpen(): void {
  foundOpenAt = -Infinity;
}

export const refuseAsClosed = (): never => refuse("restoring", { seconds: MINUTE / SECOND });

export async function requireOpenSite(database: D1Database): Promise<void> {
  const now = Date.now();
  if (now >= foundOpenAt && now - foundOpenAt < TRUSTED_FOR) return;
  const restore = await findRestore(database).catch((error) => {
    // Games go on while D1 is down. But a spent quota is just what a large restore may cause.
    if (isQuotaSpent(error)) throw error;
  });
  if (restore) refuseAsClosed();
  foundOpenAt = now;
}
