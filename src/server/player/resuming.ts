import { fromJson } from "../../api/json.ts";
import { listSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import type { HeldSeat } from "./state.ts";
import { isInProgress, type PlayerStore } from "./store.ts";

/** Within a request's 50 subrequests. */
const MAX_ROOMS_ASKED = 40;

/** For more rooms than can be asked. A seat that the index has yet to hear of may be paused too. */
async function isListedAsPaused(env: Env, player: string, playing: HeldSeat[]): Promise<boolean> {
  const { rows } = await listSeats(env.DB, player, playing.length);
  const running = new Set(rows.flatMap(({ game, color, summary }) => (summary.pausedUntil[color] ? [] : game + color)));
  return playing.some(({ id, color }) => !running.has(id + color));
}

/** Whether ending the vacation could change anything. A seat may have been paused by itself, which only its room knows. */
export async function mayBePaused({ state, seats }: PlayerStore, env: Env): Promise<boolean> {
  const playing = seats.filter(isInProgress);
  if (state!.owner.vacation?.until) return true;
  if (playing.length > MAX_ROOMS_ASKED) return isListedAsPaused(env, state!.owner.player, playing).catch(() => true);
  const pauses = playing.map(async ({ id, color }) => {
    const answer = await env.ROOMS.getByName(id).read();
    return "value" in answer && !!fromJson(answer.value.json).pausedUntil[color];
  });
  return (await Promise.all(pauses).catch(() => [true])).includes(true);
}
