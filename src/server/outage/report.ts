// What an isolate knows of outages. Its rooms share one copy, so that a move seldom costs a request to the heartbeat.

import { MINUTE } from "../../game/limits.ts";
import type { Interval } from "../../game/match.ts";
import type { KnownOutages } from "../db/settings.ts";
import { findOutages } from "../db/settings.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import { shared } from "../objects/rpc.ts";
import { noteThatNoObjectCanWrite } from "../objects/storage.ts";

export interface Report {
  isUp: boolean;
  /** Those that are over, earliest first. */
  outages: Interval[];
}

/** What a room asks of the heartbeat. */
export interface OutageReporter {
  report(origin: string): Promise<Report>;
}

/** This is far shorter than any outage, so a copy from before one is never used after it. */
const COPY_LIFE = 5 * MINUTE;

let copy: KnownOutages | undefined;

function keep(known: KnownOutages): void {
  if (!copy || copy.asOf <= known.asOf || copy.asOf > Date.now()) copy = known;
}

/** The name of the site's one heartbeat. */
export const HEARTBEAT_ID = "site";

export function forgetReport(): void {
  copy = undefined;
}

/** The outages, if enough is known to judge a clock. One that has run out needs a report from after its deadline. */
export function outagesFor(deadline: number, now: number): Interval[] | undefined {
  const oldest = Math.max(now - COPY_LIFE, now >= deadline ? deadline : 0);
  return copy && copy.asOf >= oldest && copy.asOf <= now ? copy.outages : undefined;
}

/** Takes what the last beat left in D1, where a read costs far less of a day's quotas than a request to an object. */
export async function readLastBeat(env: Env): Promise<void> {
  const known = await findOutages(env.DB).catch(() => undefined);
  if (known) keep(known);
}

/** Says whether the heartbeat answered that the site is up. */
export async function askHeartbeat(env: Env, origin: string): Promise<boolean> {
  const askedAt = Date.now();
  try {
    const { isUp, outages } = await shared<OutageReporter>(env, env.HEARTBEAT, HEARTBEAT_ID).report(origin);
    if (isUp) keep({ outages, asOf: askedAt });
    if (!isUp) noteThatNoObjectCanWrite();
    return isUp;
  } catch (error) {
    log("heartbeat_failed", { error: describeError(error) });
    return false;
  }
}
