// A mail about one game: its news, or the answer to a reply.
// replies/our-words.ts must know every sentence here, to find it in a quote.

import { type Color, parsePosition, positionAfter } from "../../../engine/index.ts";
import { MAX_MESSAGE_LENGTH } from "../../../game/limits.ts";
import { moverAt, type Offer, turnKey } from "../../../game/match.ts";
import { type Game, isTurnOf } from "../../../game/view.ts";
import { toDiagram } from "../../../picture/diagram.ts";
import { boardImagePath } from "../../../picture/url.ts";
import { headlineOf, titleOf } from "../../../text/game.ts";
import { sayIn } from "../../../text/languages.ts";
import { describeMove, describeThreats, exampleMove, movesByPiece, RULES_IN_SHORT } from "../../../text/move.ts";
import { describeProblem } from "../../../text/problems.ts";
import type { Say } from "../../../text/say.ts";
import { moveLink, seatLink } from "../../links.ts";
import type { SeatContext } from "../channel.ts";
import { headline, type Locale, opponentName, quote, turnSentences } from "../notifications.ts";
import {
  type Block,
  button,
  compose,
  heading,
  type Letter,
  link,
  list,
  otherButton,
  paragraph,
  picture,
  quotation,
  rule,
  small,
  subheading,
  warning,
} from "./layout.ts";
import { type Command, commandTopic, moveTopic, offerTopic } from "./reply-address.ts";
import type { Answer, MailContent } from "./subscription.ts";

const MESSAGES_A_MAIL = 10;

/** What a mail asks the player to decide. */
interface Question {
  /** The moves that a reply may have meant. */
  moves: string[];
  /** The move or the command that a "yes" would confirm. */
  move?: string;
  command?: Command;
  offer?: Offer;
  /** The reply address carries this. */
  topic?: string;
}

export function questionOf(content: MailContent, { game, color }: SeatContext): Question {
  const answer = content.kind === "answer" && content.turn === turnKey(game) ? content : undefined;
  const offer = game.offer && game.offer.by !== color ? game.offer : undefined;
  const { command, asks } = answer ?? {};
  if (command && asks && (command === "resign" || asks.offer === offer?.id))
    return { moves: [], command, offer, topic: commandTopic(command, game.offer) };
  const moves = answer && !game.result ? answer.moves : [];
  const move = moves.length === 1 || answer?.isFirstLikeliest ? moves[0] : undefined;
  if (moves.length > 0) return { moves, move, topic: move && moveTopic(game.legalMoves, move) };
  return { moves, offer, topic: offer && offerTopic(offer) };
}

/** The last move, if it was the opponent's. */
export function lastMoveInWords(say: Say, game: Game, color: Color): string {
  const { start, moves, ply } = game;
  if (ply === 0 || moverAt(game, ply - 1) === color) return "";
  return describeMove(say, opponentName(say, game, color), positionAfter(start, moves.slice(0, -1)), moves.at(-1)!);
}

/** A mail's heading, and the paragraph between that and its button. */
type Top = [heading: string, paragraph?: string];

function topOfNews(say: Say, content: MailContent, { game, color }: SeatContext): Top {
  const lastMove = lastMoveInWords(say, game, color);
  const event = content.kind === "event" ? { ...content.event, game } : undefined;
  if (!event || event.type === "game.moved") return [headlineOf(say, game, color), lastMove];
  const news = headline(say, event, color, opponentName(say, game, color));
  if (event.type === "game.finished") {
    const wasOnBoard = game.result?.reason === "exit" || game.result?.reason === "capture";
    return [headlineOf(say, game, color), wasOnBoard ? lastMove : ""];
  }
  if (event.type === "game.reminder") return [news, lastMove];
  const beginsTurn = isTurnOf(game, color) && (event.type === "game.joined" || event.type === "game.takeback");
  return beginsTurn ? [say("game.yourTurn"), `${news}.`] : [news];
}

function whyUnsaid(say: Say, message: NonNullable<Answer["message"]>): string {
  if (message === "sent") return "";
  return message === "invalid"
    ? say("replies.badMessage", { count: MAX_MESSAGE_LENGTH })
    : describeProblem(say, message);
}

function topOfAnswer(say: Say, answer: Answer, { move, command }: Question, { game, color }: SeatContext): Top {
  if (answer.help) return [say("help.title")];
  if (answer.joined)
    return [say("mail.joined"), isTurnOf(game, color) ? lastMoveInWords(say, game, color) : say("mail.weWillWrite")];
  if (answer.onlyMessage) return [say("replies.notSaid"), whyUnsaid(say, answer.message!)];
  if (move) return [say("replies.didYouMean", { move }), say("replies.sayYes")];
  if (command) return [say(`replies.${command}Asked`), say("replies.confirmIt")];
  const { problem, moves } = answer;
  const unclear = moves.length > 0 ? "replies.manyMoves" : "replies.noMove";
  const why = problem
    ? describeProblem(say, problem)
    : say(answer.command ? "replies.otherOffer" : unclear, { moves: moves.join(", ") });
  return [say(answer.command ? "replies.notDone" : "replies.notPlayed"), why];
}

