import { sameSecret } from "../../../../game/seats.ts";
import type { Env } from "../../../env.ts";
import { withRoom } from "../../../stubs.ts";
import type { WithMessages } from "../../channel.ts";
import type { HeldEmail } from "../holder.ts";
import { emailOfPlayer } from "../players.ts";
import { signTurn, type Turn } from "../reply-address.ts";
import { emailOfSeat } from "../seats.ts";
import type { EmailSeat } from "../state.ts";
import { sameInbox } from "./sender.ts";

/** The seat that a reply address was signed for, if its token still stands. */
export async function seatOfReplyAddress(
  env: Env,
  turn: Turn,
  signature: string,
): Promise<WithMessages<EmailSeat> | undefined> {
  const seats = await withRoom(env, turn.id, (room) => room.seatsWithMessages(), true);
  const seat = seats.find(({ color }) => color === turn.color);
  return seat && sameSecret(await signTurn(seat.token, turn), signature) ? seat : undefined;
}

/** The confirmed subscription that a reply's sender owns: the seat's own, or else its player's. */
export async function emailOfSender(env: Env, seat: EmailSeat, from: string): Promise<HeldEmail | undefined> {
  const isSenders = ({ email }: HeldEmail): boolean => !!email?.confirmed && sameInbox(email.address, from);
  const own = emailOfSeat(env, seat);
  if (isSenders(own)) return own;
  const players = seat.player ? await emailOfPlayer(env, seat.player) : undefined;
  return players && isSenders(players) ? players : undefined;
}
