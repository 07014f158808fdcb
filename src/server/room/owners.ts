// How a seat follows its player. The player sends their status, and the room answers with the seat's.

import type { Color } from "../../engine/index.ts";
import { COLORS } from "../../engine/index.ts";
import { pauseUntil, resume } from "../../game/clock.ts";
import { nextTick } from "../../game/commands.ts";
import { MINUTE } from "../../game/limits.ts";
import { computerIn, isPlaying } from "../../game/match.ts";
import type { Owner, PlayerStatus, SeatStatus } from "../objects/shapes.ts";
import { isPerson, mergedWith } from "../people.ts";
import { keepOwnersToken, saltOf } from "./access.ts";
import { socketsOf } from "./sockets.ts";
import type { RoomState, RoomTransaction } from "./state.ts";
import { changeMatch, relist, renewLink } from "./steps.ts";

/** Gives a seat to a player. */
export function attach(tx: RoomTransaction, color: Color, owner: Owner): void {
  tx.state.owners[color] = owner;
  relist(tx);
  tx.outbox.add({ kind: "syncSeat", color, player: owner.player });
}

export function syncEverySeat({ state: { owners }, outbox }: Pick<RoomTransaction, "state" | "outbox">): void {
  for (const color of COLORS) if (owners[color]) outbox.add({ kind: "syncSeat", color, player: owners[color].player });
}

/** Whether `applyStatus` has anything to do. */
export const isNews = (known: Owner, { player, owner, ended }: PlayerStatus): boolean =>
  known.player === player && (!!ended || owner!.revision > known.revision);

function updateOwner(tx: RoomTransaction, color: Color, owner: Owner, now: number): void {
  const { state, sockets } = tx;
  const known = state.owners[color]!;
  state.owners[color] = owner;
  if (owner.seed !== known.seed) {
    sockets.close("unauthorized", socketsOf(sockets, color));
    renewLink(tx, color, now, saltOf(state, color));
  }
  const isBack = owner.vacation?.until === null && owner.vacation.serial !== known.vacation?.serial;
  const isPaused = (state.match.seats[color]!.pausedUntil ?? 0) > now;
  if (isBack && isPaused) changeMatch(tx, now, (step) => resume(step, color));
}

/** Brings a seat up to date with its player, however much of their past it has missed. */
export function applyStatus(tx: RoomTransaction, color: Color, status: PlayerStatus, now: number): void {
  const { player, owner, ended, successor } = status;
  const known = tx.state.owners[color];
  if (known?.player !== player) return;
  if (owner && owner.revision > known.revision) updateOwner(tx, color, owner, now);
  if (!ended) return;
  keepOwnersToken(tx, color);
  tx.sockets.close("unauthorized", socketsOf(tx.sockets, color, "key"));
  // A seat never goes back to a player whom it has left, so it cannot be passed round for ever.
  if (successor && !isPerson(known, successor.player)) {
    attach(tx, color, mergedWith(successor, known));
  } else {
    tx.state.owners[color] = undefined;
    relist(tx);
  }
}

/** The vacation that should have this seat's clock paused now, if there is one. */
function vacationAt(
  { match, owners }: RoomState,
  color: Color,
  now: number,
): { serial: number; until: number } | undefined {
  const { serial = 0, until } = owners[color]?.vacation ?? {};
  return until && until > now && match.clock && isPlaying(match) ? { serial, until } : undefined;
}

/** Pauses each clock once for its player's vacation, whichever way the game came to them. A longer pause stays. */
export function applyVacations(tx: RoomTransaction, now: number): void {
  const { state } = tx;
  for (const color of COLORS) {
    const vacation = vacationAt(state, color, now);
    const last = state.vacationsApplied?.[color];
    const id = `${state.owners[color]?.player} ${vacation?.serial}`;
    // A match that time has yet to catch up with is left to the alarm.
    if (!vacation || last?.id === id || now >= nextTick(state.match)) continue;
    const pausedUntil = (): number | null => state.match.seats[color]!.pausedUntil;
    const own = last?.until === pausedUntil() ? last.own : pausedUntil();
    const until = Math.max(vacation.until, own ?? 0);
    if (until !== pausedUntil()) changeMatch(tx, now, (step) => pauseUntil(step, color, until));
    state.vacationsApplied = { ...state.vacationsApplied, [color]: { id, until: pausedUntil(), own } };
  }
}

function shortPauseOf(state: RoomState, color: Color, now: number): SeatStatus["shortPause"] {
  const vacation = vacationAt(state, color, now);
  const until = state.match.seats[color]?.pausedUntil ?? null;
  return vacation && (until ?? 0) < vacation.until - MINUTE ? { serial: vacation.serial, until } : undefined;
}

export function seatStatus(state: RoomState, color: Color, player: string): SeatStatus {
  const isPlayed = state.owners[color]?.player === player && !state.match.result;
  return {
    id: state.match.id,
    color,
    isPlayed,
    isAgainstComputer: !!computerIn(state.match) || undefined,
    shortPause: isPlayed ? shortPauseOf(state, color, Date.now()) : undefined,
  };
}

/** Tells a player on vacation whenever their clock begins or ceases to fall short of it. */
export function reportShortPauses({ state, outbox }: RoomTransaction, before: RoomState, now: number): void {
  for (const color of COLORS) {
    const [was, is] = [before, state].map((moment) => JSON.stringify(shortPauseOf(moment, color, now)));
    const player = state.owners[color]?.player;
    if (player && was !== is) outbox.add({ kind: "syncSeat", color, player });
  }
}
