import type { Message } from "../../api/index.ts";
import type { Color } from "../../engine/index.ts";
import { type Game, viewOf } from "../../game/view.ts";
import { MAIL } from "../../text/notices.ts";
import { speaker } from "../../text/phrase.ts";
import { describeProblem } from "../../text/problems.ts";
import { saveGame } from "../db/games.ts";
import { pushKeys } from "../db/push-keys.ts";
import type { Env } from "../env.ts";
import { DELIVERED, type Email, type Verdict } from "../notify/channels.ts";
import { sendConfirmation, sendGameMail } from "../notify/email.ts";
import { noticeOf, opponentName, quote, turnSentences } from "../notify/notice.ts";
import { sendPush } from "../notify/push.ts";
import { sendWebhook, webhookBody } from "../notify/webhook.ts";
import { channelOf, type Entry, type Job } from "./outbox.ts";
import type { RoomState } from "./store.ts";

const MESSAGES_A_MAIL = 10;

function mailParagraphs(job: Job, game: Game, color: Color, email: Email, messages: Message[]): string[] {
  const say = speaker(email.lang);
  const turn = turnSentences(game, color, email).join(" ");
  if (job.kind === "answer") {
    const why = [MAIL.noMove, MAIL.unsureMove][job.moves.length] ?? MAIL.manyMoves;
    const unclear = say(why, { moves: job.moves.join(", ") });
    return [`${say(MAIL.notPlayed)}. ${job.problem ? describeProblem(say, job.problem) : unclear}`, turn].filter(
      Boolean,
    );
  }
  const quotes = messages
    .filter(({ by }) => by !== color)
    .slice(email.quoted)
    .slice(-MESSAGES_A_MAIL)
    .map(({ text }) => quote(say, opponentName(say, game, color), text));
  return [job.kind === "event" ? noticeOf({ ...job.event, game }, color, email) : turn, ...quotes];
}

/** Makes one attempt at a job. */
export async function deliver(
  env: Env,
  state: RoomState,
  { lane, key, job }: Entry,
  messages: () => Message[],
): Promise<Verdict> {
  const { match, origin } = state;
  const [color, kind] = channelOf(lane) ?? [];
  if (!color) {
    if (lane === "archive") await saveGame(env.DB, viewOf(match));
    else await env.ROOMS.getByName(match.rematch!.id).createRematch(JSON.stringify(state));
    return DELIVERED;
  }
  const { webhook, email, push } = state.channels[color];
  if (job.kind === "event" && kind === "webhook") {
    return sendWebhook(webhook!, key, webhookBody(webhook!, job.event, color, origin));
  }
  if (job.kind === "event" && kind === "push") return sendPush(push!, job.event, color, origin, await pushKeys(env.DB));

  // A mail that was held shows the game as it stands, so that its deadline and reply address are good.
  const game = viewOf(match);
  const recipient = { email: email!, origin, game, color, seatToken: match.seats[color]!.token };
  if (job.kind === "confirm") return sendConfirmation(env, recipient);
  return sendGameMail(env, recipient, mailParagraphs(job, game, color, email!, messages()));
}
