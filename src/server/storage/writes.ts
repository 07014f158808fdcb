import { MINUTE } from "../../game/limits.ts";
import { describeError, log } from "../log.ts";

const UNAVAILABLE = "Nothing can be stored just now";

/** A quota is spent for all objects at once, so what one learns holds for the others of its isolate. */
let failedAt = -Infinity;

export const areWritesFailing = (): boolean => Date.now() - failedAt < MINUTE;

export function noteWrites(succeed: boolean): void {
  failedAt = succeed ? -Infinity : Date.now();
}

/** Not a problem, which an object that calls another would take for an answer, and not try again. */
export const unavailable = (): Error => new Error(UNAVAILABLE);

/** Only its message survives an error's way out of an object. Cloudflare names its free tier when a quota is spent. */
export const isUnavailable = (error: unknown): boolean =>
  error instanceof Error &&
  (error.message.includes(UNAVAILABLE) || /free tier/i.test(error.message) || isUnavailable(error.cause));

export function writing(write: () => void): void {
  try {
    write();
    noteWrites(true);
  } catch (error) {
    noteWrites(false);
    log("write_failed", { error: describeError(error) });
    throw unavailable();
  }
}
