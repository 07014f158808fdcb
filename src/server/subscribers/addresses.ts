// What requests and mailed links do with an address: confirm it, block it, allow it again, or recover a key by it.

import { EVERY_GAME } from "../../game/id.ts";
import { MINUTE } from "../../game/limits.ts";
import { sameSecret } from "../../game/seats.ts";
import type { Email, EmailChange, EmailSettings } from "../channels/email/subscription.ts";
import { isRecoveryToken, isSuspended, LINK_MINUTES, sameAddress } from "../channels/email/subscription.ts";
import type { SubscriberId } from "../db/mail.ts";
import {
  addressStatus,
  claimConfirmation,
  claimLinkMail,
  forgetSuspended,
  isProof,
  listSuspended,
  playersOfInbox,
  removeRecipient,
  saveProof,
  saveRecipient,
  saveSuspended,
} from "../db/mail.ts";
import { spellingHash, upToDateInbox } from "../db/old-inboxes.ts";
import { seatsInProgress } from "../db/seats.ts";
import type { Env } from "../env.ts";
import { canMail } from "../env.ts";
import { inboxHash } from "../inbox.ts";
import { seatUrl } from "../links.ts";
import { MAX_CALLS } from "../objects/rpc.ts";
import { refuse, refuseUntilTomorrow } from "../problem.ts";
import { randomToken } from "../secrets.ts";
import type { FoundSubscriber, SubscriberAccess } from "./find.ts";
import { editSubscriber, findSubscribers, isRepeat } from "./find.ts";

/** A game takes up to three calls, if both seats have the address. */
const RESUMED_AT_ONCE = MAX_CALLS / 3;
const LINKS_A_REQUEST = 3;

/** Changes a subscriber's mail. A player is also noted in D1, so that their inbox leads to them. */
export async function changeEmail(
  env: Env,
  subscriber: SubscriberAccess,
  change: EmailChange,
  request?: string,
): Promise<Email> {
  const edit = { name: "email", action: "change", change } as const;
  const email = (await editSubscriber(env, subscriber, edit, request)).subscriptions.email!;
  const isNoted = subscriber.kind === "player" && (change.type === "set" || change.type === "confirm");
  if (isNoted)
    await saveRecipient(env.DB, subscriber.id, { ...email, confirmToken: (email.next ?? email).confirmToken });
  return email;
}

async function removeEmail(env: Env, subscriber: SubscriberAccess, request?: string): Promise<void> {
  await editSubscriber(env, subscriber, { name: "email", action: "remove" }, request);
  if (subscriber.kind === "player") await removeRecipient(env.DB, subscriber.id);
}

/** Those of some subscribers whose mail goes to an inbox. A link that was sent by an earlier release names one spelling of it. */
const mailedAt = (hash: string, subscribers: FoundSubscriber[]): FoundSubscriber[] =>
  subscribers.filter(
    ({ subscriptions: { email } }) => email && [inboxHash(email.address), spellingHash(email.address)].includes(hash),
  );

const findPlayers = async (env: Env, ids: string[]): Promise<FoundSubscriber[]> =>
  (await Promise.all([...new Set(ids)].map((id) => findSubscribers(env, { kind: "player", id })))).flat();

export async function confirmedPlayersOf(env: Env, hash: string): Promise<FoundSubscriber[]> {
  const players = mailedAt(hash, await findPlayers(env, await playersOfInbox(env.DB, hash)));
  return players.filter(({ subscriptions }) => subscriptions.email!.confirmed);
}

export const isBlocked = async (env: Env, address: string): Promise<boolean> =>
  (await addressStatus(env.DB, address)).blocked;

/**
 * Suspends or resumes a subscription to agree with its address, and says whether that is blocked. Nothing lists an
 * address's subscriptions, so each finds out when it next sends or is looked at.
 */
export async function applyBlock(env: Env, subscriber: FoundSubscriber): Promise<boolean> {
  const { email } = subscriber.subscriptions;
  if (!email || email.withdrawn) return false;
  if (await isBlocked(env, email.address)) {
    await saveSuspended(env.DB, email.address, subscriber);
    if (isSuspended(email)) return true;
    await changeEmail(env, subscriber, { type: "pause" });
    // The address may have been allowed again just before this.
    if (await isBlocked(env, email.address)) return true;
  } else if (!isSuspended(email)) return false;
  await changeEmail(env, subscriber, { type: "resume" });
  return false;
}

/** Refuses a blocked address. If it is the subscription's own, that shows as suspended from now on. */
async function requireAllowed(env: Env, subscriber: FoundSubscriber, address: string): Promise<void> {
  const { email } = subscriber.subscriptions;
  const isOwn = email && !email.withdrawn && sameAddress(email.address, address);
  if (await (isOwn ? applyBlock(env, subscriber) : isBlocked(env, address))) refuse("address_blocked");
}

