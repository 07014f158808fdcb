import { sameSecret } from "../../../../game/seats.ts";
import type { Env } from "../../../env.ts";
import { withRoom } from "../../../stubs.ts";
import type { SubscribedSeat } from "../../notifier.ts";
import { signTurn, type Turn } from "../reply-address.ts";
import type { Answer, Email } from "../state.ts";

/** The seat that a reply address was signed for, if its token still stands. */
export async function seatOfReplyAddress(env: Env, turn: Turn, signature: string): Promise<SubscribedSeat | undefined> {
  const seats = await withRoom(env, turn.id, (room) => room.seats(), true);
  const seat = seats.find(({ color }) => color === turn.color);
  return seat && sameSecret(await signTurn(seat.token, turn), signature) ? seat : undefined;
}

export const confirmedEmailOf = ({ subscriptions: { email } }: SubscribedSeat): Email | undefined =>
  email?.confirmed ? email : undefined;

/** Notes that a mail was handled, and queues its answer if it has one. */
export async function queueAnswer(
  env: Env,
  { game, token }: SubscribedSeat,
  answer: Answer | undefined,
  mailKey: string,
): Promise<void> {
  const change = { type: "answer", answer, mailKey } as const;
  await withRoom(env, game.id, async (room) => room.editChannel(token, { name: "email", action: "change", change }));
}
