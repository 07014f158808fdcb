import { EVERY_GAME } from "../../../game/id.ts";
import type { Env } from "../../env.ts";
import { ask, RETRY } from "../../objects/call.ts";
import { followBlock } from "./blocking.ts";
import type { HeldEmail } from "./holder.ts";
import { confirmedPlayersOf, playerEmailsTo } from "./players.ts";
import { emailsTo } from "./seats.ts";

/** The subscriptions that an unsubscribe link reaches: those of its inbox, on its game's seats or on their players. */
export async function emailsOfLink(env: Env, hash: string, game: string): Promise<HeldEmail[]> {
  if (game === EVERY_GAME) return confirmedPlayersOf(env, hash);
  const seats = await ask(env.ROOMS, game, (room) => room.seats(), RETRY);
  const players = seats.flatMap(({ player }) => player ?? []);
  return [...(await emailsTo(env, hash, seats)), ...(await playerEmailsTo(env, hash, players))];
}

export const getsMail = ({ email }: HeldEmail, game: string): boolean =>
  !!email?.confirmed && email.enabled && !email.stopped?.includes(game);

/** A player keeps their address, which may be their only way back to their games. */
export function stopMail(held: HeldEmail, game: string, scope: "game" | "all"): Promise<unknown> {
  if (scope === "all" && held.email!.confirmed) return followBlock(held);
  if (held.holder.kind === "game") return held.remove();
  return held.change(game === EVERY_GAME ? { type: "stop" } : { type: "stopGame", game });
}
