import { MAIL } from "../../../../text/notices.ts";
import { speaker } from "../../../../text/phrase.ts";
import { describeProblem } from "../../../../text/problems.ts";
import type { SeatContext } from "../../channel.ts";
import { noticeOf, opponentName, quote, turnSentences } from "../../notice.ts";
import type { Email, EmailJob } from "../state.ts";

const MESSAGES_A_MAIL = 10;

/** What a mail about a game says above its board. */
export function paragraphsOf(job: EmailJob, { game, color, messages }: SeatContext, email: Email): string[] {
  const say = speaker(email.lang);
  const turn = turnSentences(game, color, email).join(" ");
  if (job.kind === "answer") {
    const unclear = say([MAIL.noMove, MAIL.unsureMove][job.moves.length] ?? MAIL.manyMoves, {
      moves: job.moves.join(", "),
    });
    const why = job.problem ? describeProblem(say, job.problem) : unclear;
    return [`${say(MAIL.notPlayed)}. ${why}`, turn].filter(Boolean);
  }
  const quotes = messages
    .filter(({ by }) => by !== color)
    .slice(email.quoted)
    .slice(-MESSAGES_A_MAIL)
    .map(({ text }) => quote(say, opponentName(say, game, color), text));
  return [job.kind === "event" ? noticeOf({ ...job.event, game }, color, email) : turn, ...quotes];
}
