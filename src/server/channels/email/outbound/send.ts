import type { Color } from "../../../../engine/index.ts";
import { type Game, isTurnOf } from "../../../../game/view.ts";
import { type Env, takesReplies } from "../../../env.ts";
import { confirmPageUrl, seatLink, unsubscribePageUrl } from "../../../links.ts";
import type { DeliveryResult } from "../../../outbox/result.ts";
import { replyAddress } from "../reply-address.ts";
import type { Email } from "../state.ts";
import { confirmationLetter, gameLetter } from "./letter.ts";
import type { Question } from "./paragraphs.ts";
import type { Priority } from "./priority.ts";
import { type Mailing, sendLetter } from "./send-letter.ts";

export interface Recipient {
  email: Email;
  origin: string;
  game: Game;
  color: Color;
  seatToken: string;
  priority: Priority;
}

function send(
  env: Env,
  { email, origin, game, priority }: Recipient,
  write: Mailing["write"],
): Promise<DeliveryResult> {
  return sendLetter(env, {
    address: email.address,
    priority,
    oneClickUrl: (token) => `${origin}/api/mail/unsubscribe?token=${token}&game=${game.id}`,
    write,
    failingSince: email.last?.failure ? Date.parse(email.last.since) : undefined,
  });
}

export function sendConfirmation(env: Env, recipient: Recipient): Promise<DeliveryResult> {
  const { email, origin, game } = recipient;
  return send(env, recipient, () =>
    confirmationLetter(email.lang, confirmPageUrl(origin, game.id, email.confirmToken)),
  );
}

export async function sendGameMail(
  env: Env,
  recipient: Recipient,
  paragraphs: string[],
  question: Question,
): Promise<DeliveryResult> {
  const { email, origin, game, color, seatToken } = recipient;
  const from = env.MAIL_FROM ?? "";
  const takesReply = takesReplies(env) && isTurnOf(game, color);
  const asked = { moves: question.moves, answersOffer: takesReplies(env) && !!question.offer };
  const replyTo = await replyAddress(from, seatToken, { ...game, color, topic: question.topic });
  // We cannot set a Message-ID, so every mail of a game answers the same imaginary one.
  const thread = `<${game.id}.${color}@${from.split("@")[1]}>`;
  const seatUrl = seatLink(origin, game.id, color, seatToken).url;
  return send(env, recipient, (token) => {
    const unsubscribeUrl = unsubscribePageUrl(origin, game.id, token);
    return {
      ...gameLetter({
        lang: email.lang,
        origin,
        game,
        color,
        paragraphs,
        seatUrl,
        unsubscribeUrl,
        takesReply,
        ...asked,
      }),
      ...(takesReplies(env) && { replyTo }),
      headers: { "In-Reply-To": thread, References: thread },
    };
  });
}
