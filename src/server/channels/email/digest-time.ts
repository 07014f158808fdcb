import { DAY, HOUR, MINUTE } from "../../../game/limits.ts";
import type { GameEvent } from "../../../game/step.ts";
import { isTurnNotice } from "../notice.ts";

const DIGEST_AT = 8 * HOUR;
/** The least time that a digest must leave for a move. */
const TIME_TO_MOVE = 6 * HOUR;

function timeOfDay(time: number, timeZone: string): number {
  const [hours, minutes] = new Date(time).toLocaleTimeString("en-GB", { timeZone, hourCycle: "h23" }).split(":");
  return Number(hours) * HOUR + Number(minutes) * MINUTE + (time % MINUTE);
}

/** The first morning, in the reader's zone, that is at least two hours away. */
export function nextDigestTime(now: number, timeZone: string): number {
  const from = now + 2 * HOUR;
  const guess = from + ((DIGEST_AT - timeOfDay(from, timeZone) + DAY) % DAY);
  // The clocks may change overnight.
  return guess + DIGEST_AT - timeOfDay(guess, timeZone);
}

/** Whether someone who reads only the digest due at `due` could lose on time without this notice. */
export function cannotWait(event: GameEvent, due: number): boolean {
  if (event.type === "game.reminder") return event.reminder === "final";
  const { deadline } = event.game;
  const beginsTurn = isTurnNotice(event) || event.type === "game.joined";
  return beginsTurn && !!deadline && Date.parse(deadline) < due + TIME_TO_MOVE;
}
