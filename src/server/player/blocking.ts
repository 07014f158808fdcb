import { MAX_BLOCKED } from "../../game/limits.ts";
import type { SubscribedSeat } from "../channels/notifier.ts";
import { refuse } from "../problem.ts";
import type { PlayerState } from "./state.ts";

/** Blocks whoever faces this player at a game's `seats`. */
export function block(state: PlayerState, seats: SubscribedSeat[]): void {
  const isOwn = ({ player }: SubscribedSeat): boolean => player === state.owner.player;
  if (!seats.some(isOwn)) refuse("not_found");
  const other = seats.find((seat) => !isOwn(seat));
  if (!other?.player) refuse("no_player");
  const { player, game, color } = other;
  const rest = state.blocked.filter((blocked) => blocked.player !== player);
  if (rest.length >= MAX_BLOCKED) refuse("too_many_blocked", { count: MAX_BLOCKED });
  state.blocked = [...rest, { player, game: game.id, name: game.players[color]!.name }];
}

export function unblock(state: PlayerState, game: string): void {
  state.blocked = state.blocked.filter((blocked) => blocked.game !== game);
}