/** Resumes some of what an address had suspended, and says whether more is left. One that fails holds up no other. */
export async function resumeSome(env: Env, hash: string): Promise<boolean> {
  async function resume(id: SubscriberId): Promise<SubscriberId> {
    const subscribers = mailedAt(hash, await findSubscribers(env, id));
    for (const subscriber of subscribers) await changeEmail(env, subscriber, { type: "resume" });
    return id;
  }
  const waiting = await listSuspended(env.DB, hash, RESUMED_AT_ONCE + 1);
  const results = await Promise.allSettled(waiting.slice(0, RESUMED_AT_ONCE).map(resume));
  const resumed = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  if (resumed.length === 0 && results[0]?.status === "rejected") throw results[0].reason;
  await forgetSuspended(env.DB, hash, resumed);
  return waiting.length > resumed.length;
}

/** The subscription as its unconfirmed address sees it, which is the next one if there is one. */
const toConfirm = (email: Email | undefined): Email | undefined =>
  email?.next ? { ...email, ...email.next, confirmed: false, enabled: !email.next.hasFailed } : email;

export async function setAddress(
  env: Env,
  subscriber: FoundSubscriber,
  wanted: Omit<EmailSettings, "confirmed" | "proof"> & { proof?: string },
  request?: string,
): Promise<{ confirmed: boolean; proof?: string }> {
  const { email } = subscriber.subscriptions;
  const { address } = wanted;
  if (!canMail(env)) refuse("mail_unavailable");
  const isConfirmedIn = (stored?: Email): boolean => !!stored?.confirmed && sameAddress(stored.address, address);
  if (isRepeat(subscriber, request)) return { confirmed: isConfirmedIn(email) };
  await requireAllowed(env, subscriber, address);
  const old = [email, toConfirm(email)].find((known) => known && sameAddress(known.address, address));
  const proven = !!wanted.proof && (await isProof(env.DB, address, wanted.proof));
  const confirmed = proven || !!old?.confirmed || (!!old?.withdrawn && (await isProof(env.DB, address, old.proof)));
  const needsNoMail = confirmed || (!!old?.enabled && !old.withdrawn);
  const asks = !needsNoMail && (await claimConfirmation(env.DB, address));
  // Past the day's limit, a link already sent will do.
  if (!needsNoMail && !asks && !old?.enabled) refuseUntilTomorrow();

  // Whoever holds a leaked link can repeat this request, and must not learn the stored proof by it.
  const shown = proven ? wanted.proof : needsNoMail ? undefined : randomToken();
  const settings = { ...wanted, confirmed, proof: shown ?? old!.proof };
  return {
    confirmed: isConfirmedIn(await changeEmail(env, subscriber, { type: "set", settings, asks }, request)),
    proof: shown,
  };
}

export async function resendConfirmation(env: Env, subscriber: FoundSubscriber, request?: string): Promise<void> {
  const email = toConfirm(subscriber.subscriptions.email);
  if (!email || email.withdrawn) refuse("no_channel");
  if (email.confirmed) return;
  await requireAllowed(env, subscriber, email.address);
  if (!(await claimConfirmation(env.DB, email.address))) refuseUntilTomorrow();
  await changeEmail(env, subscriber, { type: "resend" }, request);
}

/** The seat to which confirming an address leads: that of the game where it was typed, or else the most pressing. */
async function seatToReturnTo(
  env: Env,
  subscriber: FoundSubscriber,
): Promise<{ id: string; secret: string } | undefined> {
  if (subscriber.kind === "game") return subscriber;
  const id = subscriber.subscriptions.email!.game ?? (await seatsInProgress(env.DB, subscriber.id))[0]?.game;
  return id
    ? (await findSubscribers(env, { kind: "game", id })).find(({ player }) => player === subscriber.id)
    : undefined;
}

/** Confirms the address of whichever of these subscribers was mailed the token. */
export async function confirmAddress(
  env: Env,
  subscribers: FoundSubscriber[],
  { token, withSeat }: { token: string; withSeat?: boolean },
  origin: string,
  request?: string,
): Promise<{ address: string; proof: string; off?: true; seatUrl?: string }> {
  const mailed = subscribers.flatMap((subscriber) => {
    const { email } = subscriber.subscriptions;
    return [email, email?.next].flatMap((sent) =>
      sent && sameSecret(sent.confirmToken, token) ? { confirmed: false, ...sent, subscriber } : [],
    );
  });
  const { subscriber, address, proof, confirmed } = mailed[0] ?? refuse("bad_link");
  await requireAllowed(env, subscriber, address);
  await saveProof(env.DB, address, proof);
  const { withdrawn } = await changeEmail(env, subscriber, { type: "confirm", token }, request);
  // The inbox is about to be mailed this link anyway. An old confirmation mail must not go on opening games.
  const isFirstUse = !withdrawn && (!confirmed || isRepeat(subscriber, request));
  const seat = withSeat && isFirstUse ? await seatToReturnTo(env, subscriber) : undefined;
  return { address, proof, off: withdrawn || undefined, seatUrl: seat && seatUrl(origin, seat.id, seat.secret) };
}

