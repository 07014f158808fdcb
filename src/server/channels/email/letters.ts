// The mails that are not about one seat's game. game-letter.ts has those that are.

import { COLORS, opponent } from "../../../engine/index.ts";
import type { Game } from "../../../game/view.ts";
import { boardImagePath } from "../../../picture/url.ts";
import { nameOf } from "../../../text/game.ts";
import { sayIn } from "../../../text/languages.ts";
import type { Say } from "../../../text/say.ts";
import { describeInvite, termsOfInvite } from "../../../text/terms.ts";
import { looksLikeLink } from "../../link-names.ts";
import { seatLink } from "../../links.ts";
import type { SeatContext } from "../channel.ts";
import { plainForText } from "../chats.ts";
import type { Locale, Wording } from "../notifications.ts";
import { opponentName, turnSentences } from "../notifications.ts";
import { lastMoveInWords } from "./game-letter.ts";
import {
  type Block,
  button,
  compose,
  heading,
  type Letter,
  link,
  paragraph,
  picture,
  row,
  rule,
  small,
} from "./layout.ts";
import { LINK_MINUTES } from "./subscription.ts";

/** It holds nothing that the person who asked for it could choose. */
export function confirmationLetter(lang: string, url: string, ofPlayer = false): Letter {
  const say = sayIn(lang);
  return compose(say, say("mail.confirmSubject"), [
    heading(say("mail.confirmSubject")),
    paragraph(say(ofPlayer ? "playerMail.confirmWhy" : "mail.confirmWhy")),
    button(say("mail.confirm"), url),
    small(say(ofPlayer ? "playerMail.confirmIgnore" : "mail.confirmIgnore")),
  ]);
}

interface Inviting {
  lang: string;
  origin: string;
  url: string;
  unsubscribeUrl: string;
  takesReplies: boolean;
  /** It answers a reply that said neither yes nor no. */
  isAnswer: boolean;
}

/** An invite goes to someone who has asked for nothing. So the inviter's name is all that they choose, and is no link. */
function withHarmlessNames(game: Game): Game {
  const [white = null, black = null] = COLORS.map((color) => {
    const player = game.players[color];
    return player && { ...player, name: looksLikeLink(player.name) ? "" : plainForText(player.name) };
  });
  return { ...game, players: { white, black } };
}

export function inviteLetter(invited: Game, { lang, origin, url, unsubscribeUrl, ...options }: Inviting): Letter {
  const say = sayIn(lang);
  const game = withHarmlessNames(invited);
  const board = boardImagePath("png", game.start, game.moves, game.players.white ? "black" : "white");
  return compose(say, describeInvite(say, game), [
    heading(describeInvite(say, game)),
    options.isAnswer && paragraph(say("mailInvite.noYes")),
    paragraph(say("mailInvite.what")),
    button(say("join.join"), url),
    options.takesReplies && paragraph(say("mailInvite.orReply")),
    picture(origin + board, say("mail.picture"), ""),
    paragraph(termsOfInvite(say, game)),
    link(say("mail.rules"), `${origin}/rules`),
    rule,
    small(say("mailInvite.ignore")),
    link(say("mailInvite.block"), unsubscribeUrl),
  ]);
}

/** A notification that is about no game. */
export function noticeLetter(lang: string, wording: Wording, unsubscribeUrl: string): Letter {
  const say = sayIn(lang);
  const { title, subject = title, text, url, button: label } = wording;
  return compose(say, subject, [
    subject === title && heading(title),
    ...text.split("\n").map(paragraph),
    label && button(label, url),
    rule,
    link(say("playerMail.unsubscribe"), unsubscribeUrl),
  ]);
}

export function recoveryLetter(lang: string, url: string): Letter {
  const say = sayIn(lang);
  return compose(say, say("playerMail.linkSubject"), [
    heading(say("playerMail.linkSubject")),
    paragraph(say("playerMail.linkWhy", { count: LINK_MINUTES })),
    button(say("playerMail.openGames"), url),
    small(say("playerMail.linkIgnore")),
  ]);
}

function digestRow(say: Say, locale: Locale, origin: string, { game, color, token }: SeatContext): Block {
  const name = opponentName(say, game, color);
  const [turn, deadline] = turnSentences(game, color, locale);
  const lines = [
    lastMoveInWords(say, game, color),
    game.offer && game.offer.by !== color ? `${say(`offered.${game.offer.kind}`, { name })}.` : "",
    deadline ?? turn ?? "",
  ];
  return row(
    origin + boardImagePath("png", game.start, game.moves, color),
    say("playerMail.against", { name: nameOf(say, game, opponent(color)) }),
    seatLink(origin, game.id, color, token).url,
    lines.filter(Boolean),
  );
}

export function digestLetter(
  locale: Locale,
  origin: string,
  { seats, more }: { seats: SeatContext[]; more: boolean },
  unsubscribeUrl: string,
): Letter {
  const say = sayIn(locale.lang);
  return compose(say, say("playerMail.digestSubject"), [
    heading(say("playerMail.digestTitle")),
    ...seats.map((seat) => digestRow(say, locale, origin, seat)),
    more && button(say("playerMail.more"), `${origin}/`),
    rule,
    small(`${say("playerMail.noReply")} ${say("playerMail.private")}`),
    link(say("playerMail.unsubscribe"), unsubscribeUrl),
  ]);
}
