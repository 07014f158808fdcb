// Takes a mailed reply: finds its seat, checks its sender, and has it read and carried out.

import PostalMime, { type Email } from "postal-mime";
import { sameSecret } from "../../game/seats.ts";
import { inEnglish } from "../../text/languages.ts";
import { parseInviteAddress, parseReplyAddress, signTurn, type Turn } from "../channels/email/reply-address.ts";
import { wasHandled } from "../channels/email/subscription.ts";
import { footersOf, saveFooters } from "../db/mail.ts";
import type { Env } from "../env.ts";
import { sameInbox } from "../inbox.ts";
import { nameAt, RETRY, shared } from "../objects/rpc.ts";
import type { SeatWithMessages, SeatWithSecrets } from "../peers.ts";
import { roomAt } from "../room/room.ts";
import { digest } from "../secrets.ts";
import { changeEmail } from "../subscribers/addresses.ts";
import { type FoundSubscriber, findSubscribers, subscriberOfSeat } from "../subscribers/find.ts";
import { actOnReply } from "./act.ts";
import type { Footers } from "./footers.ts";
import { htmlToText, mayStrike } from "./html.ts";
import { answerInvite } from "./invite.ts";
import type { Reading } from "./read.ts";
import { readReply } from "./read.ts";
import { isAutomatic, isAutomaticSubject, isForged } from "./sender.ts";
import type { Situation } from "./situation.ts";
import { situationOf } from "./situation.ts";

/** The seat that a reply address was signed for, if its token still stands. */
async function seatOfReplyAddress(env: Env, turn: Turn, signature: string): Promise<SeatWithMessages | undefined> {
  const seats = await roomAt(env, turn.id, RETRY).seats.withMessages();
  const seat = seats.find(({ color }) => color === turn.color);
  return seat && sameSecret(signTurn(seat.token, turn), signature) ? seat : undefined;
}

/** Who has confirmed a reply's sender as their address: the seat, or else its player. */
async function subscriberOfSender(env: Env, seat: SeatWithSecrets, from: string): Promise<FoundSubscriber | undefined> {
  const isSenders = ({ subscriptions: { email } }: FoundSubscriber): boolean =>
    !!email?.confirmed && sameInbox(email.address, from);
  const own = subscriberOfSeat(seat);
  if (isSenders(own)) return own;
  return own.player ? (await findSubscribers(env, { kind: "player", id: own.player })).find(isSenders) : undefined;
}

const MAX_MAIL_BYTES = 512 * 1024;

const isBlank = ({ intent, message }: Reading): boolean =>
  !message &&
  (intent.type === "nothing" ||
    (intent.type === "unclear" && !intent.candidates[0] && !intent.attempt && !intent.command));

/** The text part, unless it is a stub or cannot show what was struck out. */
async function readMail({ text = "", html, subject }: Email, situation: Situation, footers: Footers): Promise<Reading> {
  const fromText = readReply({ text, subject }, situation, footers);
  if (!html || !(isBlank(fromText) || mayStrike(html))) return fromText;
  return readReply({ text: await htmlToText(html), subject }, situation, footers);
}

/** Reading a reply takes more CPU time than a Worker has, so an object does it. */
export interface ReplyReader {
  takeReply(to: string, raw: Uint8Array): Promise<string | undefined>;
}

/**
 * A stranger is refused during the SMTP exchange, so that a forged sender gets no mail from us. This never logs or throws,
 * since Cloudflare would store that with the sender and the reply address, which together play for the seat.
 */
export async function receiveMail(message: ForwardableEmailMessage, env: Env): Promise<void> {
  if (isAutomatic(message)) return;
  if (message.rawSize > MAX_MAIL_BYTES) return message.setReject(inEnglish("replies.tooLarge"));
  if (!parseReplyAddress(message.to) && !parseInviteAddress(message.to))
    return message.setReject(inEnglish("replies.badAddress"));
  if (isForged(message.headers)) return message.setReject(inEnglish("replies.forged"));
  try {
    const reader = shared<ReplyReader>(env, env.HEAVY_WORK!, nameAt(env, "mail"), RETRY);
    const rejection = await reader.takeReply(message.to, await new Response(message.raw).bytes());
    if (rejection) message.setReject(rejection);
  } catch {
    message.setReject(inEnglish("replies.tryLater"));
  }
}

/** Gives the reason if the mail must be refused. It is harmless to repeat, as a mail server may. */
export async function takeReply(env: Env, to: string, raw: Uint8Array): Promise<string | undefined> {
  const badAddress = inEnglish("replies.badAddress");
  const mail = await PostalMime.parse(raw).catch(() => undefined);
  if (!mail) return badAddress;
  if (isAutomaticSubject(mail.subject ?? "")) return undefined;
  const identity = [to.toLowerCase(), mail.messageId ?? mail.date, mail.text, mail.html];
  const mailKey = digest(JSON.stringify(identity)).slice(0, 12);
  const invite = parseInviteAddress(to);
  if (invite) return answerInvite(env, invite, mail, mailKey);
  return (await takeGameReply(env, to, mail, mailKey)) ? undefined : badAddress;
}

/** Says whether the mail was for a seat, and from its holder. */
async function takeGameReply(env: Env, to: string, mail: Email, mailKey: string): Promise<boolean> {
  const address = parseReplyAddress(to);
  const seat = address && (await seatOfReplyAddress(env, address.turn, address.signature));
  if (!seat) return false;

  // A forwarder rewrites the envelope, so only the From header tells who wrote.
  const sender = await subscriberOfSender(env, seat, mail.from?.address ?? "");
  if (!sender) return false;

  if (wasHandled(sender.subscriptions.email!, mailKey)) return true;
  const situation = situationOf({ game: seat.game, messages: seat.allMessages }, address.turn, mail.from?.name);
  const { address: inbox, suspected = [] } = sender.subscriptions.email!;
  const footers = { learnt: await footersOf(env.DB, inbox), suspected };
  const reading = await readMail(mail, situation, footers);
  if (reading.learnt) await saveFooters(env.DB, inbox, [...footers.learnt, reading.learnt]);
  const answer = await actOnReply(env, seat, address.turn, situation, reading);
  // A move is harmless to repeat, and needs no note.
  if (!answer && reading.intent.type === "move" && !reading.hasOtherWords) return true;
  const about = { id: seat.game.id, color: seat.color };
  await changeEmail(env, sender, {
    type: "answer",
    answer: answer && { ...answer, about },
    mailKey,
    suspected: reading.suspected,
    wordsLeftIn: reading.hasOtherWords && seat.game.id,
  });
  return true;
}
