// Hands a letter to the site's sender, within the day's limit, and reads a refusal.
import { DAY, HOUR, MINUTE, SECOND } from "../../../game/limits.ts";
import { addressStatus } from "../../db/mail.ts";
import { countMail, uncountMail } from "../../db/settings.ts";
import type { Env } from "../../env.ts";
import { describeError, log } from "../../log.ts";
import type { DeliveryResult } from "../channel.ts";
import { DELIVERED } from "../channel.ts";
import type { Letter } from "./letters.ts";
import { parseSmtpUrl } from "./settings.ts";
import type { Message } from "./smtp.ts";

/** Without an urgent mail, a player may lose on time. */
export type Priority = "urgent" | "ordinary" | "confirmation";

/** The last quarter of a day's mails is kept for urgent ones, and confirmations get half at most. */
const shareOf = (priority: Priority, limit: number): { mails: number; confirmations: number } => ({
  mails: priority === "urgent" ? limit : Math.floor(limit * 0.75),
  confirmations: Math.ceil(limit / 2),
});

const URGENT_HEAD_START = 10 * MINUTE;

/** How long this kind of mail must wait for the day after `day`. */
const waitForNextDay = (priority: Priority, day: number): number =>
  Math.max((day + 1) * DAY - Date.now(), 0) + (priority === "urgent" ? 0 : URGENT_HEAD_START);

/** What nodemailer, or Cloudflare's sender, says of a mail that did not go. */
export interface SendError {
  code?: string;
  /** The SMTP command that was answered. */
  command?: string;
  responseCode?: number;
  /** The server's own words, which may repeat a password or an address: never shown or logged. */
  response?: string;
}

/** Whose trouble it is. The site's, be it a mistake or an outage, is never held against a player's address. */
export type Refusal = "address" | "address for now" | "daily limit" | "site";

/** RFC 3463's codes for an address that is wrong, gone, closed or full. */
const ABOUT_ADDRESS = /^\d{3}[ -][45]\.(1\.([1-46]|10)|2\.[12])\b/;
/** Servers also wait until RCPT or DATA to say that they refuse the sender, the login or the volume. */
const ABOUT_SITE =
  /^(421|53[0458])|^\d{3}[ -][45]\.(1\.[78]|[3-7]\.)|sender|sending|\bfrom\b|relay|auth|verif|domain|account|quota|limit|credit/i;

export function refusalOf({ code, command, responseCode, response = "" }: SendError): Refusal {
  if (code === "E_RECIPIENT_SUPPRESSED") return "address";
  if (code === "E_DELIVERY_FAILED") return "address for now";
  if (code === "E_DAILY_LIMIT_EXCEEDED") return "daily limit";
  if (!responseCode || (command !== "RCPT TO" && command !== "DATA")) return "site";
  const withoutAddresses = response.slice(0, 500).replace(/\S+@\S+/g, "");
  if (!ABOUT_ADDRESS.test(response) && ABOUT_SITE.test(withoutAddresses)) return "site";
  if (responseCode >= 500) return "address";
  return command === "RCPT TO" ? "address for now" : "site";
}

/** One letter to one address, about a game or not. `token` is the address's own, for unsubscribing. */
export interface Mailing {
  address: string;
  priority: Priority;
  oneClickUrl(token: string): string;
  write(token: string): Letter & Partial<Pick<Message, "replyTo" | "headers">>;
  /** When mail to this address began to fail, if the last one did. */
  failingSince?: number;
}

async function transmit(env: Env, message: Message): Promise<unknown> {
  if (!env.SMTP_URL) return env.EMAIL!.send(message);
  const server = parseSmtpUrl(env.SMTP_URL);
  if (!server) throw Object.assign(new Error("SMTP_URL is malformed"), { code: "BAD_SMTP_URL" });
  const { sendBySmtp } = await import("./smtp.ts");
  return sendBySmtp(server, message);
}

const overLimit = (wait: number): DeliveryResult => ({
  ok: false,
  failure: { cause: "mail_limit" },
  postponed: true,
  wait,
});

/** The site's own trouble uses up no attempt, so it turns no channel off. Each wait is as long as it has lasted. */
function siteTrouble({ failingSince = Date.now() }: Mailing): DeliveryResult {
  const wait = Math.min(Math.max(Date.now() - failingSince, 2 * SECOND), HOUR);
  return { ok: false, failure: { cause: "mail" }, postponed: true, wait };
}

function resultOf(error: SendError, mailing: Mailing): DeliveryResult {
  const refusal = refusalOf(error);
  const { code, command, responseCode: status } = error;
  log("mail_failed", { refusal, code, command, status });
  if (refusal === "site") return siteTrouble(mailing);
  if (refusal === "daily limit") return overLimit(HOUR);
  if (refusal === "address") return { ok: false, failure: { cause: "mail_refused", status }, final: true };
  return { ok: false, failure: { cause: "mail", status } };
}

async function attempt(env: Env, mailing: Mailing): Promise<DeliveryResult> {
  const { address, priority } = mailing;
  const { blocked, token } = await addressStatus(env.DB, address);
  if (blocked) return { ok: false, failure: { cause: "unsubscribed" }, final: true };
  const { headers, ...letter } = mailing.write(token);
  const message = {
    from: { name: "Gounki", email: env.MAIL_FROM! },
    to: address,
    ...letter,
    headers: {
      "Auto-Submitted": "auto-generated",
      "X-Auto-Response-Suppress": "All",
      "List-Unsubscribe": `<${mailing.oneClickUrl(token)}>`,
      "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
      ...headers,
    },
  };

  const limit = Number(env.MAIL_DAILY_LIMIT);
  const counted = { day: Math.floor(Date.now() / DAY), isConfirmation: priority === "confirmation" };
  if (limit && !(await countMail(env.DB, counted, shareOf(priority, limit)))) {
    return overLimit(waitForNextDay(priority, counted.day));
  }
  try {
    await transmit(env, message);
    return DELIVERED;
  } catch (error) {
    if (limit) await uncountMail(env.DB, counted);
    return resultOf(error as SendError, mailing);
  }
}

/** Looks the address up at the last moment, so that an opt-out also stops what is already queued. */
export function sendLetter(env: Env, mailing: Mailing): Promise<DeliveryResult> {
  return attempt(env, mailing).catch((error) => {
    log("mail_failed", { refusal: "site", error: describeError(error) });
    return siteTrouble(mailing);
  });
}
