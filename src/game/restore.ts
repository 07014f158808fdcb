import { reminderTimes } from "./clock.ts";
import { SECOND } from "./limits.ts";
import { creditOutage } from "./outage.ts";
import type { Step } from "./step.ts";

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
