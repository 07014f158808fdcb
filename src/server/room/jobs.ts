import { HOUR, PRIVATE_LIFE } from "../../game/limits.ts";
import { attemptChannelJob } from "../channels/attempt.ts";
import type { Env } from "../env.ts";
import { describeError, log } from "../log.ts";
import type { JobHandler } from "../outbox/dispatcher.ts";
import { headsOf, type OutboxRow } from "../outbox/outbox.ts";
import type { Draft } from "./draft.ts";
import { channelOfLane, type RoomJob, type RoomState, type Task } from "./state.ts";
import type { RoomStore } from "./store.ts";
import { runTask } from "./tasks.ts";

/** While anything is undelivered, the archive row above all, the room stays. */
export const erasureTime = ({ match, lanes }: RoomState): number =>
  Object.keys(lanes).length > 0 ? Infinity : (match.finishedAt ?? Infinity) + PRIVATE_LIFE;

/** What a room does with the jobs in its outbox. */
export function roomJobs(store: RoomStore, env: Env): JobHandler<RoomJob> {
  /** During an attempt the game may be removed, or the lane cleared. */
  const stateWith = ({ lane, key }: OutboxRow<RoomJob>): RoomState | undefined =>
    store.state?.lanes[lane]?.head.key === key ? store.state : undefined;

  async function attemptTask(row: OutboxRow<RoomJob>): Promise<void> {
    const { lane, job, key } = row;
    const game = store.state!.match.id;
    const done = await runTask(env, store, job as Task, key).then(
      (sequel) => ({ sequel }),
      (error) => log("task_failed", { game, lane, error: describeError(error) }),
    );
    const state = stateWith(row);
    if (!state) return;
    if (!done) return store.stage({ edit: ({ outbox }) => outbox.retry(lane, { longest: HOUR }) });
    const change = done.sequel?.(state);
    function edit(draft: Draft): void {
      draft.outbox.advance(lane);
      change?.edit?.(draft);
    }
    // What the sockets are about to hear of must be on disk.
    if (change?.step) store.commit({ ...change, edit });
    else store.stage({ edit });
  }

  return {
    heads: () => headsOf(store.state?.lanes ?? {}),
    save: () => store.save(),
    wakeTime: () =>
      store.state ? Math.min(store.time.wakeTime(store.state.match), erasureTime(store.state)) : Infinity,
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
        {
          env,
          origin: store.state!.origin,
          key: row.key,
          seat: store.seatContext(color),
          holder: { kind: "game", id: store.game.id },
        },
      );
    },
  };
}
