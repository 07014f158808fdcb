// Hands a letter to the site's sender, within the day's limit, unless that sender is failing.
import { DAY, HOUR, MINUTE, SECOND } from "../../../game/limits.ts";
import { addressStatus } from "../../db/mail.ts";
import {
  countMail,
  findMailTrouble,
  type MailTrouble,
  removeMailTrouble,
  saveMailTrouble,
  uncountMail,
} from "../../db/settings.ts";
import type { Env } from "../../env.ts";
import { describeError, log } from "../../log.ts";
import { remote } from "../../objects/rpc.ts";
import { randomToken } from "../../secrets.ts";
import type { DeliveryResult } from "../channel.ts";
import { DELIVERED } from "../channel.ts";
import type { Letter } from "./layout.ts";
import { refusalOf, type SendError } from "./refusals.ts";
import { parseSmtpUrl, type SmtpServer } from "./settings.ts";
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

/** One letter to one address, about a game or not. `token` is the address's own, for unsubscribing. */
export interface Mailing {
  address: string;
  priority: Priority;
  oneClickUrl(token: string): string;
  write(token: string): Letter & Partial<Pick<Message, "replyTo" | "headers">>;
  /** When mail to this address began to fail, if the last one did. */
  failingSince?: number;
}

/** It gives a failure as a value, since only the message of an error leaves an object. */
export interface SmtpSender {
  sendMail(server: SmtpServer, message: Message): Promise<SendError | undefined>;
}

/** Gives nothing if the mail has gone. */
async function transmit(env: Env, message: Message): Promise<SendError | undefined> {
  if (!env.SMTP_URL) return void (await env.EMAIL!.send(message));
  const server = parseSmtpUrl(env.SMTP_URL);
  if (!server) return { code: "BAD_SMTP_URL" };
  // Each mail has an object of its own, which can be stopped if its connection hangs.
  return remote<SmtpSender>(env.HEAVY_WORK!, `smtp ${randomToken()}`).sendMail(server, message);
}

const overLimit = (wait: number): DeliveryResult => ({
  ok: false,
  failure: { cause: "mail_limit" },
  postponed: true,
  wait,
});

/** Each wait is as long as the trouble has lasted. */
const backOff = (since: number, longest: number): number => Math.min(Math.max(Date.now() - since, 2 * SECOND), longest);

/** The site's own trouble uses up no attempt, so it turns no channel off. */
function siteTrouble({ failingSince = Date.now() }: Mailing, until = 0): DeliveryResult {
  const wait = Math.max(backOff(failingSince, HOUR), until - Date.now());
  return { ok: false, failure: { cause: "mail" }, postponed: true, wait };
}

/** It is shorter than one mail's longest wait, so that a mail which the provider will never take holds the others up little. */
const LONGEST_REST = 10 * MINUTE;

/** While one mail tries a failing provider, the others leave it this long. */
const TRIAL = 15 * SECOND;

const restFrom = (since: number): MailTrouble => ({ since, until: Date.now() + backOff(since, LONGEST_REST) });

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

  const trouble = await findMailTrouble(env.DB);
  if (trouble && Date.now() < trouble.until) return siteTrouble(mailing, trouble.until);
  const limit = Number(env.MAIL_DAILY_LIMIT);
  const counted = { day: Math.floor(Date.now() / DAY), isConfirmation: priority === "confirmation" };
  const trial = trouble && { ...trouble, until: Date.now() + TRIAL };
  if (trial && !(await saveMailTrouble(env.DB, trial, trouble))) return siteTrouble(mailing);
  if (limit && !(await countMail(env.DB, counted, shareOf(priority, limit)))) {
    return overLimit(waitForNextDay(priority, counted.day));
  }
  const error = await transmit(env, message).catch((thrown: SendError) => thrown);
  const isFailing = error && refusalOf(error) === "site";
  if (isFailing) await saveMailTrouble(env.DB, restFrom(trial?.since ?? Date.now()), trial);
  // A mail that has gone must not be sent again because of this.
  else if (trial) await removeMailTrouble(env.DB).catch(() => undefined);
  if (error && limit) await uncountMail(env.DB, counted);
  return error ? resultOf(error, mailing) : DELIVERED;
}

/** Looks the address up at the last moment, so that an opt-out also stops what is already queued. */
export function sendLetter(env: Env, mailing: Mailing): Promise<DeliveryResult> {
  return attempt(env, mailing).catch((error) => {
    log("mail_failed", { refusal: "site", error: describeError(error) });
    return siteTrouble(mailing);
  });
}
