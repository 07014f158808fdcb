import type { Color } from "../../../../engine/index.ts";
import { MAX_GAMES_IN_PROGRESS } from "../../../../game/limits.ts";
import { type Game, isTurnOf } from "../../../../game/view.ts";
import { type Env, takesReplies } from "../../../env.ts";
import { confirmPageUrl, seatLink, unsubscribePageUrl } from "../../../links.ts";
import type { DeliveryResult } from "../../../outbox/result.ts";
import type { ChannelResult, SeatContext, Sending } from "../../channel.ts";
import { replyAddress } from "../reply-address.ts";
import { type Email, type EmailJob, isPlayers } from "../state.ts";
import { confirmationLetter, gameLetter } from "./letter.ts";
import { paragraphsOf, type Question, questionOf } from "./paragraphs.ts";
import { type Priority, priorityOf } from "./priority.ts";
import { type Mailing, sendLetter } from "./send-letter.ts";

interface Recipient {
  email: Email;
  origin: string;
  game: Game;
  color: Color;
  seatToken: string;
  priority: Priority;
}

export function send(
  env: Env,
  { email, origin, game, priority }: Pick<Recipient, "email" | "origin" | "priority"> & { game: Pick<Game, "id"> },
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

function sendConfirmation(env: Env, recipient: Recipient): Promise<DeliveryResult> {
  const { email, origin, game } = recipient;
  return send(env, recipient, () =>
    confirmationLetter(email.lang, confirmPageUrl(origin, game.id, email.confirmToken)),
  );
}

async function sendGameMail(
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

/** A mail that was held shows the game as it stands, so that its deadline and reply address are good. */
export async function sendAboutSeat(
  email: Email,
  job: EmailJob,
  seat: SeatContext,
  { env, origin }: Sending,
): Promise<ChannelResult<Email>> {
  const { game, color, token, messages } = seat;
  const recipient = { email, origin, game, color, seatToken: token, priority: priorityOf(job) };
  if (job.kind === "confirm") return sendConfirmation(env, recipient);

  // A mail about the game carries the opponent's new messages, which the next one need not.
  const name = `${game.id} ${color}`;
  const before = email.quotedIn?.[name] ?? email.quoted ?? 0;
  const paragraphs = paragraphsOf(job, seat, { ...email, quoted: before });
  const result = await sendGameMail(env, recipient, paragraphs, questionOf(job, seat));
  const quoted = messages.filter(({ by }) => by !== color).length;
  // It is lower while the opponent is muted.
  if (!result.ok || job.kind === "answer" || quoted <= before) return result;
  if (!isPlayers(email)) return { ...result, learnt: () => ({ quoted }) };
  function learnt({ quotedIn = {} }: Email): Partial<Email> {
    const others = Object.entries(quotedIn).filter(([other]) => other !== name);
    return { quotedIn: Object.fromEntries([...others, [name, quoted]].slice(-MAX_GAMES_IN_PROGRESS)) };
  }
  return { ...result, learnt };
}
