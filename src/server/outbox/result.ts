import type { Failure } from "../../api/index.ts";

/** How one attempt went. After a `final` failure no retry can help; `wait` is the least pause before one, in milliseconds. */
export type DeliveryResult = { ok: true } | { ok: false; failure: Failure; final?: boolean; wait?: number };

export const DELIVERED: DeliveryResult = { ok: true };
