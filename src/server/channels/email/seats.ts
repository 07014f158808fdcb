import type { SeatView } from "../../../api/index.ts";
import { sameSecret } from "../../../game/seats.ts";
import { inboxHash } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import type { Context } from "../../http/request.ts";
import type { SeatInput } from "../../http/resource.ts";
import { ask, RETRY } from "../../objects/call.ts";
import { refuse } from "../../problem.ts";
import type { Edit } from "../seat-routes.ts";
import type { HeldEmail } from "./holder.ts";
import type { EmailSeat } from "./state.ts";

export function emailOfSeat(env: Env, { game, token, subscriptions }: EmailSeat): HeldEmail {
  const edit = async (edit: Edit): Promise<EmailSeat["subscriptions"]> =>
    (await ask(env.ROOMS, game.id, (room) => room.editChannel(token, edit))).subscriptions;
  return {
    env,
    holder: { kind: "game", id: game.id },
    email: subscriptions.email,
    change: async (change) => (await edit({ name: "email", action: "change", change })).email!,
    remove: async () => void (await edit({ name: "email", action: "remove" })),
  };
}

export const readSeat = (c: Context, { params, token }: SeatInput): Promise<SeatView> =>
  ask(c.env.ROOMS, params.id, (room) => room.seat(token), RETRY);

/** The mail of the seat that a request names. */
export async function emailOfCaller(c: Context, input: SeatInput): Promise<HeldEmail> {
  const seats = await ask(c.env.ROOMS, input.params.id, (room) => room.seats(), RETRY);
  const seat = seats.find(({ token }) => sameSecret(token, input.token));
  if (seat) return emailOfSeat(c.env, seat);
  // The room knows why: the game may be unknown, erased or removed.
  await readSeat(c, input);
  return refuse("unauthorized");
}

/** Those of a game's seats whose mail goes to an inbox. */
export async function emailsTo(env: Env, hash: string, seats: EmailSeat[]): Promise<HeldEmail[]> {
  const found: HeldEmail[] = [];
  for (const seat of seats) {
    const { email } = seat.subscriptions;
    if (email && (await inboxHash(email.address)) === hash) found.push(emailOfSeat(env, seat));
  }
  return found;
}
