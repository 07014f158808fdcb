// Brings what earlier releases stored of subscribers and their waiting notifications up to date.

import type { Challenge } from "../../api/index.ts";
import type { GameEvent } from "../../game/step.ts";
import { CHALLENGE_FORMAT, GAME_FORMAT, upgraded } from "../formats.ts";
import type { OldTask } from "../objects/saved.ts";
import type { SendTask } from "./subscriber.ts";

/** Brings up to date the game or the challenge inside something that waits to be sent. */
export function upgradeContent<Content extends object>(content: Content, from: number): Content {
  const { event, challenge } = content as { event?: GameEvent | string; challenge?: Challenge };
  return {
    ...content,
    // A tournament's `event` is only a name.
    ...(typeof event === "object" && {
      event: { ...event, game: upgraded(GAME_FORMAT, event.game, Math.min(from, GAME_FORMAT.format)) },
    }),
    ...(challenge && { challenge: upgraded(CHALLENGE_FORMAT, challenge, Math.min(from, CHALLENGE_FORMAT.format)) }),
  };
}

type SendTask3 = Omit<SendTask, "content"> & { job: SendTask["content"] };

/** Gives nothing for a task of another kind. Format 2 stored only the content, and named the rest in its queue. */
export function upgradeSendTask({ task, queue, format }: OldTask<{ kind: string }>): SendTask | undefined {
  const [to, slot, wait] = queue.split(":");
  if (!slot) return undefined;
  const { job, ...rest } = (format === 2 ? { kind: "send", to, slot, wait, job: task } : task) as SendTask3;
  return { ...rest, content: upgradeContent(job, format) };
}
