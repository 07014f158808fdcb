import { MAX_MESSAGE_LENGTH } from "../../../../game/limits.ts";
import { type Offer, turnKey } from "../../../../game/match.ts";
import { OFFERED } from "../../../../text/game.ts";
import { type Say, speaker } from "../../../../text/phrase.ts";
import { describeProblem } from "../../../../text/problems.ts";
import { REPLIES } from "../../../../text/replies.ts";
import type { SeatContext } from "../../channel.ts";
import { noticeOf, opponentName, quote, turnSentences } from "../../notice.ts";
import { moveTopic, offerTopic } from "../reply-address.ts";
import type { Answer, Email, EmailJob } from "../state.ts";

const MESSAGES_A_MAIL = 10;

/** What a mail asks the player to decide. */
export interface Question {
  /** The moves that a reply may have meant. */
  moves: string[];
  offer?: Offer;
  /** For the reply address. */
  topic?: string;
}

export function questionOf(job: EmailJob, { game, color }: SeatContext): Question {
  const moves = job.kind === "answer" && job.turn === turnKey(game) && !game.result ? job.moves : [];
  if (moves.length > 0) return { moves, topic: moves.length === 1 ? moveTopic(game.legalMoves, moves[0]!) : undefined };
  const { offer } = game;
  return offer && offer.by !== color ? { moves, offer, topic: offerTopic(offer) } : { moves };
}

function aboutReply(say: Say, answer: Answer, moves: string[]): string {
  const { command, problem } = answer;
  if (moves.length === 1) return `${say(REPLIES.didYouMean, { move: moves[0]! })} ${say(REPLIES.sayYes)}`;
  const unclear = answer.moves.length > 0 ? REPLIES.manyMoves : REPLIES.noMove;
  const why = problem
    ? describeProblem(say, problem)
    : say(command ? REPLIES.otherOffer : unclear, { moves: answer.moves.join(", ") });
  return `${say(command ? REPLIES.notDone : REPLIES.notPlayed)}. ${why}`;
}

function aboutMessage(say: Say, { message }: Answer): string {
  if (!message) return "";
  if (message === "sent") return say(REPLIES.said);
  const why =
    message === "invalid" ? say(REPLIES.badMessage, { count: MAX_MESSAGE_LENGTH }) : describeProblem(say, message);
  return `${say(REPLIES.notSaid)}. ${why}`;
}

/** What a mail about a game says above its board. */
export function paragraphsOf(job: EmailJob, seat: SeatContext, email: Email): string[] {
  const { game, color, messages } = seat;
  const say = speaker(email.lang);
  const name = opponentName(say, game, color);
  const turn = turnSentences(game, color, email).join(" ");
  const { moves, offer } = questionOf(job, seat);
  // The reply address can answer an open offer, so the mail must name it.
  const isAnnounced = job.kind === "event" && job.event.type === "game.offer";
  const offered = offer && !isAnnounced ? `${say(OFFERED[offer.kind], { name })}.` : "";
  if (job.kind === "answer") {
    const reply = job.onlyMessage ? "" : aboutReply(say, job, moves);
    return [reply, aboutMessage(say, job), turn, offered].filter(Boolean);
  }
  const quotes = messages
    .filter(({ by }) => by !== color)
    .slice(email.quoted)
    .slice(-MESSAGES_A_MAIL)
    .map(({ text }) => quote(say, name, text));
  const news = job.kind === "event" ? noticeOf({ ...job.event, game }, color, email) : turn;
  return [news, offered, ...quotes].filter(Boolean);
}
