import PostalMime, { type Email } from "postal-mime";
import { REPLIES } from "../../../../text/replies.ts";
import type { Env } from "../../../env.ts";
import { log } from "../../../log.ts";
import { digest } from "../../../secrets.ts";
import { retrying } from "../../../stubs.ts";
import { parseReplyAddress } from "../reply-address.ts";
import { wasHandled } from "../state.ts";
import { actOnReply } from "./act.ts";
import { type Context, contextOf } from "./context.ts";
import { htmlToText, mayStrike } from "./html.ts";
import { type Reading, readReply } from "./read.ts";
import { emailOfSender, seatOfReplyAddress } from "./seat.ts";
import { isAutomatic, isAutomaticSubject } from "./sender.ts";

const MAX_MAIL_BYTES = 512 * 1024;

const isBlank = ({ intent, message }: Reading): boolean =>
  !message && (intent.type === "nothing" || (intent.type === "unclear" && !intent.candidates[0] && !intent.attempt));

/** The text part, unless it is a stub or cannot show what was struck out. */
async function readMail({ text = "", html, subject }: Email, context: Context): Promise<Reading> {
  const fromText = readReply({ text, subject }, context);
  if (!html || !(isBlank(fromText) || mayStrike(html))) return fromText;
  return readReply({ text: await htmlToText(html), subject }, context);
}

/** A stranger is refused during the SMTP exchange, so that a forged sender gets no mail from us. */
export async function receiveMail(message: ForwardableEmailMessage, env: Env): Promise<void> {
  if (isAutomatic(message)) return;
  if (message.rawSize > MAX_MAIL_BYTES) return message.setReject(REPLIES.tooLarge[0]);
  if (!parseReplyAddress(message.to)) return message.setReject(REPLIES.badAddress[0]);
  const raw = await new Response(message.raw).bytes();
  const isTaken = await retrying(() => env.HEAVY_WORK!.getByName("mail").takeReply(message.to, raw), true);
  if (!isTaken) message.setReject(REPLIES.badAddress[0]);
}

/** Says whether the mail was for a seat, and from its holder. It is harmless to repeat, as a mail server may. */
export async function takeReply(env: Env, to: string, raw: Uint8Array): Promise<boolean> {
  const address = parseReplyAddress(to);
  const seat = address && (await seatOfReplyAddress(env, address.turn, address.signature));
  const mail = seat && (await PostalMime.parse(raw).catch(() => undefined));
  if (!mail) return false;
  if (isAutomaticSubject(mail.subject ?? "")) return true;

  // A forwarder rewrites the envelope, so only the From header tells who wrote.
  const held = await emailOfSender(env, seat, mail.from?.address ?? "");
  log("mail_received", { game: address.turn.id, accepted: !!held });
  if (!held) return false;

  const identity = [to.toLowerCase(), mail.messageId ?? mail.date, mail.text, mail.html];
  const mailKey = (await digest(JSON.stringify(identity))).slice(0, 12);
  if (wasHandled(held.email!, mailKey)) return true;
  const context = contextOf({ game: seat.game, messages: seat.allMessages }, address.turn, mail.from?.name);
  const reading = await readMail(mail, context);
  const answer = await actOnReply(env, seat, address.turn, context, reading);
  // A move is harmless to repeat, and needs no note.
  if (!answer && reading.intent.type === "move") return true;
  const about = { id: seat.game.id, color: seat.color };
  await held.change({ type: "answer", answer: answer && { ...answer, about }, mailKey });
  return true;
}
