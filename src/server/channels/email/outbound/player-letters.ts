import { OFFERED, titleOf } from "../../../../text/game.ts";
import { CLOSING, NOTICES } from "../../../../text/notices.ts";
import { type Language, speaker } from "../../../../text/phrase.ts";
import { PLAYER_MAIL } from "../../../../text/player-mail.ts";
import { seatLink } from "../../../links.ts";
import type { Locale, SeatContext } from "../../channel.ts";
import { type Closing, closingSentences } from "../../closing.ts";
import { opponentName, turnSentences } from "../../notice.ts";
import { LINK_MINUTES } from "../recovery.ts";
import { BUTTON, compose, type Letter, link, paragraph, SMALL, small } from "./letter.ts";

export function testLetter(lang: Language, unsubscribeUrl: string): Letter {
  const say = speaker(lang);
  return compose(lang, say(PLAYER_MAIL.testSubject), [
    paragraph(`${say(NOTICES.test)}.`),
    link(say(PLAYER_MAIL.unsubscribe), unsubscribeUrl, SMALL),
  ]);
}

export function closingLetter(lang: Language, closing: Closing, origin: string, unsubscribeUrl: string): Letter {
  const say = speaker(lang);
  return compose(lang, say(CLOSING.subject), [
    paragraph(closingSentences(closing, lang)),
    link(say(PLAYER_MAIL.openGames), `${origin}/`, BUTTON),
    link(say(PLAYER_MAIL.unsubscribe), unsubscribeUrl, SMALL),
  ]);
}

export function recoveryLetter(lang: Language, url: string): Letter {
  const say = speaker(lang);
  return compose(lang, say(PLAYER_MAIL.linkSubject), [
    paragraph(say(PLAYER_MAIL.linkWhy, { count: LINK_MINUTES })),
    link(say(PLAYER_MAIL.openGames), url, BUTTON),
    small(say(PLAYER_MAIL.linkIgnore)),
  ]);
}

export function digestLetter(
  locale: Locale,
  origin: string,
  { seats, more }: { seats: SeatContext[]; more: boolean },
  unsubscribeUrl: string,
): Letter {
  const say = speaker(locale.lang);
  const games = seats.flatMap(({ game, color, token }) => {
    const name = opponentName(say, game, color);
    const offer = game.offer && game.offer.by !== color ? [`${say(OFFERED[game.offer.kind], { name })}.`] : [];
    return [
      link(titleOf(say, game), seatLink(origin, game.id, color, token).url, "font-weight:bold"),
      paragraph([...turnSentences(game, color, locale), ...offer].join(" ")),
    ];
  });
  return compose(locale.lang, say(PLAYER_MAIL.digestSubject), [
    ...games,
    ...(more ? [link(say(PLAYER_MAIL.more), `${origin}/`, BUTTON)] : []),
    small(say(PLAYER_MAIL.private)),
    link(say(PLAYER_MAIL.unsubscribe), unsubscribeUrl, SMALL),
  ]);
}
