// What each mail says, as text and as HTML.

import { html } from "hono/html";
import { type Color, formatPosition, positionAfter } from "../../../engine/index.ts";
import { MAX_MESSAGE_LENGTH } from "../../../game/limits.ts";
import { type Offer, turnKey } from "../../../game/match.ts";
import type { Game } from "../../../game/view.ts";
import { toDiagram } from "../../../picture/diagram.ts";
import { boardImagePath } from "../../../picture/url.ts";
import { titleOf } from "../../../text/game.ts";
import { sayIn } from "../../../text/languages.ts";
import { describeProblem } from "../../../text/problems.ts";
import type { Say } from "../../../text/say.ts";
import { moveLink, seatLink } from "../../links.ts";
import type { SeatContext } from "../channel.ts";
import type { Locale, Wording } from "../notifications.ts";
import { describeEvent, opponentName, quote, turnSentences } from "../notifications.ts";
import { moveTopic, offerTopic } from "./reply-address.ts";
import type { Answer, Email, MailContent } from "./subscription.ts";
import { LINK_MINUTES } from "./subscription.ts";

export interface Letter {
  subject: string;
  text: string;
  html: string;
}

type Markup = ReturnType<typeof html>;

/** One part of a mail, in both forms. */
type Block = readonly [text: string, markup: Markup];

// Text has no colour of its own, so that it follows the reader's light or dark theme.
const BODY = "margin:0 auto;padding:4px 12px;max-width:480px;font:16px/1.4 system-ui,sans-serif;overflow-wrap:anywhere";
const SMALL = "font-size:14px";

const paragraph = (text: string): Block => [text, html`<p>${text}</p>`];
const small = (text: string): Block => [text, html`<p style="${SMALL}">${text}</p>`];
const link = (label: string, url: string, style: string): Block => [
  `${label}\n${url}`,
  html`<p><a href="${url}" style="${style}">${label}</a></p>`,
];
const BUTTON =
  "display:inline-block;padding:12px 20px;border-radius:8px;background:#2f6650;color:#fff;text-decoration:none";

function compose(lang: string, subject: string, blocks: Block[]): Letter {
  const body = blocks.map(([, markup]) => markup);
  return {
    // A name must not pass for an encoded word.
    subject: subject.replaceAll("=?", "= ?"),
    text: `${blocks.map(([text]) => text).join("\n\n")}\n`,
    html: String(
      html`<!doctype html><html lang="${lang}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><meta name="color-scheme" content="light dark"></head><body style="margin:0"><div style="${BODY}">${body}</div></body></html>`,
    ),
  };
}

/** It holds nothing that the person who asked for it could choose. */
export function confirmationLetter(lang: string, url: string, ofPlayer = false): Letter {
  const say = sayIn(lang);
  return compose(lang, say("mail.confirmSubject"), [
    paragraph(say(ofPlayer ? "playerMail.confirmWhy" : "mail.confirmWhy")),
    link(say("mail.confirm"), url, BUTTON),
    small(say(ofPlayer ? "playerMail.confirmIgnore" : "mail.confirmIgnore")),
  ]);
}

interface GameLetter {
  lang: string;
  origin: string;
  game: Game;
  color: Color;
  paragraphs: string[];
  seatUrl: string;
  unsubscribeUrl: string;
  takesReply: boolean;
  /** The moves that the mail asks about. If there is just one, the board shows it. */
  moves: string[];
  answersOffer: boolean;
}

/** The subject is the same all game long, because Gmail threads by it. replies/our-words.ts must know every part, to find it in a quote. */
export function gameLetter({ lang, origin, game, color, paragraphs, ...rest }: GameLetter): Letter {
  const say = sayIn(lang);
  const move = game.moves.at(-1);
  const asked = rest.moves.length === 1 ? rest.moves[0] : undefined;
  const shown = asked ? [...game.moves, asked] : game.moves;
  const position = positionAfter(game.position, asked ? [asked] : []);
  const diagram = `${toDiagram(position, color)}\n\n${say("mail.legend")}`;
  const picture = origin + boardImagePath("png", game.start, shown, color);
  return compose(lang, say("mail.subject", { title: titleOf(say, game), id: game.id.slice(0, 4) }), [
    ...paragraphs.map(paragraph),
    ...(rest.answersOffer ? [paragraph(say("replies.answerOffer"))] : []),
    ...(asked ? [paragraph(say("replies.pictured", { move: asked }))] : []),
    [
      diagram,
      html`<p><img src="${picture}" width="360" height="414" alt="${formatPosition(position)}" style="max-width:100%;height:auto"></p>
<pre style="font-size:14px;white-space:pre-wrap">${diagram}</pre>`,
    ],
    ...(move && !asked ? [paragraph(say("game.lastMove", { move }))] : []),
    ...rest.moves.map((move) => link(say("replies.openWith", { move }), moveLink(rest.seatUrl, move, game), BUTTON)),
    ...(asked ? [] : [link(say("mail.open"), rest.seatUrl, BUTTON)]),
    ...(rest.takesReply
      ? [small(`${say("replies.reply")} ${say("replies.notation")}`), small(say("replies.commands"))]
      : []),
    small(say("mail.private")),
    link(say("mail.unsubscribe"), rest.unsubscribeUrl, SMALL),
  ]);
}

