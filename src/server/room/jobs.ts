import { nextTick } from "../../game/commands.ts";
import { HOUR, PRIVATE_LIFE } from "../../game/limits.ts";
import { attemptChannelJob } from "../channels/attempt.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { JobHandler } from "../outbox/dispatcher.ts";
import { headsOf, type OutboxRow } from "../outbox/outbox.ts";
import { channelOfLane, type RoomJob, type RoomState, type Task } from "./state.ts";
import type { RoomStore } from "./store.ts";
import { runTask, stepAfter } from "./tasks.ts";

/** While anything is undelivered, the archive row above all, the room stays. */
export const erasureTime = ({ match, lanes }: RoomState): number =>
  Object.keys(lanes).length > 0 ? Infinity : (match.finishedAt ?? Infinity) + PRIVATE_LIFE;

/** What a room does with the jobs in its outbox. */
export function roomJobs(store: RoomStore, env: Env): JobHandler<RoomJob> {
  /** During an attempt the game may be removed, or the lane cleared. */
  const stateWith = ({ lane, key }: OutboxRow<RoomJob>): RoomState | undefined =>
    store.state?.lanes[lane]?.head.key === key ? store.state : undefined;

  async function attemptTask(row: OutboxRow<RoomJob>): Promise<void> {
    const task = row.job as Task;
    const { game } = store;
    const done = await runTask(env, task, store.state!, game).then(
      () => true,
      (error) => log("task_failed", { game: game.id, lane: row.lane, error: describeError(error) }),
    );
    const state = stateWith(row);
    if (!state) return;
    const step = done ? stepAfter(task, state.match) : undefined;
    if (step) store.commit({ step });
    store.stage({
      edit: ({ outbox }) => (done ? outbox.advance(row.lane) : outbox.retry(row.lane, { longest: HOUR })),
    });
  }

  return {
    heads: () => headsOf(store.state?.lanes ?? {}),
    save: () => store.save(),
    wakeTime: () => (store.state ? Math.min(nextTick(store.state.match), erasureTime(store.state)) : Infinity),
    attempt(row) {
      const channel = channelOfLane(row.lane);
      if (!channel) return attemptTask(row);
      const { color, name } = channel;
      return attemptChannelJob(
        {
          name,
          state: () => stateWith(row)?.subscribers[color].subscriptions[name],
          stage: (edit) => store.stage({ edit: (draft) => edit(draft.notifier(color)) }),
        },
        row,
        { env, origin: store.state!.origin, key: row.key, seat: store.seatContext(color) },
      );
    },
  };
}
