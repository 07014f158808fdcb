// Brings what earlier releases stored of a tournament up to date.

import * as z from "zod";
import { upgradeSendTask } from "../channels/formats.ts";
import type { ObjectFormat, OldTask } from "../objects/saved.ts";
import { digest } from "../secrets.ts";
import type { TournamentState, TournamentTask } from "./state.ts";

function upgradeTask(old: OldTask<{ kind: string; notice?: object }>): TournamentTask {
  const { notice: notification, ...rest } = old.task;
  return upgradeSendTask(old) ?? ({ ...rest, notification } as TournamentTask);
}

export const TOURNAMENT_OBJECT_FORMAT: ObjectFormat<TournamentState, TournamentTask> = {
  essentials: z.object({
    id: z.string(),
    terms: z.object({ name: z.string() }),
    editions: z.array(z.object({ status: z.string() })).min(1),
    subscriber: z.object({ subscriptions: z.object({}) }),
  }),
  upgrade: (state: Omit<TournamentState, "posted">, tasks) => ({
    state: { ...state, posted: digest(JSON.stringify(state.terms)), ratings: "uncounted" },
    tasks: tasks.map((old) => ({ ...old, task: upgradeTask(old) })),
  }),
};
