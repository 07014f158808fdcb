// A seat avoids its opponent if its player has muted or blocked theirs, or if the seat itself has muted them.

import { COLORS, type Color, opponent } from "../../engine/index.ts";
import type { Avoidance } from "../../game/avoidance.ts";
import type { Match } from "../../game/match.ts";
import { avoidanceBetween, eitherBlocks } from "../people.ts";
import { refuse } from "../problem.ts";
import type { RoomState, RoomTransaction } from "./state.ts";

const betweenPlayers = ({ owners }: RoomState, color: Color): Avoidance =>
  avoidanceBetween(owners[color], owners[opponent(color)]);

export function avoidanceOf(state: RoomState, color: Color): Avoidance {
  const { mutedAs, blocked } = betweenPlayers(state, color);
  return { mutedAs: mutedAs ?? state.mutes?.[color]?.name, blocked };
}

export function seesOtherwise(before: RoomState, after: RoomState, color: Color): boolean {
  const [was, is] = [avoidanceOf(before, color), avoidanceOf(after, color)];
  return was.mutedAs !== is.mutedAs || was.blocked !== is.blocked;
}

export type Muting = boolean | "withName";

/** Mutes a seat's opponent in this game and its rematches, or ends that. */
export function muteOpponent({ state }: RoomTransaction, color: Color, muted: Muting): void {
  const shown = avoidanceOf(state, color).mutedAs ?? state.match.seats[opponent(color)]?.name ?? "";
  const name = muted === "withName" ? "" : shown;
  if (muted || state.mutes?.[color]) state.mutes = { ...state.mutes, [color]: muted ? { name } : undefined };
}

/** A mute between two players ends with either of them, so the seat takes it over when one is deleted. */
export function keepMutes({ state }: RoomTransaction, before: RoomState): void {
  if (!COLORS.some((color) => before.owners[color] && !state.owners[color])) return;
  for (const color of COLORS) {
    const name = avoidanceOf(before, color).mutedAs;
    if (name !== undefined) state.mutes = { ...state.mutes, [color]: { name } };
  }
}

/** A blocked person may offer a rematch, which is never shown, so that they cannot tell. None is ever agreed. */
export function requireNoBlock(state: RoomState, color: Color, next: Match): void {
  const { match, owners } = state;
  if (next.rematch && !match.rematch && eitherBlocks(owners.white, owners.black)) refuse("challenge_refused");
  const offersRematch = next.offer?.kind === "rematch" && !match.offer;
  if (offersRematch && betweenPlayers(state, color).blocked) refuse("challenge_refused");
}
