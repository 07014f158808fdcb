// The seats that a player holds, and what the player asks of their rooms.

import type { TakenIn } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import type { SeatContext } from "../channels/channel.ts";
import { listSeats } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { ask } from "../objects/call.ts";
import type { Owner, SeatId, SeatReport } from "../objects/shapes.ts";
import { refusalIn } from "../problem.ts";
import { type OfferedSeat, type PlayerTransaction, SEATS } from "./state.ts";

/** A request or an attempt calls no more rooms than this. */
export const ROOMS_AT_ONCE = 40;

export const isSameSeat = (one: SeatId, other: SeatId): boolean => one.id === other.id && one.color === other.color;

/** Brings the player into line with how one of their seats stands. */
export function noteSeat(
  { state, documents }: PlayerTransaction,
  { id, color, isPlayed, shortPause }: SeatReport,
): void {
  const seats = documents.read(SEATS) ?? [];
  const others = seats.filter((seat) => !isSameSeat(seat, { id, color }));
  if (isPlayed !== others.length < seats.length) documents.write(SEATS, isPlayed ? [...others, { id, color }] : others);
  delete state.shortPauses[id];
  delete state.shortPauses[`${id} ${color}`];
  if (shortPause && shortPause.serial === state.owner.vacation?.serial)
    state.shortPauses[`${id} ${color}`] = shortPause.until;
}

/** `rest` has the seats that one call could not reach. */
export type Attaching = TakenIn & { rest: OfferedSeat[] };

/** Asks rooms to give their seats to a player who has `playing` games, and so on with the rematches that followed. */
export async function attachSeats(env: Env, owner: Owner, offered: OfferedSeat[], playing: number): Promise<Attaching> {
  const outcome: Attaching = { taken: [], refused: [], rest: [...offered] };
  let gamesLeft = MAX_GAMES_IN_PROGRESS - playing;
  async function attach({ id, token, isRematch }: OfferedSeat): Promise<void> {
    const seat = await ask(env.ROOMS, id, (room) => room.attachSeat(token, owner, gamesLeft > 0)).catch(refusalIn);
    if ("code" in seat) {
      if (!isRematch || seat.code === "too_many_games") outcome.refused.push({ id, code: seat.code });
      return;
    }
    if (seat.addsGame) gamesLeft--;
    outcome.taken.push({ id, color: seat.color });
    if (seat.rematch) outcome.rest.push({ id: seat.rematch.id, token: seat.rematch.token, isRematch: true });
  }
  for (let callsLeft = ROOMS_AT_ONCE; callsLeft > 0 && outcome.rest.length > 0; ) {
    // No more are asked together than would fit, so that the limit holds.
    const batch = outcome.rest.splice(0, gamesLeft > 0 ? Math.min(gamesLeft, callsLeft) : callsLeft);
    callsLeft -= batch.length;
    await Promise.all(batch.map(attach));
  }
  return outcome;
}

/** Whether ending the vacation could change anything. A seat may have been paused alone, which only its room knows. */
export async function mayBePaused(env: Env, owner: Owner, playing: SeatId[]): Promise<boolean> {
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
