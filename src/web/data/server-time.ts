// The server's time. A device's own clock may be minutes off, so nothing that is shown depends on it.
import { atom } from "nanostores";
import { SECOND } from "../../game/limits.ts";

/** What to add to this device's time. */
export const clockOffset = atom(0);

/** It changes when the device's clock is set or the device sleeps, and what was learnt before may then be wrong. */
const epoch = (): number => Date.now() - performance.now();

let learntIn: number | undefined;

/**
 * Takes note of a time that the server has sent. That time can only be late, so the largest offset is the truest, and a
 * message that was held up on its way changes nothing.
 */
export function noteServerTime(time: number): void {
  if (Number.isNaN(time)) return;
  const offset = time - Date.now();
  const isFirst = learntIn === undefined || Math.abs(epoch() - learntIn) > SECOND;
  if (isFirst) learntIn = epoch();
  if (isFirst || offset > clockOffset.get()) clockOffset.set(offset);
}

export const serverNow = (): number => Date.now() + clockOffset.get();
