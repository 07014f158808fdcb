import { SECOND } from "../../game/limits.ts";
import type { SeatContext } from "../channels/channel.ts";
import type { Env } from "../env.ts";
import type { SeatRef } from "./state.ts";

/** A notice comes with its seat. Only one that has waited longer than this needs to ask its room again. */
const FRESH = SECOND;

/** Finds how a player's seat stands, for a notice that is about to go. */
export class SeatLookup {
  readonly #env: Env;
  readonly #recent = new Map<string, { seat: SeatContext; at: number }>();

  constructor(env: Env) {
    this.#env = env;
  }

  remember(seat: SeatContext): void {
    const now = Date.now();
    for (const [name, { at }] of this.#recent) if (now - at > FRESH) this.#recent.delete(name);
    this.#recent.set(seat.game.id + seat.color, { seat, at: now });
  }

  /** Gives nothing if the seat is no longer this player's. */
  async find(player: string, { id, color }: SeatRef): Promise<SeatContext | undefined> {
    const recent = this.#recent.get(id + color);
    if (recent && Date.now() - recent.at <= FRESH) return recent.seat;
    const seats = await this.#env.ROOMS.getByName(id).seatsWithMessages();
    const seat = seats.find((held) => held.color === color && held.player === player);
    if (seat) this.remember(seat);
    return seat;
  }
}
