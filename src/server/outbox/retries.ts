import { DAY, HOUR, MINUTE, SECOND } from "../../game/limits.ts";

const DELAYS = [
  ...[2, 5, 10, 20].map((count) => count * SECOND),
  ...[1, 5, 30].map((count) => count * MINUTE),
  ...[2, 5, 10, 14, 20, 24].map((count) => count * HOUR),
];

/** A lane that may be abandoned is, after this many: some three days on. */
export const MAX_ATTEMPTS = DELAYS.length + 1;

/** Waiting for a receiver is billed, so one that never answers gets only these of the delays. */
const AFTER_SILENCE = [2 * SECOND, MINUTE, 30 * MINUTE, 5 * HOUR, 20 * HOUR, 24 * HOUR].map((delay) =>
  DELAYS.indexOf(delay),
);

/** How many failures a timeout counts as coming after. */
export const skipAfterSilence = (earlier: number): number => AFTER_SILENCE.find((place) => place >= earlier) ?? earlier;

/** The wait after a failure, which `earlier` others came before. */
export function retryDelay(earlier: number, requested = 0, longest = DAY): number {
  const delay = Math.min(DELAYS[earlier] ?? DAY, longest) * (0.8 + 0.4 * Math.random());
  return Math.ceil(Math.max(delay, Math.min(requested, DAY)));
}