const MESSAGES_A_MAIL = 10;

/** What a mail asks the player to decide. */
interface Question {
  /** The moves that a reply may have meant. */
  moves: string[];
  offer?: Offer;
  /** The reply address carries this. */
  topic?: string;
}

export function questionOf(content: MailContent, { game, color }: SeatContext): Question {
  const moves = content.kind === "answer" && content.turn === turnKey(game) && !game.result ? content.moves : [];
  if (moves.length > 0) return { moves, topic: moves.length === 1 ? moveTopic(game.legalMoves, moves[0]!) : undefined };
  const { offer } = game;
  return offer && offer.by !== color ? { moves, offer, topic: offerTopic(offer) } : { moves };
}

function aboutReply(say: Say, answer: Answer, moves: string[]): string {
  const { command, problem } = answer;
  const [move, other] = moves;
  if (move && !other) return `${say("replies.didYouMean", { move })} ${say("replies.sayYes")}`;
  const unclear = answer.moves.length > 0 ? "replies.manyMoves" : "replies.noMove";
  const why = problem
    ? describeProblem(say, problem)
    : say(command ? "replies.otherOffer" : unclear, { moves: answer.moves.join(", ") });
  return `${say(command ? "replies.notDone" : "replies.notPlayed")}. ${why}`;
}

function aboutMessage(say: Say, { message }: Answer): string {
  if (!message) return "";
  if (message === "sent") return say("replies.said");
  const why =
    message === "invalid" ? say("replies.badMessage", { count: MAX_MESSAGE_LENGTH }) : describeProblem(say, message);
  return `${say("replies.notSaid")}. ${why}`;
}

/** What a mail about a game says above its board. */
export function paragraphsOf(content: MailContent, seat: SeatContext, email: Email): string[] {
  const { game, color, messages } = seat;
  const say = sayIn(email.lang);
  const name = opponentName(say, game, color);
  const turn = turnSentences(game, color, email).join(" ");
  const { moves, offer } = questionOf(content, seat);
  // The reply address can answer an open offer, so the mail must name it.
  const isAnnounced = content.kind === "event" && content.event.type === "game.offer";
  const offered = offer && !isAnnounced ? `${say(`offered.${offer.kind}`, { name })}.` : "";
  if (content.kind === "answer") {
    const reply = content.onlyMessage ? "" : aboutReply(say, content, moves);
    const isUnclear = !content.onlyMessage && !content.problem && !content.command && !!turn;
    const sureWay = moves.length === 1 ? say("replies.sureWay", { move: moves[0]! }) : say("replies.sureWayAny");
    const last = content.isLast ? say("replies.lastAnswer") : "";
    return [reply, last, aboutMessage(say, content), turn, isUnclear ? sureWay : "", offered].filter(Boolean);
  }
  const quotes = messages
    .filter(({ by }) => by !== color)
    .slice(email.quoted)
    .slice(-MESSAGES_A_MAIL)
    .map(({ text }) => quote(say, name, text));
  const news = content.kind === "event" ? describeEvent({ ...content.event, game }, color, email) : turn;
  return [news, offered, ...quotes].filter(Boolean);
}

/** A notification that is about no game. */
export function noticeLetter(
  lang: string,
  { title, subject, text, url, button }: Wording,
  unsubscribeUrl: string,
): Letter {
  return compose(lang, subject ?? title, [
    paragraph(text),
    ...(button ? [link(button, url, BUTTON)] : []),
    link(sayIn(lang)("playerMail.unsubscribe"), unsubscribeUrl, SMALL),
  ]);
}

export function recoveryLetter(lang: string, url: string): Letter {
  const say = sayIn(lang);
  return compose(lang, say("playerMail.linkSubject"), [
    paragraph(say("playerMail.linkWhy", { count: LINK_MINUTES })),
    link(say("playerMail.openGames"), url, BUTTON),
    small(say("playerMail.linkIgnore")),
  ]);
}

export function digestLetter(
  locale: Locale,
  origin: string,
  { seats, more }: { seats: SeatContext[]; more: boolean },
  unsubscribeUrl: string,
): Letter {
  const say = sayIn(locale.lang);
  const games = seats.flatMap(({ game, color, token }) => {
    const name = opponentName(say, game, color);
    const offer = game.offer && game.offer.by !== color ? [`${say(`offered.${game.offer.kind}`, { name })}.`] : [];
    return [
      link(titleOf(say, game), seatLink(origin, game.id, color, token).url, "font-weight:bold"),
      paragraph([...turnSentences(game, color, locale), ...offer].join(" ")),
    ];
  });
  return compose(locale.lang, say("playerMail.digestSubject"), [
    ...games,
    ...(more ? [link(say("playerMail.more"), `${origin}/`, BUTTON)] : []),
    small(`${say("playerMail.noReply")} ${say("playerMail.private")}`),
    link(say("playerMail.unsubscribe"), unsubscribeUrl, SMALL),
  ]);
}
