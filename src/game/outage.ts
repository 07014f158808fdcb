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

/** Gives back the part of an outage in which the clock `ran`. A clock that had run out before it gets nothing. */
function creditStretch(step: Step, outage: Interval, ran: Interval): void {
  const timer = step.match.timer!;
  const lost = { from: Math.max(outage.from, ran.from), until: Math.min(outage.until, ran.until) };
  const { credited = [] } = timer;
  const owed = credited.reduce((rest, earlier) => rest - overlap(lost, earlier), lost.until - lost.from);
  if (owed <= 0 || deadlineOf(step.match)! <= lost.from) return;
  step.match.timer = { ...timer, left: timer.left + owed, credited: mergeIntervals([...credited, lost]) };
  step.publish();
}

/**
 * Gives this turn's clock back what it lost in an outage that is over. No moment is given back twice.
 * Call it before `tick`, and for the earliest outage first.
 */
export function creditOutage(step: Step, outage: Interval): void {
  const { timer } = step.match;
  if (!timer || deadlineOf(step.match) === null) return;
  for (const ran of [...(timer.ran ?? []), { from: timer.from, until: step.now }]) creditStretch(step, outage, ran);
}

/**
 * Pages, bots, ETags and offers all count on a version that never comes twice. So it leaps past what the lost site
 * can have reached, and further with the backup's age, to pass an earlier restore of the same file too.
 */
export const leapAfter = (age: number): number => 10_000 + Math.floor(age / (10 * SECOND));

/** Lets no time have passed for a game `since` then: its clock gets that back, and no reminder falls due for it. */
export function standStill(step: Step, since: number): void {
  const { match, now } = step;
  if (match.result) return;
  creditOutage(step, { from: since, until: now });
  const due = match.timer ? reminderTimes(match).filter((time) => time <= now).length : 0;
  // A site that was lost may have sent these.
  if (match.timer && due > match.timer.reminders) match.timer = { ...match.timer, reminders: due };
}

/** Takes up a game as a backup had it at `savedAt`. */
export function resumeFromBackup(step: Step, savedAt: number): void {
  const { match, now } = step;
  if (match.result) return;
  standStill(step, savedAt);
  match.version += leapAfter(Math.max(now - savedAt, 0));
  step.publish();
}
