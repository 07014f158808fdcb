import PostalMime, { type Email } from "postal-mime";
import { MAIL } from "../../../../text/notices.ts";
import type { Env } from "../../../env.ts";
import { log } from "../../../log.ts";
import { parseReplyAddress } from "../reply-address.ts";
import { sameAddress } from "../state.ts";
import { actOnReply, seatOfReplyAddress } from "./act.ts";
import { findMentions } from "./find-move.ts";
import { htmlToText } from "./reply-text.ts";

const MAX_MAIL_BYTES = 512 * 1024;

function isAutomatic({ from, headers }: ForwardableEmailMessage): boolean {
  const header = (name: string): string => headers.get(name)?.trim().toLowerCase() ?? "";
  return (
    /^(<>)?$|^<?(mailer-daemon|postmaster)@/i.test(from) ||
    /mailer-daemon@/.test(header("from")) ||
    header("return-path") === "<>" ||
    !/^(no\b|$)/.test(header("auto-submitted")) ||
    /^(bulk|junk|list|auto[_-]reply)/.test(header("precedence")) ||
    header("content-type").startsWith("multipart/report") ||
    ["x-autoreply", "x-autorespond", "x-failed-recipients"].some((name) => headers.has(name))
  );
}

/** Some absence notices say what they are in their subject alone. */
const AUTOMATIC_SUBJECT =
  /^\s*(auto(matic)?[ -]?(reply|response)|out of (the )?office|réponse automatique|absen(t|ce))/i;

const textOf = async ({ text, html }: Email): Promise<string> => (text?.trim() ? text : htmlToText(html ?? ""));

/** A stranger is refused during the SMTP exchange, so that a forged sender gets no mail from us. */
export async function receiveMail(message: ForwardableEmailMessage, env: Env): Promise<void> {
  if (isAutomatic(message)) return;
  if (message.rawSize > MAX_MAIL_BYTES) return message.setReject(MAIL.tooLarge[0]);
  const address = parseReplyAddress(message.to);
  const seat = address && (await seatOfReplyAddress(env, address.turn, address.signature));
  const mail = seat && (await PostalMime.parse(message.raw).catch(() => undefined));
  if (!mail) return message.setReject(MAIL.badAddress[0]);
  if (AUTOMATIC_SUBJECT.test(mail.subject ?? "")) return;

  const { email } = seat.subscriptions;
  const accepted = !!email?.confirmed && sameAddress(email.address, mail.from?.address ?? "");
  log("mail_received", { game: address.turn.id, accepted });
  if (!accepted) return message.setReject(MAIL.badAddress[0]);
  await actOnReply(env, seat, address.turn, findMentions(await textOf(mail)), mail.messageId?.slice(0, 200));
}
