import PostalMime, { type Email } from "postal-mime";
import { REPLIES } from "../../../../text/replies.ts";
import type { Env } from "../../../env.ts";
import { log } from "../../../log.ts";
import { digest } from "../../../secrets.ts";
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
  const address = parseReplyAddress(message.to);
  const seat = address && (await seatOfReplyAddress(env, address.turn, address.signature));
  const mail = seat && (await PostalMime.parse(message.raw).catch(() => undefined));
  if (!mail) return message.setReject(REPLIES.badAddress[0]);
  if (isAutomaticSubject(mail.subject ?? "")) return;

  // A forwarder rewrites the envelope, so only the From header tells who wrote.
  const held = await emailOfSender(env, seat, mail.from?.address ?? "");
  log("mail_received", { game: address.turn.id, accepted: !!held });
  if (!held) return message.setReject(REPLIES.badAddress[0]);

  const identity = [message.to.toLowerCase(), mail.messageId ?? mail.date, mail.text, mail.html];
  const mailKey = (await digest(JSON.stringify(identity))).slice(0, 12);
  if (wasHandled(held.email!, mailKey)) return;
  const context = contextOf({ game: seat.game, messages: seat.allMessages }, address.turn, mail.from?.name);
  const reading = await readMail(mail, context);
  const answer = await actOnReply(env, seat, address.turn, context, reading);
  // A move is harmless to repeat, and needs no note.
  if (!answer && reading.intent.type === "move") return;
  const about = { id: seat.game.id, color: seat.color };
  await held.change({ type: "answer", answer: answer && { ...answer, about }, mailKey });
}
