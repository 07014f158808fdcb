import { nextTick, tick } from "../../game/commands.ts";
import { MINUTE } from "../../game/limits.ts";
import type { Match } from "../../game/match.ts";
import type { Step } from "../../game/step.ts";
import { deadlineOf } from "../../game/view.ts";
import type { Env } from "../env.ts";
import { askHeartbeat, outagesFor, readLastBeat } from "../outage/report.ts";
import { isUnavailable } from "../problem.ts";
import type { RoomState } from "./state.ts";

const RETRY_AFTER = 5 * MINUTE;

/** Lets time pass in a room, but never past an outage that it has not heard of, nor while that cannot be written. */
export class Timekeeper {
  readonly #env: Env;
  #retryAt = 0;
  /** The match should have changed with the time, and could not. Nothing may be decided on it. */
  isBehind = false;

  constructor(env: Env) {
    this.#env = env;
  }

  /** Learns of outages if this game needs to, and gives a time at which it can be judged. */
  async now(state: RoomState | undefined, isMove = false): Promise<number> {
    const deadline = state ? deadlineOf(state.match) : null;
    const start = Date.now();
    if (deadline !== null && start < deadline && !outagesFor(deadline, start)) {
      // A move never waits for D1. One made in time needs nothing given back, unless it goes into a bank.
      if (!isMove) await readLastBeat(this.#env);
      else if ("perMove" in (state!.match.clock ?? {})) return start;
    }
    // The deadline may pass during the first question.
    for (let asked = 0; ; asked++) {
      const now = Date.now();
      if (deadline === null || asked === 2 || outagesFor(deadline, now)) return now;
      if (await askHeartbeat(this.#env, state!.origin)) continue;
      this.#retryAt = Date.now() + RETRY_AFTER;
      return Date.now();
    }
  }

  advance(match: Match, now: number, commit: (step: Step) => void): void {
    const deadline = deadlineOf(match);
    const outages = deadline === null ? [] : outagesFor(deadline, now);
    this.isBehind = !outages && now >= deadline!;
    if (this.isBehind) return;
    const step = tick(match, now, outages);
    try {
      if (step.changed) commit(step);
    } catch (error) {
      if (!isUnavailable(error)) throw error;
      this.isBehind = true;
      this.#retryAt = now + RETRY_AFTER;
    }
  }

  /** A match that is behind is overdue, and would ring the alarm without end. */
  wakeTime(match: Match): number {
    return Math.max(nextTick(match), this.isBehind ? this.#retryAt : 0);
  }
}