/** What became of a reply's message, and whether more answers will come. */
function notesOfAnswer(say: Say, { message, onlyMessage, isLast }: Answer): string[] {
  const said =
    message === "sent" ? say("replies.said") : message && `${say("replies.notSaid")}. ${whyUnsaid(say, message)}`;
  return [said && !onlyMessage ? said : "", isLast ? say("replies.lastAnswer") : ""];
}

function boardOf(say: Say, origin: string, { game, color }: SeatContext, asked: string | undefined): Block[] {
  const more = asked ? [asked] : [];
  const position = positionAfter(game.position, more);
  const threats = game.rules.warnings && !game.result && !asked?.includes("OUT") ? describeThreats(say, position) : [];
  const source = origin + boardImagePath("png", game.start, [...game.moves, ...more], color, threats.length > 0);
  const diagram = `${toDiagram(position, color)}\n\n${say("mail.legend")}`;
  const board = picture(source, say("mail.picture"), diagram);
  const move = game.moves.at(-1);
  if (asked) return [paragraph(say("replies.pictured", { move: asked })), ...threats.map(warning), board];
  return [...threats.map(warning), board, ...(move ? [small(say("game.lastMove", { move }))] : [])];
}

const movesOnOffer = (say: Say, game: Game): Block[] => [
  subheading(say("help.moves")),
  list(movesByPiece(say, parsePosition(game.position), game.legalMoves)),
  paragraph(say("replies.notation")),
];

function howToReply(say: Say, game: Game, answer: Answer | undefined, { move }: Question): Block[] {
  const example = say("replies.example", { move: exampleMove(game.legalMoves)! });
  const wasUnclear =
    answer && !(answer.onlyMessage || answer.problem || answer.command || answer.help || answer.joined);
  const sureWay = move ? say("replies.sureWay", { move }) : say("replies.sureWayAny");
  return [
    ...(move ? [] : [paragraph(`${say("replies.reply")} ${example}`)]),
    ...(wasUnclear ? [small(sureWay)] : []),
    small(
      `${answer?.help ? "" : say("replies.askHelp")} ${say(game.rules.chat ? "replies.commands" : "replies.resign")}`.trim(),
    ),
  ];
}

interface Reader extends Locale {
  origin: string;
  unsubscribeUrl: string;
  takesReplies: boolean;
  /** How many of the opponent's messages they have been mailed. */
  quoted: number;
  /** Their last reply had words that were not passed on. */
  hasWordsLeft: boolean;
}

/** The subject is the same all game long, because Gmail threads by it. The button comes before all that may be long. */
export function gameLetter(content: MailContent, seat: SeatContext, reader: Reader): Letter {
  const { game, color, token, messages } = seat;
  const { origin, takesReplies } = reader;
  const say = sayIn(reader.lang);
  const name = opponentName(say, game, color);
  const answer = content.kind === "answer" ? content : undefined;
  const question = questionOf(content, seat);
  const { move, moves, offer, command } = question;
  const [title, opening] = answer ? topOfAnswer(say, answer, question, seat) : topOfNews(say, content, seat);
  const asParagraphs = (texts: string[]): Block[] => texts.filter(Boolean).map(paragraph);

  // The reply address can answer an open offer, so the mail must name it.
  const offered = offer ? say(`offered.${offer.kind}`, { name }) : title;
  const seatUrl = seatLink(origin, game.id, color, token).url;
  const unquoted = answer ? [] : messages.filter(({ by }) => by !== color).slice(reader.quoted);
  const turn = turnSentences(game, color, reader).filter((sentence) => sentence !== `${title}.`);
  const isTurn = isTurnOf(game, color);
  return compose(say, say("mail.subject", { title: titleOf(say, game), id: game.id.slice(0, 4) }), [
    heading(title, opening),
    offered !== title && paragraph(`${offered}.`),
    offer && takesReplies && !command && paragraph(say("replies.answerOffer")),
    ...moves.map((one) =>
      (one === move ? button : otherButton)(say("replies.openWith", { move: one }), moveLink(seatUrl, one, game)),
    ),
    !move && button(say("mail.open"), seatUrl),
    ...asParagraphs([
      ...(answer ? notesOfAnswer(say, answer) : []),
      reader.hasWordsLeft && game.rules.chat && !game.result ? say("replies.wordsLeft") : "",
    ]),
    ...unquoted.slice(-MESSAGES_A_MAIL).map(({ text }) => quotation(quote(say, name, text))),
    answer?.help && list(RULES_IN_SHORT.map((rule) => say(`rules.${rule}`))),
    ...boardOf(say, origin, seat, move),
    !game.result && paragraph([say("mail.color", { color: say(`sides.${color}`) }), ...turn].join(" ")),
    ...(answer?.help && isTurn ? movesOnOffer(say, game) : []),
    ...(takesReplies && isTurn ? howToReply(say, game, answer, question) : []),
    !game.result && link(say("mail.rules"), `${origin}/rules`),
    rule,
    small(say("mail.private")),
    link(say("mail.unsubscribe"), reader.unsubscribeUrl),
  ]);
}
