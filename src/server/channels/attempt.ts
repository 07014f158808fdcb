import { describeError, log } from "../log.ts";
import type { OutboxRow } from "../outbox/outbox.ts";
import type { ChannelJob, ChannelResult, Sending, Subscription } from "./channel.ts";
import { channelIn, type Slot } from "./list.ts";
import type { Notifier } from "./notifier.ts";

/** One subscriber's channel, in whatever stores it. */
export interface StoredChannel {
  name: Slot;
  /** The subscription as it is now, as long as the job is still first in its lane. */
  state(): Subscription | undefined;
  stage(edit: (notifier: Notifier) => void): void;
}

/** Makes one attempt at a channel's job, and stages its result. */
export async function attemptChannelJob(
  { name, state, stage }: StoredChannel,
  row: OutboxRow<ChannelJob>,
  sending: Sending,
): Promise<void> {
  const channel = channelIn(name);
  const before = state();
  if (!before) return;
  if (channel.isObsolete(before, row.job, sending.seat)) return stage((notifier) => notifier.discard(name, row));

  const facts = { game: sending.seat?.game.id, lane: row.lane, attempt: row.attempts + 1 };
  const result = await channel.send(before, row.job, sending).catch((error): ChannelResult<Subscription> => {
    log("delivery_error", { ...facts, error: describeError(error) });
    return { ok: false, failure: { cause: "network" } };
  });
  if (!result.ok) log("delivery_failed", { ...facts, ...result.failure });

  // If the destination changed meanwhile, the job stays for the new one.
  const after = state();
  if (after && channel.destination(after) === channel.destination(before)) {
    stage((notifier) => notifier.record(name, row, result));
  }
}
