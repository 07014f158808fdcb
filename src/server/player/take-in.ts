import type { TakenIn } from "../../api/index.ts";
import type { Env } from "../env.ts";
import type { Owner } from "../owner.ts";
import { ROOMS_AT_ONCE } from "./tasks.ts";

export interface SeatSecret {
  id: string;
  token: string;
}

/** Half of the rooms that one call may reach are left for the rematches that followed. */
export const SEATS_AT_ONCE = ROOMS_AT_ONCE / 2;

/** Offers seats to their rooms. `places` is how many more games in progress the player may have. */
export async function takeIn(env: Env, owner: Owner, offered: SeatSecret[], places: number): Promise<TakenIn> {
  const outcome: TakenIn = { taken: [], refused: [] };
  let calls = ROOMS_AT_ONCE - offered.length;
  async function take({ id, token }: SeatSecret, isOffered: boolean): Promise<void> {
    const answer = await env.ROOMS.getByName(id).adopt(token, owner, places-- > 0);
    if ("problem" in answer) {
      if (isOffered) outcome.refused.push({ id, code: answer.problem.code });
      return;
    }
    const { color, rematch } = answer.value;
    if (!outcome.taken.some((seat) => seat.id === id && seat.color === color)) outcome.taken.push({ id, color });
    if (rematch && calls-- > 0) await take(rematch, false);
  }
  await Promise.all(offered.map((seat) => take(seat, true)));
  return outcome;
}
