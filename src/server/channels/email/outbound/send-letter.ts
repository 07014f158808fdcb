import { DAY, HOUR, SECOND } from "../../../../game/limits.ts";
import { addressStatus } from "../../../db/mail.ts";
import { countMail, uncountMail } from "../../../db/settings.ts";
import type { Env } from "../../../env.ts";
import { describeError, log } from "../../../log.ts";
import { DELIVERED, type DeliveryResult } from "../../../outbox/result.ts";
import type { Letter } from "./letter.ts";
import { type Priority, shareOf, waitForNextDay } from "./priority.ts";
import { refusalOf, type SendError } from "./refusals.ts";
import { parseSmtpUrl } from "./settings.ts";
import type { Message } from "./smtp.ts";

/** One letter to one address, about a game or not. `token` is the address's own, for unsubscribing. */
export interface Mailing {
  address: string;
  priority: Priority;
  oneClickUrl(token: string): string;
  write(token: string): Letter & Partial<Pick<Message, "replyTo" | "headers">>;
  /** When mail to this address began to fail, if the last one did. */
  failingSince?: number;
}

async function handOver(env: Env, message: Message): Promise<unknown> {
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

/** It uses up no attempt, so it turns no channel off. Waiting as long as it has lasted doubles each pause. */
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
    await handOver(env, message);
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
