// Nothing lists an address's subscriptions. Each finds out that it is blocked when it next sends or is looked at,
// and notes itself in D1 before it pauses, so that whatever has paused can be found and resumed.

import type { SubscriberId } from "../../db/mail.ts";
import { addressStatus, forgetSuspended, inboxHash, listSuspended, saveSuspended } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import type { DeliveryResult } from "../../outbox/result.ts";
import { refuse } from "../../problem.ts";
import type { HeldEmail } from "./holder.ts";
import { isPaused, sameAddress } from "./state.ts";

/** A game takes up to three calls, if both seats have the address, and a request has 50 subrequests. */
const RESUMED_AT_ONCE = 14;

const isBlocked = async (env: Env, address: string): Promise<boolean> => (await addressStatus(env.DB, address)).blocked;

/** Notes a delivery that is about to pause its subscription. If the address was allowed meanwhile, it is tried again. */
export async function notingPause(
  env: Env,
  address: string,
  holder: SubscriberId,
  result: DeliveryResult,
): Promise<DeliveryResult> {
  if (result.ok || result.failure.cause !== "unsubscribed") return result;
  await saveSuspended(env.DB, await inboxHash(address), holder);
  return { ...result, final: await isBlocked(env, address) };
}

/** Pauses or resumes a subscription to agree with its address, and says whether that is blocked. */
export async function followBlock({ env, holder, email, change }: HeldEmail): Promise<boolean> {
  if (!email || email.withdrawn) return false;
  if (await isBlocked(env, email.address)) {
    await saveSuspended(env.DB, await inboxHash(email.address), holder);
    if (isPaused(email)) return true;
    await change({ type: "pause" });
    // It may have been allowed again just before the pause.
    if (await isBlocked(env, email.address)) return true;
  } else if (!isPaused(email)) return false;
  await change({ type: "resume" });
  return false;
}

/** Refuses a blocked address. If it is the subscription's own, that shows as paused from now on. */
export async function requireAllowed(held: HeldEmail, address: string): Promise<void> {
  const isOwn = held.email && !held.email.withdrawn && sameAddress(held.email.address, address);
  if (await (isOwn ? followBlock(held) : isBlocked(held.env, address))) refuse("address_blocked");
}

/**
 * Resumes some of what an address had paused, and says whether more is left. A holder is forgotten only once it has
 * resumed, and one that fails holds up no other.
 */
export async function resumeSome(
  env: Env,
  hash: string,
  emailsOf: (holder: SubscriberId) => Promise<HeldEmail[]>,
): Promise<boolean> {
  const waiting = await listSuspended(env.DB, hash, RESUMED_AT_ONCE + 1);
  const results = await Promise.allSettled(
    waiting.slice(0, RESUMED_AT_ONCE).map(async (holder) => {
      for (const { change } of await emailsOf(holder)) await change({ type: "resume" });
      return holder;
    }),
  );
  const resumed = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  if (resumed.length === 0 && results[0]?.status === "rejected") throw results[0].reason;
  await forgetSuspended(env.DB, hash, resumed);
  return waiting.length > resumed.length;
}