export const cancelNextAddress = (env: Env, subscriber: FoundSubscriber, request?: string): Promise<unknown> =>
  changeEmail(env, subscriber, { type: "cancelNext" }, request);

export async function turnOffEmail(env: Env, subscriber: FoundSubscriber, request?: string): Promise<void> {
  const isUnconfirmed = subscriber.subscriptions.email?.confirmed === false;
  await (isUnconfirmed
    ? changeEmail(env, subscriber, { type: "withdraw" }, request)
    : removeEmail(env, subscriber, request));
}

/** The subscribers that an unsubscribe link reaches: those of its inbox, among its game's seats and their players. */
export async function subscribersOfLink(env: Env, hash: string, game: string): Promise<FoundSubscriber[]> {
  if (game === EVERY_GAME) return confirmedPlayersOf(env, hash);
  const seats = await findSubscribers(env, { kind: "game", id: game });
  const players = await findPlayers(
    env,
    seats.flatMap(({ player }) => player ?? []),
  );
  return mailedAt(hash, [...seats, ...players]);
}

export const getsMail = ({ subscriptions: { email }, silencedGames }: FoundSubscriber, game: string): boolean =>
  !!email?.confirmed && email.enabled && !email.stopped?.includes(game) && !silencedGames?.includes(game);

/** A player keeps their address, which may be their only way back to their games. */
export function stopMail(env: Env, subscriber: FoundSubscriber, game: string, scope: "game" | "all"): Promise<unknown> {
  if (scope === "all" && subscriber.subscriptions.email!.confirmed) return applyBlock(env, subscriber);
  if (subscriber.kind === "game") return removeEmail(env, subscriber);
  return changeEmail(env, subscriber, game === EVERY_GAME ? { type: "stop" } : { type: "stopGame", game });
}

/** The link's token is kept with the address, so whatever removes that ends it, as a new key does. */
function mailLink(env: Env, player: FoundSubscriber, hash: string, request?: string): Promise<unknown> {
  const until = Date.now() + LINK_MINUTES * MINUTE;
  return changeEmail(env, player, { type: "mailLink", token: hash + randomToken(), until }, request);
}

/** "Mail me my link", for whoever has typed an address. */
export async function mailLinksTo(env: Env, address: string, request?: string): Promise<void> {
  const hash = await upToDateInbox(env.DB, address);
  const players = await confirmedPlayersOf(env, hash);
  if (players.some((player) => isRepeat(player, request))) return;
  if (players.length === 0 || !(await claimLinkMail(env.DB, hash))) return;
  const exact = players.filter(({ subscriptions }) => sameAddress(subscriptions.email!.address, address));
  for (const player of (exact.length > 0 ? exact : players).slice(0, LINKS_A_REQUEST)) {
    await mailLink(env, player, hash, request);
  }
}

/** The same, for the holder of a seat's link, who need not know its player's address and does not learn it. */
export async function mailLinkOfSeat(env: Env, seat: FoundSubscriber, request?: string): Promise<void> {
  const [player] = await findPlayers(env, seat.player ? [seat.player] : []);
  const email = player?.subscriptions.email;
  if (!player || !email?.confirmed || !canMail(env)) refuse("no_channel");
  if (isRepeat(player, request)) return;
  if (await applyBlock(env, player)) refuse("address_blocked");
  const hash = await upToDateInbox(env.DB, email.address);
  if (!(await claimLinkMail(env.DB, hash))) refuseUntilTomorrow();
  await mailLink(env, player, hash, request);
}

/** Uses up a link, whose token begins with its inbox's hash, and gives the player's key. */
export async function recoverKey(env: Env, token: string, request?: string): Promise<string> {
  const players = await confirmedPlayersOf(env, token.slice(0, 32));
  const opens = (found: FoundSubscriber): boolean =>
    isRecoveryToken(found.subscriptions.email!, token) || isRepeat(found, request);
  const player = players.find(opens) ?? refuse("bad_link");
  await changeEmail(env, player, { type: "useLink", token }, request);
  return player.secret;
}
