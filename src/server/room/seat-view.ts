import type { Message, SeatView } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { openInvite } from "../../game/seats.ts";
import type { ChannelViews } from "../channels/list.ts";
import { inviteLink, seatLink } from "../links.ts";
import type { RoomState } from "./state.ts";

export function seatView(state: RoomState, color: Color, messages: Message[], channels: ChannelViews): SeatView {
  const { match, origin } = state;
  const { lines, vacationLeft } = match.seats[color]!;
  const invite = openInvite(match);
  const next = match.rematch?.ready ? match.rematch : undefined;
  const nextToken = next?.tokens[color];
  return {
    color,
    invite: invite ? inviteLink(origin, match.id, invite) : null,
    conditionals: lines,
    messages,
    opponentMuted: !!state.muting?.[color],
    vacationLeft: Math.floor(vacationLeft / SECOND),
    rematch: nextToken ? { id: next.id, ...seatLink(origin, next.id, opponent(color), nextToken) } : null,
    hasPlayer: !!state.owners[color],
    ...channels,
  };
}
