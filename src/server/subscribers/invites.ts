// Mailing an invite, and taking it from that mail: by its button or by a reply.

import type { Joined, SeatView } from "../../api/index.ts";
import { turnKey } from "../../game/match.ts";
import type { Answer, EmailSettings } from "../channels/email/subscription.ts";
import type { Locale } from "../channels/notifications.ts";
import { claimConfirmation, saveProof } from "../db/mail.ts";
import { upToDateInbox } from "../db/old-inboxes.ts";
import { canMail, type Env } from "../env.ts";
import { RETRY } from "../objects/rpc.ts";
import { playerAt, playerWithKey } from "../player/player.ts";
import { newKey } from "../player-key.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import type { FoundInvite } from "../room/mailed-invites.ts";
import { roomAt } from "../room/room.ts";
import { digest, idempotentRequestOf, randomId, randomToken } from "../secrets.ts";
import { changeEmail, confirmedPlayersOf, getsMail, isBlocked } from "./addresses.ts";
import type { FoundSubscriber, SubscriberAccess } from "./find.ts";

/** An invite counts as a confirmation mail, since its address has not asked for it either. */
export async function mailInvite(
  env: Env,
  access: SubscriberAccess,
  to: Locale & { address: string },
  request?: string,
): Promise<SeatView> {
  if (!canMail(env)) refuse("mail_unavailable");
  const room = roomAt(env, access.id, RETRY);
  const { game, requests } = await room.seats.authenticate(access);
  if (request && requests.includes(request)) return room.seats.read(access);
  if (game.status !== "waiting") refuse(game.result ? "game_over" : "seat_taken");
  if (await isBlocked(env, to.address)) refuse("address_blocked");
  if (!(await claimConfirmation(env.DB, to.address))) refuseUntilTomorrow();
  return roomAt(env, access.id).mailedInvites.send(access, to, request);
}

export const playerOfInbox = async (env: Env, address: string): Promise<FoundSubscriber | undefined> =>
  (await confirmedPlayersOf(env, await upToDateInbox(env.DB, address)))[0];

export interface Acceptance extends Partial<Locale> {
  name: string;
  listed?: boolean;
}

async function join(
  env: Env,
  { game, invite, token }: FoundInvite,
  key: string,
  { name, listed }: Acceptance,
): Promise<Joined> {
  const { owner, name: known } = await playerWithKey(env, key, RETRY).account.identify(key, 1);
  // Another player's request is no repeat, and must not be given this seat.
  const request = idempotentRequestOf(`${token} ${owner.player}`, {});
  return roomAt(env, game.id, RETRY).join(invite, { name: known || name, owner, request }, listed);
}

/**
 * A browser that has a player brings the game there. The address is not made that player's, since the link may be a
 * stranger's, who could then have the player's key mailed. Its `proof` lets the player turn mail on with one tap.
 */
export async function acceptAsPlayer(
  env: Env,
  found: FoundInvite,
  key: string,
  acceptance: Acceptance,
): Promise<Joined & { proof: string }> {
  const proof = randomToken();
  await saveProof(env.DB, found.address, proof);
  return { ...(await join(env, found, key, acceptance)), proof };
}

/** Makes a player whose address is confirmed. A second attempt finds them by that. */
async function makePlayer(env: Env, found: FoundInvite, acceptance: Acceptance): Promise<string> {
  const id = randomId();
  const key = newKey(id);
  await playerAt(env, id, RETRY).account.create(id, key, acceptance.name, found.origin);
  const settings = { ...confirmedSettings(found, acceptance), digest: false, announced: "turns" };
  await changeEmail(env, { kind: "player", id, secret: key }, { type: "set", settings, asks: false });
  return key;
}

const confirmedSettings = (
  found: FoundInvite,
  { lang = found.lang, timeZone = found.timeZone }: Acceptance,
): EmailSettings => ({
  address: found.address,
  lang,
  timeZone,
  confirmed: true,
  remindersOnly: false,
  proof: randomToken(),
});

/** Sends the first mail of the game. If the player's own mail would not bring each turn, the seat gets the address. */
async function welcome(
  env: Env,
  found: FoundInvite,
  { game, seat }: Joined,
  player: FoundSubscriber,
  acceptance: Acceptance,
): Promise<void> {
  const { digest: isDigest, remindersOnly } = player.subscriptions.email!;
  const hearsTurns = getsMail(player, game.id) && !isDigest && !remindersOnly;
  const subscriber: SubscriberAccess = hearsTurns ? player : { kind: "game", id: game.id, secret: seat.token };
  if (!hearsTurns) {
    const settings = { ...confirmedSettings(found, acceptance), announced: turnKey(game) };
    await changeEmail(env, subscriber, { type: "set", settings, asks: false });
  }
  const answer = {
    kind: "answer",
    joined: true,
    moves: [],
    about: { id: game.id, color: seat.color },
  } satisfies Answer;
  await changeEmail(env, subscriber, { type: "answer", answer, mailKey: digest(found.token).slice(0, 12) });
}

/**
 * Gives the seat to the player who has confirmed the invite's inbox, or else to a new one. Only a new player's `key` is
 * told: a mail that may lie about for a month must not open all the games of an old one. It is harmless to repeat.
 */
export async function acceptForInbox(
  env: Env,
  found: FoundInvite,
  acceptance: Acceptance,
): Promise<Joined & { key?: string }> {
  if (found.seat) return { game: found.game, seat: found.seat };
  const known = await playerOfInbox(env, found.address);
  if (!known && found.game.status !== "waiting") refuse("seat_taken");
  const key = known ? undefined : await makePlayer(env, found, acceptance);
  const player = known ?? (await playerOfInbox(env, found.address)) ?? refuse("unavailable");
  const joined = await join(env, found, player.secret, acceptance);
  await welcome(env, found, joined, player, acceptance);
  await roomAt(env, found.game.id, RETRY).mailedInvites.note(found.token, { seatToken: joined.seat.token });
  return { ...joined, key: key === player.secret ? key : undefined };
}
