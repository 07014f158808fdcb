import type { Color } from "../../../../engine/index.ts";
import { type Game, isTurnOf } from "../../../../game/view.ts";
import { standingOf } from "../../../db/addresses.ts";
import type { Env } from "../../../env.ts";
import { confirmPageUrl, seatLink, unsubscribePageUrl } from "../../../links.ts";
import { describeError, log } from "../../../log.ts";
import { DELIVERED, type DeliveryResult } from "../../../outbox/result.ts";
import { replyAddress } from "../reply-address.ts";
import type { Email } from "../state.ts";
import { confirmationLetter, gameLetter, type Letter } from "./letter.ts";

export interface Recipient {
  email: Email;
  origin: string;
  game: Game;
  color: Color;
  seatToken: string;
}

type Extras = { replyTo?: string; headers?: Record<string, string> };

/** Looks the address up at the last moment, so that an opt-out also stops what is already queued. */
async function send(
  env: Env,
  { email, origin, game }: Recipient,
  write: (unsubscribeToken: string) => Letter & Extras,
): Promise<DeliveryResult> {
  try {
    const { blocked, token } = await standingOf(env.DB, email.address);
    if (blocked) return { ok: false, failure: { cause: "unsubscribed" }, final: true };
    const { headers, ...letter } = write(token);
    await env.EMAIL!.send({
      from: { name: "Gounki", email: env.MAIL_FROM! },
      to: email.address,
      ...letter,
      headers: {
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": `<${origin}/api/mail/unsubscribe?token=${token}&game=${game.id}>`,
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        ...headers,
      },
    });
    return DELIVERED;
  } catch (error) {
    log("mail_failed", { game: game.id, error: describeError(error) });
    return { ok: false, failure: { cause: "mail" } };
  }
}

export function sendConfirmation(env: Env, recipient: Recipient): Promise<DeliveryResult> {
  const { email, origin, game } = recipient;
  return send(env, recipient, () =>
    confirmationLetter(email.lang, confirmPageUrl(origin, game.id, email.confirmToken)),
  );
}

export async function sendGameMail(env: Env, recipient: Recipient, paragraphs: string[]): Promise<DeliveryResult> {
  const { email, origin, game, color, seatToken } = recipient;
  const from = env.MAIL_FROM ?? "";
  const takesReply = isTurnOf(game, color);
  const replyTo = await replyAddress(from, seatToken, { ...game, color });
  // We cannot set a Message-ID, so every mail of a game answers the same imaginary one.
  const thread = `<${game.id}.${color}@${from.split("@")[1]}>`;
  const seatUrl = seatLink(origin, game.id, color, seatToken).url;
  return send(env, recipient, (token) => {
    const unsubscribeUrl = unsubscribePageUrl(origin, game.id, token);
    return {
      ...gameLetter({ lang: email.lang, origin, game, color, paragraphs, seatUrl, unsubscribeUrl, takesReply }),
      replyTo,
      headers: { "In-Reply-To": thread, References: thread },
    };
  });
}
