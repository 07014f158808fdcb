import { fromJson } from "../../api/json.ts";
import type { Env } from "../env.ts";
import { isInProgress, type PlayerStore } from "./store.ts";

/** Within a request's 50 subrequests. */
const MAX_ROOMS_ASKED = 40;

/** Whether ending the vacation could change anything. A seat may have been paused by itself, which only its room knows. */
export async function mayBePaused({ state, seats }: PlayerStore, env: Env): Promise<boolean> {
  const playing = seats.filter(isInProgress);
  if (state!.owner.vacation?.until || playing.length > MAX_ROOMS_ASKED) return true;
  const pauses = playing.map(async ({ id, color }) => {
    const answer = await env.ROOMS.getByName(id).read();
    return "value" in answer && !!fromJson(answer.value.json).pausedUntil[color];
  });
  return (await Promise.all(pauses).catch(() => [true])).includes(true);
}
