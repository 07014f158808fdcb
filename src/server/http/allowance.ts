// What a network may use in a day. Each isolate counts by itself, and now and then compares notes through D1.
import { DAY } from "../../game/limits.ts";
import { addToAllowance } from "../db/allowances.ts";
import { describeError, log } from "../log.ts";
import type { Context } from "./request.ts";
import { Tally } from "./tally.ts";

/** So an ordinary visitor is never written down, and a busy one costs a row for this many requests. */
const BATCH = 25;

const used = new Tally(DAY);
const unreported = new Tally(DAY);

export function isAllowanceSpent(c: Context, key: string, allowance: number): boolean {
  const factor = Number(c.env.ALLOWANCE_FACTOR);
  return used.get(key) >= allowance * (factor > 0 ? factor : 1);
}

export async function spendAllowance(c: Context, key: string, amount: number): Promise<void> {
  used.add(key, amount);
  const batch = unreported.add(key, amount);
  if (batch < BATCH) return;
  unreported.add(key, -batch);
  await addToAllowance(c.env.DB, key, batch).then(
    (total) => used.raiseTo(key, total + unreported.get(key)),
    (error) => log("allowance_failed", { error: describeError(error) }),
  );
}
