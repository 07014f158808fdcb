// The seats that a player holds, and what the player asks of their rooms.

import type { TakenIn } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { DAY, MAX_GAMES_IN_PROGRESS, PRIVATE_LIFE, SECOND } from "../../game/limits.ts";
import type { SeatContext } from "../channels/channel.ts";
import { listSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { ask } from "../objects/call.ts";
import type { Owner, SeatId } from "../objects/shapes.ts";
import { refusalIn } from "../problem.ts";
import type { HeldSeat } from "./state.ts";

/** A request or an attempt calls no more rooms than this. */
export const ROOMS_AT_ONCE = 40;

/** After this long a finished game's room has erased its tokens, so the player need not keep its seat. */
const SEAT_LIFE = PRIVATE_LIFE + 30 * DAY;

/** Half of the rooms that one call may reach are left for the rematches that followed. */
export const SEATS_AT_ONCE = ROOMS_AT_ONCE / 2;

export const isSameSeat = (one: SeatId, other: SeatId): boolean => one.id === other.id && one.color === other.color;

/** The list with one seat as its room now reports it, and without those that are long over. */
export function withSeat(seats: HeldSeat[], seat: HeldSeat, isHeld: boolean): HeldSeat[] {
  const isLive = ({ finishedAt }: HeldSeat): boolean => Date.now() - (finishedAt ?? Infinity) < SEAT_LIFE;
  const others = seats.filter((held) => !isSameSeat(held, seat) && isLive(held));
  return isHeld ? [...others, seat] : others;
}

export interface SeatSecret {
  id: string;
  token: string;
}

/** Asks rooms to give their seats to a player who has `playing` games, and so on with the rematches that followed. */
export async function attachSeats(env: Env, owner: Owner, offered: SeatSecret[], playing: number): Promise<TakenIn> {
  const outcome: TakenIn = { taken: [], refused: [] };
  let gamesLeft = MAX_GAMES_IN_PROGRESS - playing;
  let callsLeft = ROOMS_AT_ONCE - offered.length;
  async function attach({ id, token }: SeatSecret, isOffered: boolean): Promise<void> {
    const isBelowLimit = gamesLeft-- > 0;
    const seat = await ask(env.ROOMS, id, (room) => room.attachSeat(token, owner, isBelowLimit)).catch(refusalIn);
    if ("code" in seat) {
      if (isOffered) outcome.refused.push({ id, code: seat.code });
      return;
    }
    const added = { id, color: seat.color };
    if (!outcome.taken.some((other) => isSameSeat(other, added))) outcome.taken.push(added);
    if (seat.rematch && callsLeft-- > 0) await attach(seat.rematch, false);
  }
  await Promise.all(offered.map((seat) => attach(seat, true)));
  return outcome;
}

/** Whether ending the vacation could change anything. A seat may have been paused alone, which only its room knows. */
export async function mayBePaused(env: Env, owner: Owner, playing: HeldSeat[]): Promise<boolean> {
  if (owner.vacation?.until) return true;
  if (playing.length > ROOMS_AT_ONCE) {
    // These are too many to ask, so the index is read. A seat that it has yet to hear of may be paused too.
    const { rows } = await listSeats(env.DB, owner.player, playing.length);
    const running = new Set(
      rows.flatMap(({ game, color, summary }) => (summary.pausedUntil[color] ? [] : game + color)),
    );
    return playing.some(({ id, color }) => !running.has(id + color));
  }
  const pauses = playing.map(async ({ id, color }) => {
    const snapshot = await ask(env.ROOMS, id, (room) => room.read()).catch(refusalIn);
    return "json" in snapshot && !!fromJson(snapshot.json).pausedUntil[color];
  });
  return (await Promise.all(pauses)).includes(true);
}

/** A notice comes with its seat. Only one that has waited longer than this needs to ask its room again. */
const SEAT_FRESH_FOR = SECOND;

/** Finds how a player's seat stands, for a notice that is about to go. */
export class SeatCache {
  readonly #recent = new Map<string, { seat: SeatContext; at: number }>();

  remember(seat: SeatContext): void {
    const now = Date.now();
    for (const [name, { at }] of this.#recent) if (now - at > SEAT_FRESH_FOR) this.#recent.delete(name);
    this.#recent.set(seat.game.id + seat.color, { seat, at: now });
  }

  /** Gives nothing if the seat is no longer this player's. */
  async find(env: Env, player: string, { id, color }: SeatId): Promise<SeatContext | undefined> {
    const recent = this.#recent.get(id + color);
    if (recent && Date.now() - recent.at <= SEAT_FRESH_FOR) return recent.seat;
    const seats = await ask(env.ROOMS, id, (room) => room.seatsWithMessages());
    const seat = seats.find((held) => held.color === color && held.player === player);
    if (seat) this.remember(seat);
    return seat;
  }
}
