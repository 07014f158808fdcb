import { COLORS, type Color } from "../engine/index.ts";
import { DAY, NUDGE_AFTER, SECOND } from "./limits.ts";
import { isCrowdsTurn, isPlaying, type Match, turnOf } from "./match.ts";
import { refuse } from "./problem.ts";
import type { Step } from "./step.ts";
import { deadlineOf } from "./view.ts";

export function startTurn(step: Step): void {
  const { match, now } = step;
  if (!isPlaying(match) || match.quick === "waiting") return;
  const { clock } = match;
  const seat = step.seat(turnOf(match));
  // The computer has no clock, so it cannot lose on time. A crowd's time begins with its first vote.
  if (seat.computer || isCrowdsTurn(match)) return;
  const left = !clock ? 0 : "perMove" in clock ? clock.perMove * SECOND : seat.bank;
  match.timer = { from: seat.pausedUntil ?? now, left, allotted: left, reminders: 0 };
}

/** Both players are there, which is what a quick game's clocks wait for. */
export function startClocks(step: Step): void {
  if (step.match.quick !== "waiting" || !isPlaying(step.match)) return;
  step.match.quick = "running";
  startTurn(step);
  step.publish();
}

function timeLeft({ match: { timer }, now }: Step): number {
  return timer ? Math.max(timer.left - Math.max(now - timer.from, 0), 0) : 0;
}

/** Stops the clock of the side to move. Only a move earns the increment. */
export function endTurn(step: Step, moved: boolean): void {
  const { match } = step;
  const { clock } = match;
  if (match.timer && clock && "bank" in clock) {
    const earned = moved ? clock.increment * SECOND : 0;
    step.seat(turnOf(match)).bank = Math.min(timeLeft(step) + earned, clock.bank * SECOND);
  }
  match.timer = null;
}

/** A turn remembers when its clock ran between this many pauses. */
const MAX_STRETCHES = 20;

/** Moves the end of a seat's pause, and adjusts its vacation and its clock. */
function setPause(step: Step, color: Color, until: number | null): void {
  const { match, now } = step;
  const seat = step.seat(color);
  seat.vacationLeft += (seat.pausedUntil ?? now) - (until ?? now);
  seat.pausedUntil = until;
  if (!match.timer || turnOf(match) !== color) return;
  const { from, ran = [] } = match.timer;
  const stretches = from < now ? [...ran, { from, until: now }].slice(-MAX_STRETCHES) : ran;
  match.timer = { ...match.timer, left: timeLeft(step), from: until ?? now, ran: stretches };
}

/** The vacation that a seat has left, counting the rest of a pause that is under way. */
function vacationOf(step: Step, color: Color): number {
  const { vacationLeft, pausedUntil } = step.seat(color);
  return vacationLeft + (pausedUntil ?? step.now) - step.now;
}

export function pause(step: Step, color: Color, seconds: number | undefined): void {
  step.requirePlaying();
  if (!step.match.clock) refuse("no_clock");
  step.requireAllowed("vacation");
  const available = vacationOf(step, color);
  if (available < SECOND) refuse("no_vacation");
  setPause(step, color, step.now + Math.min(available, Math.round((seconds ?? Infinity) * SECOND)));
  step.publish();
}

/** Pauses as near to `until` as the seat's vacation allows, which may be not at all. */
export function pauseUntil(step: Step, color: Color, until: number): void {
  const canPause = isPlaying(step.match) && step.match.clock && vacationOf(step, color) >= SECOND;
  if (canPause && until > step.now) pause(step, color, (until - step.now) / SECOND);
}

/** Gives back what is unused of a pause, and says whether there was one. */
export function endPause(step: Step, color: Color): boolean {
  if (!step.match.seats[color]?.pausedUntil) return false;
  setPause(step, color, null);
  return true;
}

export function resume(step: Step, color: Color): void {
  if (endPause(step, color)) step.publish();
}

export function expirePauses(step: Step): void {
  for (const color of COLORS) {
    const seat = step.match.seats[color];
    if (!seat?.pausedUntil || seat.pausedUntil > step.now) continue;
    seat.pausedUntil = null;
    step.publish();
  }
}

/** When each reminder of this turn is due. */
export function reminderTimes(match: Match): number[] {
  const { timer } = match;
  if (!timer || match.quick || isCrowdsTurn(match)) return [];
  const deadline = deadlineOf(match);
  if (deadline === null) return [timer.from + NUDGE_AFTER];
  return [timer.allotted / 2, Math.min(timer.allotted / 10, DAY)].map((ahead) => Math.ceil(deadline - ahead));
}

/** If both reminders are overdue, only the later one goes out. */
export function remind(step: Step): void {
  const { match, now } = step;
  const due = reminderTimes(match).filter((time) => time <= now).length;
  if (!match.timer || due <= match.timer.reminders) return;
  match.timer = { ...match.timer, reminders: due };
  step.keep({
    type: "game.reminder",
    to: turnOf(match),
    reminder: !match.clock ? "nudge" : due > 1 ? "final" : "half",
  });
}
