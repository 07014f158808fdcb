// "Mail me my link". The link's token is kept with the address, so whatever removes that ends it, as a new key does.
import { MINUTE } from "../../../game/limits.ts";
import { claimLinkMail, inboxHash } from "../../db/mail.ts";
import type { Env } from "../../env.ts";
import { refuse } from "../../problem.ts";
import { randomToken } from "../../secrets.ts";
import { confirmedPlayersOf } from "./players.ts";
import { isRecoveryToken, sameAddress } from "./state.ts";

export const LINK_MINUTES = 30;
const MAILS_A_REQUEST = 3;

export async function mailLinks(env: Env, address: string): Promise<void> {
  const hash = await inboxHash(address);
  const players = await confirmedPlayersOf(env, hash);
  if (players.length === 0 || !(await claimLinkMail(env.DB, hash))) return;
  const exact = players.filter(({ email }) => sameAddress(email!.address, address));
  for (const { change } of (exact.length > 0 ? exact : players).slice(0, MAILS_A_REQUEST)) {
    await change({ type: "mailLink", token: hash + randomToken(), until: Date.now() + LINK_MINUTES * MINUTE });
  }
}

/** Uses up a link, whose token begins with its inbox's hash, and gives the player's key. */
export async function recoverKey(env: Env, token: string): Promise<string> {
  const players = await confirmedPlayersOf(env, token.slice(0, 32));
  const { change, key } = players.find(({ email }) => isRecoveryToken(email!, token)) ?? refuse("bad_link");
  await change({ type: "useLink", token });
  return key;
}
