import { DAY, MINUTE, SECOND } from "../../game/limits.ts";
import type { Interval } from "../../game/match.ts";
import { mergeIntervals } from "../../game/outage.ts";
import { saveOutages } from "../db/settings.ts";
import { type Env, isLoopback } from "../env.ts";
import { describeError, log } from "../log.ts";
import { type CallOptions, type Remote, RemoteObject, shared } from "../objects/rpc.ts";
import type { Document } from "../objects/storage.ts";
import { Alarm, Documents } from "../objects/storage.ts";
import { isUnavailable } from "../problem.ts";
import { withTimeout } from "../timeout.ts";
import { forgetReport, HEARTBEAT_ID, type OutageReporter, type Report } from "./report.ts";

/** A longer silence is an outage. */
const LONGEST_SILENCE = 15 * MINUTE;
/** The cron trigger, the alarm and the rooms each cause beats, so that one of them being late means nothing. */
const ALARM_AFTER = 10 * MINUTE;
const ROOMS_BEAT_AFTER = 2 * MINUTE;
/** An address at which the site has not answered for this long is forgotten. */
const RETIRED_AFTER = DAY;
const OUTAGES_KEPT = 500;

interface History {
  /** A site that has never had a beat has had no outage. */
  lastBeat?: number;
  outages: Interval[];
  /** The site's address, as a room gave it, and when the site last answered there. */
  origin?: string;
  answeredAt?: number;
}

type Site = Pick<History, "origin" | "answeredAt">;

const HISTORY: Document<History> = { name: "history", format: 2 };
/** The minute in which the health check last wrote. */
const TRIAL: Document<number> = { name: "trial", format: 2 };

/** Past the day's requests, Cloudflare answers visitors with its error 1027, while alarms may still ring and write. */
async function probe(origin: string): Promise<"ours" | "turnsAway" | "unknown"> {
  if (isLoopback(new URL(origin))) return "ours";
  return withTimeout(2 * SECOND, async (signal) => {
    const response = await fetch(`${origin}/api/`, { redirect: "manual", signal });
    const isTurnedAway = /\b1027\b/.test(await response.text()) && response.status === 429;
    if (response.headers.get("content-type")?.includes("problem+json")) return "ours";
    return isTurnedAway ? "turnsAway" : "unknown";
  }).catch(() => "unknown");
}

/** Tries the known address, and then the one that a room has offered. Gives nothing if visitors are turned away. */
async function findSite({ origin, answeredAt = Date.now() }: History, offered?: string): Promise<Site | undefined> {
  let isTurnedAway = false;
  for (const candidate of new Set([origin, offered].filter((address) => address !== undefined))) {
    const answer = await probe(candidate);
    if (answer === "ours") return { origin: candidate, answeredAt: Date.now() };
    isTurnedAway ||= answer === "turnsAway";
  }
  if (isTurnedAway) return undefined;
  // With no address nothing is published, so rooms come and offer theirs.
  const isRetired = Date.now() - answeredAt > RETIRED_AFTER;
  return isRetired ? { origin: undefined, answeredAt: undefined } : { origin: origin ?? offered, answeredAt };
}

const including = (outages: Interval[], outage: Interval): Interval[] =>
  mergeIntervals([...outages, outage]).slice(-OUTAGES_KEPT);

/** The site's one record of when it could take moves. It writes as a room does, and so fails when rooms do. */
export class Heartbeat extends RemoteObject implements OutageReporter {
  readonly #documents = new Documents(this.ctx.storage);
  readonly #alarm = new Alarm(this.ctx.storage);

  #history(): History {
    return this.#documents.read(HISTORY) ?? { outages: [] };
  }

  #save<Value>(document: Document<Value>, value: Value): void {
    this.#documents.atomically(() => {
      this.#documents.write(document, value);
      this.#documents.save();
    });
  }

  /** Says whether the site can take moves. */
  async beat(offered?: string): Promise<boolean> {
    this.#alarm.ringBy(Date.now() + ALARM_AFTER);
    const site = await findSite(this.#history(), offered);
    if (!site) return false;
    const now = Date.now();
    const { lastBeat = now, outages } = this.#history();
    const silence = { from: lastBeat, until: now };
    const wasOut = now - lastBeat > LONGEST_SILENCE;
    try {
      this.#save(HISTORY, {
        lastBeat: now,
        outages: wasOut ? including(outages, silence) : outages,
        ...site,
      });
    } catch (error) {
      if (isUnavailable(error)) return false;
      throw error;
    }
    if (wasOut) log("outage_ended", silence);
    this.ctx.waitUntil(this.#publish());
    return true;
  }

  async beatAndReport(): Promise<Report> {
    return { isUp: await this.beat(), outages: this.#history().outages };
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
    this.#save(TRIAL, Math.floor(Date.now() / MINUTE));
  }

  async declare(outage: Interval): Promise<void> {
    const history = this.#history();
    this.#save(HISTORY, { ...history, outages: including(history.outages, outage) });
    await this.#publish();
    forgetReport();
  }

  override async alarm(): Promise<void> {
    this.#alarm.rang();
    await this.beat();
  }
}

export const heartbeatOf = (env: Env, options?: CallOptions): Remote<Heartbeat> =>
  shared(env, env.HEARTBEAT, HEARTBEAT_ID, options);
