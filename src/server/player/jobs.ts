import { HOUR } from "../../game/limits.ts";
import { attemptChannelJob } from "../channels/attempt.ts";
import { type ChannelJob, seatOfJob } from "../channels/channel.ts";
import type { Slot } from "../channels/list.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { JobHandler } from "../outbox/dispatcher.ts";
import { headsOf, type OutboxRow } from "../outbox/outbox.ts";
import { nextReview } from "./absence.ts";
import type { SeatLookup } from "./seat-lookup.ts";
import { CHANNEL_PREFIX, type PlayerJob, type PlayerState, type Task } from "./state.ts";
import type { PlayerStore } from "./store.ts";
import { runTask } from "./tasks.ts";

/** What a player does with the jobs in their outbox. */
export function playerJobs(store: PlayerStore, seats: SeatLookup, env: Env): JobHandler<PlayerJob> {
  /** During an attempt the lane may be cleared. */
  const stateWith = ({ lane, key }: OutboxRow<PlayerJob>): PlayerState | undefined =>
    store.state?.lanes[lane]?.head.key === key ? store.state : undefined;

  async function attemptTask({ lane, job }: OutboxRow<PlayerJob>): Promise<void> {
    const sequel = await runTask(env, store.state!, job as Task).catch((error) =>
      log("task_failed", { lane, error: describeError(error) }),
    );
    store.stage((draft) => {
      if (!sequel) return draft.outbox.retry(lane, { longest: HOUR });
      draft.outbox.advance(lane);
      sequel(draft);
    });
  }

  async function attemptNotice(row: OutboxRow<ChannelJob>): Promise<void> {
    const name = row.lane.split(":")[1] as Slot;
    const { owner, origin } = store.state!;
    const about = seatOfJob(row.job);
    const seat = about && (await seats.find(owner.player, about));
    if (about && !seat) return store.stage(({ notifier }) => stateWith(row) && notifier.discard(name, row));
    await attemptChannelJob(
      {
        name,
        state: () => stateWith(row)?.subscriber.subscriptions[name],
        stage: (edit) => store.stage(({ notifier }) => edit(notifier)),
      },
      row,
      { env, origin, key: row.key, seat, holder: { kind: "player", id: owner.player } },
    );
  }

  return {
    heads: () => headsOf(store.state?.lanes ?? {}),
    save: () => store.save(),
    wakeTime: () => nextReview(store.state),
    attempt: (row) => (row.lane.startsWith(CHANNEL_PREFIX) ? attemptNotice(row) : attemptTask(row)),
  };
}
