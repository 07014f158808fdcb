// Gives clocks back the time in which nobody could move: an outage, or the age of a restored backup.

import { reminderTimes } from "./clock.ts";
import { SECOND } from "./limits.ts";
import type { Interval } from "./match.ts";
import type { Step } from "./step.ts";
import { deadlineOf } from "./view.ts";

/** The same stretches of time in order, with those that touch made one. */
export function mergeIntervals(intervals: readonly Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const { from, until } of [...intervals].sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.until) last.until = Math.max(last.until, until);
    else merged.push({ from, until });
  }
  return merged;
}

const overlap = (a: Interval, b: Interval): number =>
  Math.max(Math.min(a.until, b.until) - Math.max(a.from, b.from), 0);

/**
 * Gives the running clock back what it lost in an outage that is over. No moment is given back twice, and a clock
 * that had run out before the outage gets nothing. Call it before `tick`, and for the earliest outage first.
 */
export function creditOutage(step: Step, outage: Interval): void {
  const { match, now } = step;
  const { timer } = match;
  const deadline = deadlineOf(match);
  if (!timer || deadline === null) return;
  const lost = { from: Math.max(outage.from, timer.from), until: Math.min(outage.until, now) };
  const { credited = [] } = timer;
  const owed = credited.reduce((rest, earlier) => rest - overlap(lost, earlier), lost.until - lost.from);
  if (owed <= 0 || deadline <= lost.from) return;
  match.timer = { ...timer, left: timer.left + owed, credited: mergeIntervals([...credited, lost]) };
  step.publish();
}

/**
 * Pages, bots, ETags and offers all count on a version that never comes twice. So it leaps past what the lost site
 * can have reached, and further with the backup's age, to pass an earlier restore of the same file too.
 */
const leapAfter = (age: number): number => 10_000 + Math.floor(age / (10 * SECOND));

/** Takes up a game as a backup had it at `savedAt`. */
export function resumeFromBackup(step: Step, savedAt: number): void {
  const { match, now } = step;
  if (match.result) return;
  creditOutage(step, { from: savedAt, until: now });
  if (match.timer) {
    // The lost site may have sent these.
    const due = reminderTimes(match).filter((time) => time <= now).length;
    match.timer = { ...match.timer, reminders: Math.max(match.timer.reminders, due) };
  }
  match.version += leapAfter(Math.max(now - savedAt, 0));
  step.publish();
}
