// How a seat and its player keep in line. The player says how they stand, and the room says how the seat does.

import type { Color } from "../../engine/index.ts";
import { COLORS } from "../../engine/index.ts";
import { pauseUntil, resume } from "../../game/clock.ts";
import { nextTick } from "../../game/commands.ts";
import { MINUTE } from "../../game/limits.ts";
import { isPlaying } from "../../game/match.ts";
import type { Owner, SeatReport, Standing } from "../objects/shapes.ts";
import { changeMatch, reindex, relist, renewToken } from "./changes.ts";
import type { RoomState, RoomTransaction } from "./state.ts";

/** The index keeps a row for each player who lost a seat, but only for the last few. */
const MAX_LOST = 4;

function setOwner(tx: RoomTransaction, color: Color, owner: Owner | undefined): void {
  const old = tx.state.owners[color];
  tx.state.owners[color] = owner;
  if (owner?.player !== old?.player) relist(tx);
  else if (owner?.seed !== old?.seed) reindex(tx);
}

/** Notes when a player lost a seat, or with no time that they have not. */
function setLost({ state }: RoomTransaction, color: Color, player: string, at?: number): void {
  const listing = state.listing!;
  const others = listing.lost.filter((former) => former.color !== color || former.player !== player);
  listing.lost = at ? [...others, { color, player, at }].slice(-MAX_LOST) : others;
}

/** Gives a seat to a player. */
export function attach(tx: RoomTransaction, color: Color, owner: Owner): void {
  setOwner(tx, color, owner);
  setLost(tx, color, owner.player);
  tx.outbox.add({ kind: "syncSeat", color, player: owner.player });
}

/** Takes a seat from its player, whose list then shows it as lost. */
export function detach(tx: RoomTransaction, color: Color): void {
  const player = tx.state.owners[color]?.player;
  if (!player) return;
  setOwner(tx, color, undefined);
  setLost(tx, color, player, Date.now());
  tx.outbox.add({ kind: "syncSeat", color, player });
}

/** Everyone whose list shows this game, as held or as lost. */
export const listedFor = ({ owners, listing }: RoomState): { color: Color; player: string }[] => [
  ...COLORS.flatMap((color) => (owners[color] ? { color, player: owners[color].player } : [])),
  ...(listing?.lost ?? []),
];

export function syncEverySeat({ state, outbox }: RoomTransaction): void {
  for (const { color, player } of listedFor(state)) outbox.add({ kind: "syncSeat", color, player });
}

/** Whether `alignSeat` has anything to do. */
export function isNews({ owners }: RoomState, color: Color, standing: Standing): boolean {
  const owner = owners[color];
  return !!standing.ended || (owner?.player === standing.player && standing.owner!.revision > owner.revision);
}

/** A lost seat's row goes to the player's successor, or goes away with the player. */
function passOnLost(tx: RoomTransaction, color: Color, { player, successor }: Standing): void {
  const lost = tx.state.listing?.lost.find((former) => former.color === color && former.player === player);
  if (!lost) return;
  setLost(tx, color, player);
  relist(tx);
  if (!successor || successor.player === tx.state.owners[color]?.player) return;
  setLost(tx, color, successor.player, lost.at);
  tx.outbox.add({ kind: "syncSeat", color, player: successor.player });
}

/** Brings a seat into line with how a player stands, however much of their past it has missed. */
export function alignSeat(tx: RoomTransaction, color: Color, standing: Standing, now: number): void {
  const { player, owner, ended, successor } = standing;
  if (ended) passOnLost(tx, color, standing);
  const known = tx.state.owners[color];
  if (known?.player !== player) return;
  if (owner && owner.revision > known.revision) {
    setOwner(tx, color, owner);
    if (owner.seed !== known.seed) renewToken(tx, color, now);
    const isBack = owner.vacation?.until === null && owner.vacation.serial !== known.vacation?.serial;
    if (isBack && (tx.state.match.seats[color]!.pausedUntil ?? 0) > now)
      changeMatch(tx, now, (step) => resume(step, color));
  }
  if (!ended) return;
  // Format 2 let two players be merged into each other, and they would hand the seat round for ever.
  const { mergedFrom = [] } = known;
  if (successor && !mergedFrom.includes(successor.player)) {
    attach(tx, color, { ...successor, mergedFrom: [...mergedFrom, player] });
  } else setOwner(tx, color, undefined);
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
export function alignClocks(tx: RoomTransaction, now: number): void {
  const { state } = tx;
  for (const color of COLORS) {
    const vacation = vacationAt(state, color, now);
    const last = state.vacationsObeyed?.[color];
    const id = `${state.owners[color]?.player} ${vacation?.serial}`;
    // A match that time has yet to catch up with is left to the alarm.
    if (!vacation || last?.id === id || now >= nextTick(state.match)) continue;
    const pausedUntil = (): number | null => state.match.seats[color]!.pausedUntil;
    const own = last?.until === pausedUntil() ? last.own : pausedUntil();
    const until = Math.max(vacation.until, own ?? 0);
    if (until !== pausedUntil()) changeMatch(tx, now, (step) => pauseUntil(step, color, until));
    state.vacationsObeyed = { ...state.vacationsObeyed, [color]: { id, until: pausedUntil(), own } };
  }
}

function shortPauseOf(state: RoomState, color: Color, now: number): SeatReport["shortPause"] {
  const vacation = vacationAt(state, color, now);
  const until = state.match.seats[color]?.pausedUntil ?? null;
  return vacation && (until ?? 0) < vacation.until - MINUTE ? { serial: vacation.serial, until } : undefined;
}

/** How a seat stands for this player. */
export function seatReport(state: RoomState, color: Color, player: string): SeatReport {
  const isPlayed = state.owners[color]?.player === player && !state.match.result;
  return {
    id: state.match.id,
    color,
    isPlayed,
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
