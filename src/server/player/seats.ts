// The seats that a player holds, and what the player asks of their rooms.

import type { TakenIn } from "../../api/index.ts";
import { fromJson } from "../../api/json.ts";
import { MAX_GAMES_IN_PROGRESS, SECOND } from "../../game/limits.ts";
import { waitsFor } from "../../game/summary.ts";
import type { SeatContext, WaitingSeats } from "../channels/channel.ts";
import { seatsInProgress } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { MAX_CALLS } from "../objects/rpc.ts";
import type { Owner, SeatId, SeatStatus } from "../objects/shapes.ts";
import { peerRoom, type SeatWithMessages } from "../peers.ts";
import { refusalIn } from "../problem.ts";
import { reviewChallenges } from "./challenge-state.ts";
import { type OfferedSeat, type PlayerTransaction, queueNow, SEATS, seatsOf, syncRooms } from "./state.ts";

/** Brings the player into line with the status of one of their seats. */
export function noteSeat(
  tx: PlayerTransaction,
  { id, color, isPlayed, isAgainstComputer, shortPause }: SeatStatus,
): void {
  const { state, documents } = tx;
  const seats = seatsOf(tx);
  const others = seats.filter((seat) => seat.id !== id || seat.color !== color);
  if (isPlayed !== others.length < seats.length)
    documents.write(SEATS, isPlayed ? [...others, { id, color, isAgainstComputer }] : others);
  delete state.shortPauses[`${id} ${color}`];
  if (shortPause && shortPause.serial === state.owner.vacation?.serial)
    state.shortPauses[`${id} ${color}`] = shortPause.until;
}

/** Asks rooms to give their seats to a player who has `playing` games, and so on with the rematches that followed. */
export async function attachSeats(
  env: Env,
  owner: Owner,
  offered: OfferedSeat[],
  playing: number,
): Promise<TakenIn & { rest: OfferedSeat[] }> {
  const taken = new Map<string, SeatId>();
  const refused: TakenIn["refused"] = [];
  const rest = [...offered];
  let gamesLeft = MAX_GAMES_IN_PROGRESS - playing;
  async function attach({ id, token, isRematch }: OfferedSeat): Promise<void> {
    const seat = await peerRoom(env, id)
      .seats.attach(token, owner, gamesLeft > 0)
      .catch(refusalIn);
    if ("code" in seat) {
      if (!isRematch || seat.code === "too_many_games") refused.push({ id, code: seat.code });
      return;
    }
    if (seat.addsGame) gamesLeft--;
    taken.set(id + seat.color, { id, color: seat.color });
    if (seat.rematch) rest.push({ id: seat.rematch.id, token: seat.rematch.token, isRematch: true });
  }
  for (let callsLeft = MAX_CALLS; callsLeft > 0 && rest.length > 0; ) {
    // No more are asked together than would fit, so that the limit holds.
    const batch = rest.splice(0, gamesLeft > 0 ? Math.min(gamesLeft, callsLeft) : callsLeft);
    callsLeft -= batch.length;
    await Promise.all(batch.map(attach));
  }
  return { taken: [...taken.values()], refused, rest };
}

/** Starts a vacation, or with a null `until` ends it. */
export function setVacation(tx: PlayerTransaction, until: number | null, canWait = true): void {
  tx.state.shortPauses = {};
  if ((until ?? 0) < (tx.state.owner.vacation?.until ?? 0)) queueNow(tx, "wakeSeasons");
  syncRooms(tx, { vacation: { serial: tx.state.owner.revision, until } }, { canWait });
  reviewChallenges(tx);
}

/** Whether any of these seats has its clock paused. A seat may have been paused alone, which only its room knows. */
export async function isAnyPaused(env: Env, seats: SeatId[]): Promise<boolean> {
  const games = await Promise.all(seats.map(async ({ id }) => fromJson((await peerRoom(env, id).read()).json)));
  return games.some(({ pausedUntil }, index) => pausedUntil[seats[index]!.color]);
}

/** Gives nothing if the seat is no longer this player's. */
async function readSeat(env: Env, player: string, { id, color }: SeatId): Promise<SeatWithMessages | undefined> {
  const seats = await peerRoom(env, id).seats.withMessages();
  return seats.find((seat) => seat.color === color && seat.owner?.player === player);
}

/** The most pressing of the games that wait for a player. The index may lag, so each is checked with its room. */
export async function findWaitingSeats(
  env: Env,
  player: string,
  isWanted: (game: string) => boolean,
  limit: number,
): Promise<WaitingSeats> {
  const rows = await seatsInProgress(env.DB, player);
  const listed = rows.filter(
    ({ game, color, summary }) => isWanted(game) && !summary.quick && waitsFor(summary, color),
  );
  const found = await Promise.all(
    listed.slice(0, limit).map(({ game: id, color }) => readSeat(env, player, { id, color })),
  );
  const seats = found.flatMap((seat) => (seat && !seat.game.result && waitsFor(seat.game, seat.color) ? seat : []));
  return { seats, more: listed.length > limit };
}

/** A notification comes with its seat. Only one that has waited longer than this needs to ask its room again. */
const SEAT_FRESH_FOR = SECOND;

/** Finds how a player's seat stands, for a notification that is about to go. */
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
    const seat = await readSeat(env, player, { id, color });
    if (seat) this.remember(seat);
    return seat;
  }
}
