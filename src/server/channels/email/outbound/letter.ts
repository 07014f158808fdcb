import { html } from "hono/html";
import { type Color, formatPosition, positionAfter } from "../../../../engine/index.ts";
import type { Game } from "../../../../game/view.ts";
import { toDiagram } from "../../../../picture/diagram.ts";
import { boardImagePath } from "../../../../picture/url.ts";
import { GAME, titleOf } from "../../../../text/game.ts";
import { MAIL } from "../../../../text/notices.ts";
import { type Language, speaker } from "../../../../text/phrase.ts";
import { PLAYER_MAIL } from "../../../../text/player-mail.ts";
import { REPLIES } from "../../../../text/replies.ts";
import { moveLink } from "../../../links.ts";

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
export const SMALL = "font-size:14px";

export const paragraph = (text: string): Block => [text, html`<p>${text}</p>`];
export const small = (text: string): Block => [text, html`<p style="${SMALL}">${text}</p>`];
export const link = (label: string, url: string, style: string): Block => [
  `${label}\n${url}`,
  html`<p><a href="${url}" style="${style}">${label}</a></p>`,
];
export const BUTTON =
  "display:inline-block;padding:12px 20px;border-radius:8px;background:#2f6650;color:#fff;text-decoration:none";

export function compose(lang: Language, subject: string, blocks: Block[]): Letter {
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
export function confirmationLetter(lang: Language, url: string, ofPlayer = false): Letter {
  const say = speaker(lang);
  const { confirmWhy, confirmIgnore } = ofPlayer ? PLAYER_MAIL : MAIL;
  return compose(lang, say(MAIL.confirmSubject), [
    paragraph(say(confirmWhy)),
    link(say(MAIL.confirm), url, BUTTON),
    small(say(confirmIgnore)),
  ]);
}

export interface GameLetter {
  lang: Language;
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
  const say = speaker(lang);
  const move = game.moves.at(-1);
  const asked = rest.moves.length === 1 ? rest.moves[0] : undefined;
  const shown = asked ? [...game.moves, asked] : game.moves;
  const position = positionAfter(game.position, asked ? [asked] : []);
  const diagram = `${toDiagram(position, color)}\n\n${say(MAIL.legend)}`;
  const picture = origin + boardImagePath("png", game.start, shown, color);
  return compose(lang, say(MAIL.subject, { title: titleOf(say, game), id: game.id.slice(0, 4) }), [
    ...paragraphs.map(paragraph),
    ...(rest.answersOffer ? [paragraph(say(REPLIES.answerOffer))] : []),
    ...(asked ? [paragraph(say(REPLIES.pictured, { move: asked }))] : []),
    [
      diagram,
      html`<p><img src="${picture}" width="360" height="414" alt="${formatPosition(position)}" style="max-width:100%;height:auto"></p>
<pre style="font-size:14px;white-space:pre-wrap">${diagram}</pre>`,
    ],
    ...(move && !asked ? [paragraph(say(GAME.lastMove, { move }))] : []),
    ...rest.moves.map((move) => link(say(REPLIES.openWith, { move }), moveLink(rest.seatUrl, move, game), BUTTON)),
    ...(asked ? [] : [link(say(MAIL.open), rest.seatUrl, BUTTON)]),
    ...(rest.takesReply ? [small(`${say(REPLIES.reply)} ${say(REPLIES.notation)}`), small(say(REPLIES.commands))] : []),
    small(say(MAIL.private)),
    link(say(MAIL.unsubscribe), rest.unsubscribeUrl, SMALL),
  ]);
}
