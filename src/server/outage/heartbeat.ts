import { DurableObject } from "cloudflare:workers";
import { MINUTE, SECOND } from "../../game/limits.ts";
import type { Interval } from "../../game/match.ts";
import { mergeIntervals } from "../../game/outage.ts";
import { saveOutages } from "../db/settings.ts";
import { type Env, isLoopback } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { Document } from "../objects/storage.ts";
import { Alarm, Documents } from "../objects/storage.ts";
import { isUnavailable } from "../problem.ts";
import { withTimeout } from "../timeout.ts";
import { forgetReport, type Report } from "./report.ts";

declare module "../env.ts" {
  interface Env {
    HEARTBEAT: DurableObjectNamespace<Heartbeat>;
  }
}

/** A longer silence is an outage. */
const LONGEST_SILENCE = 15 * MINUTE;
/** The cron trigger, the alarm and the rooms each cause beats, so that one of them being late means nothing. */
const ALARM_AFTER = 10 * MINUTE;
const ROOMS_BEAT_AFTER = 2 * MINUTE;
const OUTAGES_KEPT = 500;

interface History {
  /** A site that has never had a beat has had no outage. */
  lastBeat?: number;
  outages: Interval[];
  /** The site's address, as a room last gave it. */
  origin?: string;
}

const HISTORY: Document<History> = { name: "history", format: 2 };
/** The minute in which the health check last wrote. */
const TRIAL: Document<number> = { name: "trial", format: 2 };

/** Past the day's requests, Cloudflare answers visitors with its error 1027, while alarms may still ring and write. */
async function turnsVisitorsAway(origin: string | undefined): Promise<boolean> {
  if (!origin || isLoopback(new URL(origin))) return false;
  return withTimeout(2 * SECOND, async (signal) => {
    const response = await fetch(`${origin}/api/`, { redirect: "manual", signal });
    return /\b1027\b/.test(await response.text()) && response.status === 429;
  }).catch(() => false);
}

const including = (outages: Interval[], outage: Interval): Interval[] =>
  mergeIntervals([...outages, outage]).slice(-OUTAGES_KEPT);

/** The site's one record of when it could take moves. It writes as a room does, and so fails when rooms do. */
export class Heartbeat extends DurableObject<Env> {
  readonly #documents = new Documents(this.ctx.storage);
  readonly #alarm = new Alarm(this.ctx.storage);

  #history(): History {
    return this.#documents.read(HISTORY) ?? { outages: [] };
  }

  /** Says whether the site can take moves. */
  async beat(origin = this.#history().origin): Promise<boolean> {
    this.#alarm.ringBy(Date.now() + ALARM_AFTER);
    if (await turnsVisitorsAway(origin)) return false;
    const now = Date.now();
    const { lastBeat = now, outages } = this.#history();
    const silence = { from: lastBeat, until: now };
    const wasOut = now - lastBeat > LONGEST_SILENCE;
    try {
      this.#documents.saveNow(HISTORY, {
        lastBeat: now,
        outages: wasOut ? including(outages, silence) : outages,
        origin,
      });
    } catch (error) {
      if (isUnavailable(error)) return false;
      throw error;
    }
    if (wasOut) log("outage_ended", silence);
    this.ctx.waitUntil(this.#publish());
    return true;
  }

  /** Rooms that find no fresh copy in D1 ask here, which is also how the site's address is first learnt. */
  async #publish(): Promise<void> {
    const { lastBeat, outages, origin } = this.#history();
    if (!lastBeat || !origin) return;
    await saveOutages(this.env.DB, { outages, asOf: lastBeat }).catch((error) =>
      log("write_failed", { error: describeError(error) }),
    );
  }

  /** A room may be the first to wake after an outage, so this beats if a beat is due. */
  async report(origin: string): Promise<Report> {
    const { lastBeat, origin: known } = this.#history();
    const isDue = lastBeat !== undefined && (!known || Date.now() - lastBeat >= ROOMS_BEAT_AFTER);
    const isUp = !isDue || (await this.beat(origin));
    return { isUp, outages: this.#history().outages };
  }

  /** Throws if writes fail. However often it is called, it writes a row a minute at most. */
  tryWriting(): void {
    this.#documents.saveNow(TRIAL, Math.floor(Date.now() / MINUTE));
  }

  async declare(outage: Interval): Promise<void> {
    const history = this.#history();
    this.#documents.saveNow(HISTORY, { ...history, outages: including(history.outages, outage) });
    await this.#publish();
    forgetReport();
  }

  override async alarm(): Promise<void> {
    this.#alarm.rang();
    await this.beat();
  }
}
