// Someone who asks for their games on a page comes back to that page once their link is open.
import { MINUTE } from "../../game/limits.ts";
import { pageToReturnTo } from "../data/preferences.ts";

/** A mailed link works for this long. */
const RETURN_WITHIN = 30 * MINUTE;

export const noteWayBack = (path: string): unknown => pageToReturnTo.save({ path, at: Date.now() });

export const hasJustAsked = (): boolean => Date.now() - (pageToReturnTo.get()?.at ?? 0) < RETURN_WITHIN;

export function goBack(): void {
  const path = hasJustAsked() ? pageToReturnTo.get()!.path : "/";
  pageToReturnTo.save(undefined);
  location.replace(path);
}
