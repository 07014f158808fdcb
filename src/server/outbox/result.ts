import type { Failure } from "../../api/index.ts";

/** How one attempt went. */
export type DeliveryResult =
  | { ok: true }
  | {
      ok: false;
      failure: Failure;
      /** No retry can help. */
      final?: boolean;
      /** The least pause before a retry, in milliseconds. */
      wait?: number;
      /** It was not the destination's doing. The job steps aside for `wait`, so later ones pass it, and uses up no attempt. */
      postponed?: boolean;
    };

export const DELIVERED: DeliveryResult = { ok: true };
