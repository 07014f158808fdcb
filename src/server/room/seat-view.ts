import type { ChannelHealth, Message, SeatView } from "../../api/index.ts";
import { type Color, opponent } from "../../engine/index.ts";
import { SECOND } from "../../game/limits.ts";
import { openInvite } from "../../game/seats.ts";
import { inviteLink, seatLink } from "../links.ts";
import type { RoomState } from "./store.ts";

const healthOf = ({ enabled, last, dropped }: ChannelHealth): ChannelHealth => ({ enabled, last, dropped });

/** It leaves out secrets that would outlive a leaked link: a webhook's URL and key, and an address's proof. */
export function seatView(state: RoomState, color: Color, messages: Message[], canEmail: boolean): SeatView {
  const { match, origin } = state;
  const { rematch } = match;
  const { lines, vacationLeft } = match.seats[color]!;
  const { webhook, email, push } = state.channels[color];
  const invite = openInvite(match);
  return {
    color,
    invite: invite ? inviteLink(origin, match.id, invite) : null,
    conditionals: lines,
    messages,
    vacationLeft: Math.floor(vacationLeft / SECOND),
    rematch: rematch?.ready
      ? { id: rematch.id, ...seatLink(origin, rematch.id, opponent(color), rematch.tokens[color]) }
      : null,
    canEmail,
    webhook: webhook ? { ...healthOf(webhook), host: new URL(webhook.url).host, format: webhook.format } : null,
    email: email
      ? { ...healthOf(email), address: email.address, confirmed: email.confirmed, remindersOnly: email.remindersOnly }
      : null,
    push: push ? healthOf(push) : null,
  };
}
